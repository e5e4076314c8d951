#include "watching.hpp"

#include <puck/actions/basic.hpp>
#include <puck/actions/motion.hpp>
#include <puck/actions/paths.hpp>
#include <puck/scene/physics.hpp>

#include <cmath>

namespace puck::testing {

TEST(Cameras, ANewOneChangesNothingAndTheFirstStaysCurrent) {
    TestGame game;
    game.scene->set_anchor({0.25, 0});
    const Rect view = game.scene->visible_rect();
    const Ref<Camera> first = game.scene->camera();
    const Ref<Camera> second = game.scene->add<Camera>();
    EXPECT_EQ(game.scene->visible_rect(), view);
    EXPECT_EQ(&game.scene->camera(), first.get());
    second->set_position({1000, 0});
    second->make_current();
    EXPECT_FALSE(first->is_current());
    EXPECT_EQ(game.scene->visible_rect().center(), Vec2(1000, 0));
    second->remove();
    EXPECT_EQ(game.scene->visible_rect(), view);
}

TEST(Cameras, ZoomAndRotationReachThePictureAndThePointer) {
    TestGame game;
    const Ref<Sprite> box = game.box({510, 0}, {10, 4}, colors::red);
    bool tapped = false;
    box->on_tap([&] { tapped = true; });
    Camera& camera = game.scene->camera();
    camera.set_position({500, 0});
    camera.set_zoom(2);
    camera.set_rotation(90_deg);
    EXPECT_EQ(extent_of(game.app.screenshot(), colors::red), Rect::from_center({100, 30}, {8, 20}));
    EXPECT_TRUE(camera.sees(*box));
    EXPECT_FALSE(camera.sees(*game.box({540, 0})));
    game.app.input().tap({100, 30});
    game.ticks(2);
    EXPECT_TRUE(tapped);
}

TEST(Cameras, At144HzMotionIsEvenAndAFollowedBodyIsStill) {
    // Magnified, so that a pixel is a two-hundredth of a point.
    TestGame game{{.size = {4200, 2}}};
    game.scene->camera().teleport({});
    game.scene->camera().set_zoom(200);
    const Ref<Sprite> body = game.box({-15, 0}, {0.05, 1}, colors::red);
    game.scene->physics().set_gravity({});
    body->set_body({.shape = Shape::circle(8), .type = BodyType::dynamic, .linear_damping = 0});
    body->set_velocity({300, 0});
    game.ticks(2);
    float last = extent_of(next_frame(game), colors::red).min.x;
    for (int frame = 0; frame < 8; ++frame) {
        const float now = extent_of(next_frame(game), colors::red).min.x;
        EXPECT_NEAR((now - std::exchange(last, now)) / 200, 2.083, 0.01);
    }

    game.scene->camera().follow(*body);
    game.ticks(1);
    for (int frame = 0; frame < 30; ++frame) {
        EXPECT_EQ(extent_of(next_frame(game), colors::red).center().x, 2100);
    }
}

TEST(Cameras, TheDeadZoneIsOnTheScreen) {
    TestGame game;
    const Ref<Sprite> hero = game.box({100, 50});
    Camera& camera = game.scene->camera();
    camera.set_zoom(2);
    camera.follow(*hero, {.offset = {0, 3}, .dead_zone = {40, 20}});
    hero->set_velocity({10, 10});
    game.app.advance(1s);
    EXPECT_TRUE(is_near(camera.position(), {100, 58}));
    game.app.advance(1s);
    EXPECT_TRUE(is_near(camera.position(), {110, 68}));
    camera.follow(*hero, {.axes = Axes::x});
    game.app.advance(1s);
    EXPECT_TRUE(is_near(camera.position(), {130, 68}));
    hero->remove();
    game.app.advance(1s);
    EXPECT_TRUE(is_near(camera.position(), {130, 68}));
    EXPECT_FALSE(camera.target());
}

TEST(Cameras, SmoothingStartsOnTheTargetAndIsTheSameAtAnyTickRate) {
    for (const int rate : {30, 144}) {
        TestGame game{{.size = {200, 100}, .tick_rate = rate}};
        Camera& camera = game.scene->camera();
        camera.follow(*game.box({1000, 0}), {.smoothing = 0.5s});
        game.ticks(1);
        EXPECT_EQ(camera.position(), Vec2(1000, 0));
        camera.follow(*game.box({1100, 0}), {.smoothing = 0.5s});
        game.app.advance(0.5s);
        EXPECT_NEAR(camera.position().x, 1063.21, 0.01);
        game.scene->set_paused(true);
        game.app.advance(0.5s);
        EXPECT_NEAR(camera.position().x, 1063.21, 0.01);
        game.scene->set_paused(false);
        game.app.advance(10s);
        EXPECT_EQ(camera.position(), Vec2(1100, 0));
        camera.follow(*game.box({0, 0}), {.smoothing = 0.5s});
        camera.cut_to_target();
        game.ticks(1);
        EXPECT_EQ(camera.position(), Vec2{});
    }
}

TEST(Cameras, BoundsHoldTheViewAtAnyZoomAndRotation) {
    TestGame game;
    Camera& camera = game.scene->camera();
    camera.set_view_bounds(Rect{{0, 0}, {1000, 150}});
    camera.follow(*game.box({-50, 500}));
    game.ticks(1);
    EXPECT_EQ(game.scene->visible_rect(), (Rect{{0, 50}, {200, 150}}));
    camera.set_zoom(0.5);
    game.ticks(1);
    EXPECT_EQ(camera.position(), Vec2(200, 75));
    camera.set_zoom(2);
    camera.set_rotation(90_deg);
    game.ticks(1);
    EXPECT_TRUE(is_near(camera.position(), {25, 100}));
}

TEST(Cameras, ASmoothOneGlidesIntoNewBounds) {
    TestGame game;
    const Ref<Sprite> hero = game.box({195, 50});
    Camera& camera = game.scene->camera();
    camera.follow(*hero, {.smoothing = 200ms});
    camera.set_view_bounds(Rect{{0, 0}, {200, 100}});
    game.ticks(1);
    EXPECT_EQ(camera.position(), Vec2(100, 50));
    camera.set_view_bounds(Rect{{200, 0}, {400, 100}});
    game.app.advance(200ms);
    EXPECT_NEAR(camera.position().x, 226.4, 0.1);
    camera.cut_to_target();
    game.ticks(1);
    EXPECT_EQ(camera.position(), Vec2(300, 50));
}

TEST(Cameras, ATeleportDoesNotStreak) {
    for (const Seconds smoothing : {Seconds{0}, Seconds{0.3}}) {
        TestGame game;
        const Ref<Sprite> hero = game.box({}, {10, 10}, colors::red);
        Camera& camera = game.scene->camera();
        camera.follow(*hero, {.smoothing = smoothing});
        hero->run(act::sequence(act::wait(50ms), act::teleport_to({700, 300})));
        if (smoothing == Seconds{}) camera.run(act::sequence(act::wait(100ms), act::teleport_to({0, 0})));
        game.ticks(1);
        for (int frame = 0; frame < 20; ++frame) {
            EXPECT_EQ(extent_of(next_frame(game), colors::red).center(), Vec2(100, 50)) << frame;
        }
    }
}

TEST(Cameras, ASmoothOneMayGlideAfterATeleport) {
    TestGame game;
    const Ref<Sprite> hero = game.box({});
    game.scene->camera().follow(*hero, {.smoothing = 1s, .cuts_on_teleport = false});
    game.ticks(1);
    hero->teleport({100, 0});
    game.app.advance(1s);
    EXPECT_NEAR(game.scene->camera().position().x, 63.21, 0.01);
}

TEST(Cameras, AShakeMovesThePictureButNotTheHudOrTheGame) {
    TestGame game;
    TestGame calm;
    for (TestGame* each : {&game, &calm}) {
        each->box({100, 50}, {10, 10}, colors::red);
        each->scene->hud().add<Sprite>(colors::green, Vec2{20, 20});
        each->scene->camera();
    }
    game.scene->camera().shake(12, 0.25s, 2_deg);
    float furthest = 0;
    for (int tick = 0; tick < 16; ++tick) {
        EXPECT_EQ(game.scene->camera().is_shaking(), tick < 15);
        game.ticks(1);
        calm.ticks(1);
        const Image frame = game.app.screenshot();
        furthest = std::max(furthest, distance(extent_of(frame, colors::red).center(), {100, 50}));
        EXPECT_EQ(extent_of(frame, colors::green), (Rect{{0, 0}, {10, 10}}));
        EXPECT_EQ(game.scene->to_screen({1, 2}), Vec2(1, 2));
        EXPECT_EQ(game.app.state_hash(), calm.app.state_hash());
    }
    EXPECT_NEAR(furthest, 9, 4);
    EXPECT_TRUE(game.app.screenshot() == calm.app.screenshot());

    game.scene->camera().shake(12, 9s);
    game.ticks(1);
    game.scene->camera().remove();
    EXPECT_TRUE(game.app.screenshot() == calm.app.screenshot());
}

TEST(Cameras, EachOfSeveralShakesDiesAwayByItself) {
    TestGame game;
    game.box({100, 50}, {10, 10}, colors::red);
    const auto farthest_in = [&](int ticks) {
        float farthest = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            game.ticks(1);
            farthest = std::max(farthest, distance(extent_of(game.app.screenshot(), colors::red).center(), {100, 50}));
        }
        return farthest;
    };
    for (int rumble = 0; rumble < 20; ++rumble) {
        game.scene->camera().shake(3, 5s);
    }
    game.scene->camera().shake(30, 200ms);
    EXPECT_GT(farthest_in(12), 12);
    EXPECT_NEAR(farthest_in(30), 2.5, 1.2);
}

