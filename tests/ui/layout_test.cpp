#include "ui_game.hpp"

#include "tree/stage.hpp"

#include <puck/actions/motion.hpp>
#include <puck/scene/camera.hpp>

namespace puck::testing {

TEST(Box, FitsItsChildrenWithSpacingAndPadding) {
    UiGame game;
    const auto column = game.scene->add<ui::Column>(
        ui::BoxOptions{.spacing = 10, .padding = ui::Insets{.left = 4, .top = 6}, .align = ui::Align::start});
    const auto panel = column->add<ui::Panel>(Vec2{100, 20});
    column->add<ui::Panel>(Vec2{500, 500})->set_hidden(true);
    const auto sprite = column->add<Sprite>(colors::red, Vec2{20, 20});
    sprite->set_anchor({0, 0});
    sprite->set_scale(2);

    EXPECT_EQ(column->size(), (Vec2{104, 76}));
    game.app.tick();
    EXPECT_EQ(panel->bounds(), (Rect{{-48, 12}, {52, 32}}));
    EXPECT_EQ(sprite->bounds(), (Rect{{-48, -38}, {-8, 2}}));
}

TEST(Box, SharesSpareRoom) {
    UiGame game;
    const auto row = game.scene->add<ui::Row>(ui::BoxOptions{.spacing = 0});
    row->set_size({300, 60});
    const auto fixed = row->add<ui::Panel>(Vec2{100, 20});
    const auto first = row->add<ui::Button>();
    const auto second = row->add<ui::Button>();
    game.app.tick();
    EXPECT_EQ(fixed->bounds(), (Rect{{-150, -10}, {-50, 10}}));
    EXPECT_EQ(second->bounds(), (Rect{{50, -30}, {150, 30}}));

    row->set_options({.spacing = 0, .align = ui::Align::end, .justify = ui::Align::end});
    game.app.tick();
    EXPECT_EQ(first->bounds(), (Rect{{62, -30}, {106, 14}}));
}

TEST(Box, IsRightBeforeTheFirstTick) {
    struct Nested : Scene {
        Ref<ui::Menu> menu = add<ui::Menu>("", ui::BoxOptions{.spacing = 0});
        Ref<ui::Button> top = menu->add<ui::Button>("a");
        Ref<ui::Button> inner = menu->add<ui::Row>()->add<ui::Button>("b");
    };
    UiGame game;
    const auto scene = game.app.start<Nested>();
    EXPECT_EQ(scene->inner->world_bounds(), (Rect{{80, 156}, {320, 200}}));
    EXPECT_TRUE(scene->top->has_focus());
}

TEST(Box, LeavesAnActionItsEffect) {
    UiGame game;
    const auto column = game.scene->add<ui::Column>();
    const auto button = column->add<ui::Button>("a");
    game.app.tick();
    button->run(act::move_by({30, 0}, 100ms));
    game.app.advance(200ms);
    column->add<ui::Button>("b");
    game.app.tick();
    EXPECT_TRUE(is_near(button->position(), {30, 28}));
}

TEST(Anchor, InACamerasHudKeepsToItsView) {
    TestGame game;
    const auto camera = game.scene->add<Camera>(Rect{{0.5, 0}, {1, 0.5}});
    const auto badge = camera->hud().add<Sprite>(colors::red, Vec2{10, 10});
    ui::anchor(*badge, ui::Anchor::top_left, {1, 2});
    EXPECT_TRUE(is_near(game.scene->to_screen(badge->world_position()), {106, 43}));
    camera->set_viewport(Rect{{0.25, 0}, {1, 1}});
    game.ticks(1);
    EXPECT_TRUE(is_near(game.scene->to_screen(badge->world_position()), {56, 93}));
}

TEST(Anchor, FollowsTheWindowAndTheNodesSize) {
    UiGame game{{.size = {400, 400}, .scale_mode = ScaleMode::aspect_fill}};
    game.scene->set_anchor({0.5, 0.5});
    const auto badge = game.scene->hud().add<Sprite>(colors::red, Vec2{20, 10});
    const auto in_world = game.scene->add<ui::Panel>(Vec2{40, 40});
    ui::anchor(*badge, ui::Anchor::top_right, {5, 6});
    ui::anchor(*in_world, ui::Anchor::bottom);
    EXPECT_EQ(badge->bounds().max, (Vec2{395, 394}));

    game.app.resize({800, 400});
    badge->set_size({60, 30});
    game.app.tick();
    EXPECT_EQ(badge->bounds().max, (Vec2{395, 294}));
    EXPECT_EQ(in_world->position(), (Vec2{0, -80}));

    ui::remove_anchor(*badge);
    game.app.resize({400, 400});
    game.app.tick();
    EXPECT_EQ(badge->bounds().max, (Vec2{395, 294}));
}

TEST(Theme, TheNearestOneHolds) {
    UiGame game;
    const auto group = game.scene->add<Node>();
    const auto outside = game.scene->add<ui::Button>();
    ui::set_theme(*group, {.control_size = {100, 30}});
    ui::set_theme(*game.scene, {.control_size = {100, 60}});
    EXPECT_EQ(outside->size().y, 60);
    EXPECT_EQ(group->add<ui::Button>()->size().y, 30);
    outside->set_parent(*group);
    game.app.tick();
    EXPECT_EQ(outside->size().y, 30);
    EXPECT_EQ(ui::theme_of(*outside).control_size.y, 30);
}

TEST(Anchor, HoldsUnderANewParent) {
    UiGame game;
    game.scene->camera().set_position({1000, 700});
    const auto panel = game.scene->add<ui::Panel>(Vec2{40, 20});
    ui::anchor(*panel, ui::Anchor::top_left);
    game.app.tick();

    panel->set_parent(game.scene->hud());
    game.app.tick();
    EXPECT_EQ(panel->position(), (Vec2{20, 390}));
}

TEST(Anchor, CutsWithTheCamera) {
    UiGame game;
    Camera& camera = game.scene->camera();
    const auto panel = game.scene->add<ui::Panel>(Vec2{40, 20});
    ui::anchor(*panel, ui::Anchor::top_left);
    camera.set_velocity({60, 0});
    game.app.tick();
    game.scene->after(20ms, [&] { camera.teleport({1000, 700}); });

    const detail::Stage& stage = detail::stage_of(*game.scene);
    for (int tick = 0; tick < 4; ++tick) {
        game.app.tick();
        const Transform drawn =
            stage.screen.world_to_screen(0.5f) * stage.nodes.tree_transform(detail::slot_of(*panel), 0.5f);
        EXPECT_LT(distance(drawn.origin, {20, 390}), 0.01f) << "tick " << tick;
    }
}

TEST(Box, StaysFiniteAroundHugeChildren) {
    UiGame game;
    const std::array<Ref<ui::Box>, 3> boxes{game.scene->add<ui::Column>(), game.scene->add<ui::Row>(),
                                            game.scene->add<ui::Grid>(2)};
    for (const Ref<ui::Box>& box : boxes) {
        for (int index = 0; index < 4; ++index) {
            box->add<Sprite>(colors::red, Vec2{3e38f, 3e38f})->set_scale(static_cast<float>(1 + index));
        }
        game.app.tick();
        EXPECT_TRUE(std::isfinite(box->size().x) && std::isfinite(box->size().y));
    }
}

TEST(Box, TextWrapsToTheWidthThatItsBoxesLeave) {
    UiGame game;
    const std::string words = "The changes take effect once the game has been started again.";
    const auto alone = game.scene->add<ui::Text>(words);
    alone->set_size({200, 0});
    for (const ui::Align align : {ui::Align::stretch, ui::Align::start}) {
        const auto column = game.scene->add<ui::Column>(ui::BoxOptions{.spacing = 0, .align = align});
        column->set_size({200, 0});
        const auto direct = column->add<ui::Text>(words);
        const auto nested = column->add<ui::Column>()->add<ui::Text>(words);
        game.app.tick();
        EXPECT_EQ(direct->size(), alone->size());
        EXPECT_EQ(nested->size(), alone->size());
        EXPECT_EQ(column->size().y, 2 * alone->size().y);
    }

    const auto row = game.scene->add<ui::Row>(ui::BoxOptions{.spacing = 10});
    row->set_size({250, 0});
    row->add<ui::Panel>(Vec2{40, 10});
    const auto beside = row->add<ui::Text>(words);
    const auto scroll = game.scene->add<ui::ScrollView>(Vec2{200, 40});
    scroll->add<ui::Text>(words);
    game.app.tick();
    EXPECT_TRUE(is_near(beside->size(), alone->size()));
    EXPECT_EQ(row->size().y, alone->size().y);
    scroll->set_offset({1000, 1000});
    EXPECT_EQ(scroll->offset().x, 0);
    EXPECT_GE(scroll->offset().y, alone->size().y - 40);
}

TEST(Captions, StayInsideTheirControls) {
    UiGame game;
    game.scene->set_background(colors::black);
    const std::string words = "Unconditionally surrender all of the remaining provinces and their harbours";
    const std::vector<Ref<ui::Widget>> controls{
        game.add_at<ui::Button>({200, 50}, words), game.add_at<ui::Button>({200, 100}, "Surrender now"),
        game.add_at<ui::Toggle>({200, 150}, words), game.add_at<ui::Slider>({200, 200}, words, 0.5f)};
    for (const Ref<ui::Widget>& control : controls) {
        control->set_size({120, 44});
    }
    game.app.tick();
    const Image picture = game.app.screenshot();
    const Image dark{135, 400, {0, 0, 0, 255}};
    EXPECT_EQ(picture.cropped({0, 0, 135, 400}), dark);
    EXPECT_EQ(picture.cropped({265, 0, 135, 400}), dark);
}

}  // namespace puck::testing
