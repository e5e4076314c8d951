#include "ui/ui_game.hpp"

#include <puck/actions/appearance.hpp>
#include <puck/actions/motion.hpp>

namespace puck::testing {
namespace {

/// A scene of 400 by 200 at half its size, with bars of 150 points of the window above and below.
AppOptions small_window() {
    return {.size = {400, 200}, .window_size = {200, 400}};
}

}  // namespace

TEST(TouchControls, ShowFromATouchUntilAnotherDeviceIsUsed) {
    UiGame game;
    const auto controls = game.scene->add<ui::TouchControls>();
    const auto touch = [&] {
        game.input.tap({5, 5}, 1);
        game.app.tick();
        EXPECT_FALSE(controls->is_hidden());
    };
    EXPECT_TRUE(controls->is_hidden());
    touch();
    game.move({9, 9});
    game.input.move_axis(PadAxis::left_x, 0.1f);
    game.app.tick();
    EXPECT_FALSE(controls->is_hidden()) << "a nudged mouse or a drifting stick is not in use";
    game.tap(Key::a);
    EXPECT_TRUE(controls->is_hidden());
    touch();
    game.tap(PadButton::south);
    EXPECT_TRUE(controls->is_hidden());
    game.scene->set_paused(true);
    touch();
    game.tap(Vec2{5, 5});
    EXPECT_TRUE(controls->is_hidden());

    touch();
    game.input.start_text_input();
    game.tap(Key::backspace);
    EXPECT_FALSE(controls->is_hidden()) << "a phone's keyboard sends keys too";
}

TEST(TouchControls, ThatTheGameHidesStayHidden) {
    for (const bool is_touched_first : {true, false}) {
        UiGame game;
        const auto controls = game.scene->add<ui::TouchControls>();
        controls->add<ui::TouchButton>("jump");
        if (is_touched_first) game.down({300, 300}, 1);
        controls->set_hidden(true);
        game.tap(Key::a);
        game.down({300, 300}, 2);
        game.down({5, 5}, 3);
        EXPECT_TRUE(controls->is_hidden());
        EXPECT_FALSE(game.input.is_down("jump"));
        controls->set_hidden(false);
        game.down({5, 5}, 4);
        EXPECT_TRUE(game.input.is_down("jump"));
    }
}

TEST(TouchAnchors, GrowthIsApartFromTheNodesOwnScale) {
    AppOptions options = small_window();
    options.touch_first = true;
    for (const Vec2 size : {Vec2{50, 50}, Vec2{100, 160}}) {  // the second is as large as fits
        UiGame game{options};
        const auto panel = game.scene->add<ui::Panel>(size);
        ui::anchor_for_touch(*panel, ui::Anchor::center);
        const float height = panel->bounds().height();
        ASSERT_GT(height, size.y);
        for (const Action& pop : {act::scale_to(1, 200ms), act::scale_by(2, 200ms)}) {
            panel->set_scale(0.5f);
            panel->run(pop);
            game.app.advance(100ms);
            EXPECT_NEAR(panel->bounds().height(), 0.75 * height, 0.01);
            game.app.advance(200ms);
            EXPECT_NEAR(panel->bounds().height(), height, 0.01);
            EXPECT_NEAR(panel->scale().x, 1, 0.001);
        }
        ui::remove_anchor(*panel);
        EXPECT_NEAR(panel->bounds().height(), height, 0.01);
        panel->set_scale(1);
        EXPECT_EQ(panel->bounds().height(), size.y);
    }
}

TEST(TouchAnchors, EnlargeAControlAndPutItInTheBarsOnlyForFingers) {
    UiGame game{small_window()};
    const auto button = game.button(game.scene->hud(), "Go");
    button->set_size({100, 44});
    ui::anchor_for_touch(*button, ui::Anchor::bottom_left, {10, 10});
    const auto in_the_bar = [&] { return pixel_at(game.app.screenshot(), {15, 50}); };
    game.app.tick();
    EXPECT_EQ(button->bounds(), Rect({10, 10}, {110, 54}));
    EXPECT_EQ(in_the_bar(), colors::black.to_pixel());

    game.input.cover_edges({0, 20}, {});
    game.input.tap({390, 190}, 1);
    game.app.tick();
    EXPECT_EQ(button->bounds(), Rect({10, -250}, {210, -162}));
    EXPECT_NE(in_the_bar(), colors::black.to_pixel());
    game.input.tap({20, -200}, 1);
    game.app.tick();
    EXPECT_EQ(game.clicks, "Go");

    game.tap(Key::a);
    EXPECT_EQ(button->bounds(), Rect({10, 10}, {110, 54}));
}

TEST(TouchAnchors, KeepWhatIsNotInTheHudWithinTheScene) {
    AppOptions options = small_window();
    options.touch_first = true;
    UiGame game{options};
    const auto panel = game.scene->add<ui::Panel>(Vec2{100, 160});
    ui::anchor_for_touch(*panel, ui::Anchor::center);
    EXPECT_EQ(panel->bounds(), Rect({137.5, 0}, {262.5, 200}));
}

TEST(Anchors, StayWithinTheSafeArea) {
    UiGame game;
    const auto panel = game.scene->hud().add<ui::Panel>(Vec2{20, 20});
    ui::anchor(*panel, ui::Anchor::top_left);
    game.input.cover_edges({30, 0}, {0, 40});
    game.app.tick();
    EXPECT_EQ(panel->bounds(), Rect({30, 340}, {50, 360}));
}

TEST(Anchors, AChildThatBlinksKeepsItsRoom) {
    UiGame game;
    const auto hearts = game.scene->hud().add<Node>();
    hearts->add<Sprite>(colors::red, Vec2{10, 10});
    const auto last = hearts->add<Sprite>(colors::red, Vec2{10, 10});
    last->set_position({20, 0});
    ui::anchor(*hearts, ui::Anchor::top_right);
    const Vec2 place = hearts->position();
    last->run(act::blink(1, 1s));
    game.app.advance(100ms);
    ASSERT_TRUE(last->is_hidden());
    EXPECT_EQ(hearts->position(), place);
}

TEST(TouchAnchors, GrowANodeOnlyOnceThoughItIsAnchoredAgain) {
    UiGame game{{.size = {800, 600}, .window_size = {390, 844}, .touch_first = true}};
    const auto button = game.button(game.scene->hud(), "Bag");
    ui::anchor_for_touch(*button, ui::Anchor::top_right);
    game.app.tick();
    const float first = button->world_transform().x_axis.x;
    ASSERT_GT(first, 2);
    ui::remove_anchor(*button);
    game.app.tick();
    ui::anchor_for_touch(*button, ui::Anchor::top_right);
    game.app.tick();
    EXPECT_NEAR(button->world_transform().x_axis.x, first, 0.01);
}

}  // namespace puck::testing