TEST(Cameras, AskingForOneChangesNoPixelOfAPixelGame) {
    TestGame game{{.size = {100, 50}, .scale_mode = ScaleMode::pixel, .window_size = {300, 150}}};
    game.box({50.4, 20.4}, {10.5, 10.5});
    const Image before = game.app.screenshot();
    game.scene->camera();
    EXPECT_TRUE(game.app.screenshot() == before);
}

TEST(Cameras, TheOneAtAPointIsFoundWhetherOrNotItWasAskedFor) {
    TestGame game;
    EXPECT_FALSE(game.scene->camera_at({-5, 5}));
    const Ref<Camera> found = game.scene->camera_at({5, 5});
    EXPECT_EQ(found.get(), &game.scene->camera());
}

TEST(Cameras, BadArgumentsAreRefused) {
    TestGame game;
    const TestGame other;
    Camera& camera = game.scene->camera();
    EXPECT_TRUE(throws([&] { camera.set_zoom(0); }, "Camera::set_zoom"));
    EXPECT_TRUE(throws([&] { camera.follow(*camera.add()); }, "below it"));
    EXPECT_TRUE(throws([&] { camera.follow(*other.scene); }, "another scene"));
    EXPECT_TRUE(throws([&] { camera.follow(*game.box({}), {.smoothing = -1s}); }, "smoothing"));
    EXPECT_TRUE(throws([&] { camera.set_view_bounds(Rect{{1, 1}, {0, 0}}); }, "Camera::set_view_bounds"));
    EXPECT_TRUE(throws([&] { camera.shake(-1, 1s); }, "Camera::shake"));
}

TEST(Hud, StaysOnTheScreenOverEverythingAndTakesPresses) {
    TestGame game;
    const Ref<Sprite> button = game.scene->hud().add<Sprite>(colors::green, Vec2{20, 10});
    button->set_position({30, 80});
    button->set_z(-5);
    std::string tapped;
    button->on_tap([&] { tapped += "button"; });
    const Ref<Sprite> world = game.box({5000, 0}, {900, 900}, colors::red);
    world->set_z(1e6);
    world->on_tap([&] { tapped += "world"; });
    game.scene->camera().set_position({5000, 0});
    game.scene->camera().set_zoom(0.3f);
    game.scene->camera().set_rotation(30_deg);
    game.scene->camera().set_snaps_to_pixels(true);
    EXPECT_EQ(extent_of(game.app.screenshot(), colors::green), Rect::from_center({30, 80}, {20, 10}));
    EXPECT_TRUE(is_near(game.scene->to_screen(button->world_position()), {30, 80}, 0.01f));
    game.app.input().tap({38, 83});
    game.ticks(2);
    EXPECT_EQ(tapped, "button");
}

TEST(YSorting, LowerChildrenAreDrawnLaterWithTheirSubtreesUnlessZDiffers) {
    TestGame game;
    game.scene->set_y_sorted(true);
    const Ref<Sprite> hero = game.box({100, 40}, {40, 40}, colors::red);
    hero->add<Sprite>(colors::blue, Vec2{4, 40});
    const Ref<Sprite> tree = game.box({100, 50}, {40, 40}, colors::green);
    const auto shows = [&](Color at_middle, Color beside) {
        const Image frame = game.app.screenshot();
        return pixel_at(frame, {100, 50}) == at_middle.to_pixel() && pixel_at(frame, {110, 50}) == beside.to_pixel();
    };
    EXPECT_TRUE(shows(colors::blue, colors::red));
    EXPECT_TRUE(game.scene->node_at({110, 50}) == hero);
    hero->run(act::move_to_y(60, 0.5s));
    game.app.advance(1s);
    EXPECT_TRUE(shows(colors::green, colors::green));
    EXPECT_TRUE(game.scene->node_at({110, 50}) == tree);
    hero->set_z(1);
    EXPECT_TRUE(shows(colors::blue, colors::red));
    hero->set_z(0);
    hero->set_position({100, 40});
    game.scene->set_y_sorted(false);
    EXPECT_TRUE(shows(colors::green, colors::green));
}

TEST(Cameras, GlideOnWhenTheirTargetTakesANewParent) {
    TestGame game;
    const auto hero = game.box({});
    hero->set_velocity({300, 0});
    Camera& camera = game.scene->camera();
    camera.follow(*hero, {.smoothing = 500ms});
    game.ticks(120);
    const float before = camera.position().x;
    const auto cart = game.scene->add();
    game.scene->after(0s, [&] {
        hero->set_position(hero->position() + Vec2{5, 0});
        hero->set_parent(*cart);
    });
    game.ticks(2);
    EXPECT_NEAR(camera.position().x - before, 10, 1);
}

TEST(Cameras, StartOnTheirTargetWhateverTheDeadZone) {
    TestGame game;
    game.scene->camera().follow(*game.box({}), {.dead_zone = {100, 60}});
    game.ticks(1);
    EXPECT_EQ(game.scene->camera().position(), Vec2{});
}

}  // namespace puck::testing
