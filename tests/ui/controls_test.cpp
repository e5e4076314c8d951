#include "ui_game.hpp"

#include <puck/assets/sprite_sheet.hpp>

#include <cmath>

namespace puck::testing {

TEST(Button, ClicksOnlyWhenReleasedOnIt) {
    UiGame game;
    const auto button = game.button(*game.scene, "a");
    button->set_position({100, 100});

    game.down({100, 100});
    EXPECT_TRUE(button->is_down());
    EXPECT_EQ(game.clicks, "");
    game.move({300, 100});
    EXPECT_FALSE(button->is_down());
    game.up({300, 100});
    EXPECT_EQ(game.clicks, "");

    game.tap(Vec2{100, 100});
    game.tap(MouseButton::right);
    EXPECT_EQ(game.clicks, "a");
}

TEST(Button, DisabledSwallowsPresses) {
    UiGame game;
    const auto column = game.add_at<ui::Column>({100, 100});
    game.button(*column, "a")->on_tap([&] { game.clicks += "tap"; });
    game.app.tick();

    game.down({100, 100});
    column->set_enabled(false);
    game.up({100, 100});
    game.tap(Vec2{100, 100});
    EXPECT_EQ(game.clicks, "");
    EXPECT_EQ(game.scene->presses, 0);
}

TEST(Button, FollowsOneFinger) {
    UiGame game;
    game.button(*game.scene, "a");
    game.down({5, 5}, 1);
    game.down({6, 6}, 2);
    game.up({6, 6}, 2);
    EXPECT_EQ(game.clicks, "");
    game.up({5, 5}, 1);
    EXPECT_EQ(game.clicks, "a");
}

TEST(Button, WorksUnderOverriddenHooksAndMayRemoveItself) {
    struct Own : ui::Button {
        void on_pointer_down(const Pointer&) override { ++downs; }
        void on_pointer_up(const Pointer&) override {}
        int downs = 0;
    };
    UiGame game;
    const auto button = game.scene->add<Own>();
    button->on_click([&] {
        button->on_click({});
        button->remove();
    });
    game.down({5, 5});
    EXPECT_EQ(button->downs, 1);
    game.up({5, 5});
    EXPECT_FALSE(button);
}

TEST(Button, ClickSoundOutlivesItsScene) {
    UiGame game;
    ui::set_theme(*game.scene, {.click_sound = Sound::from_samples(std::vector<float>(8000, 0.5f), 1, 8000)});
    game.scene->add<ui::Button>("a", [&] { game.app.director().present<Scene>(); });
    game.tap(Vec2{5, 5});
    game.app.advance(100ms);
    EXPECT_FALSE(game.scene);
    EXPECT_EQ(game.app.audio().voice_count(), 1);
}

TEST(Toggle, ReportsOnlyThePlayersChanges) {
    UiGame game;
    std::vector<bool> changes;
    const auto toggle = game.scene->add<ui::Toggle>("Music", false, [&](bool on) { changes.push_back(on); });
    toggle->set_on(true);
    game.tap(Vec2{5, 5});
    toggle->focus();
    game.tap(Key::space);
    EXPECT_EQ(changes, (std::vector{false, true}));
    EXPECT_TRUE(toggle->is_on());
}

TEST(Slider, FollowsADragPastItsEnds) {
    UiGame game;
    std::vector<float> changes;
    game.add_at<ui::Slider>(
        {200, 200}, "", 0.0f, [&](float value) { changes.push_back(value); },
        ui::SliderRange{.min = -10, .max = 10, .step = 2});
    game.down({201, 200});
    game.move({399, 20});
    game.move({390, 20});
    game.move({200, 20});
    game.up({0, 200});
    EXPECT_EQ(changes, (std::vector<float>{10, 0, -10}));
}

TEST(Slider, InTheWorldStaysUnderAStillPointerAsTheCameraMoves) {
    UiGame game;
    const auto slider = game.add_at<ui::Slider>({200, 200}, "", 0.5f);
    game.down({200, 200});
    game.move({215, 200});
    const float before = slider->value();
    game.scene->camera().set_position({230, 200});
    game.app.tick();
    const float carried = slider->value();
    EXPECT_GT(carried, before + 0.05f);
    game.up({215, 200});
    EXPECT_EQ(slider->value(), carried);
}

TEST(Slider, KeysReachBothEndsExactly) {
    UiGame game;
    const auto slider = game.scene->add<ui::Slider>("Volume", 0.0f);
    slider->focus();
    for (int step = 0; step < 20; ++step) {
        EXPECT_NEAR(slider->value(), step / 20.0, 1e-6);
        game.tap(Key::right);
    }
    EXPECT_EQ(slider->value(), 1);
    for (int step = 0; step < 20; ++step) {
        game.tap(PadButton::left);
    }
    EXPECT_EQ(slider->value(), 0);
}

TEST(Widgets, ASlicesCentreGivesASkinsEdges) {
    const ui::Skin skin{SheetSlice{.texture = Texture{Image{10, 12}}, .center = Rect{{1, 3}, {8, 8}}}};
    EXPECT_EQ(skin.border, (ui::Insets{1, 2, 3, 4}));
}

TEST(Widgets, RefuseWrongValues) {
    UiGame game;
    const auto slider = game.scene->add<ui::Slider>();
    EXPECT_TRUE(throws([&] { slider->set_range({.min = 1, .max = 1}); }, "must rise"));
    EXPECT_TRUE(throws([&] { slider->set_value(NAN); }, "Slider::set_value"));
    EXPECT_TRUE(throws([&] { slider->set_size({-1, 0}); }, "Widget::set_size"));
    EXPECT_TRUE(throws([&] { game.scene->add<ui::Row>(ui::BoxOptions{.spacing = -1}); }, "spacing"));
    EXPECT_TRUE(throws([&] { ui::set_theme(*game.scene, {.font_size = 0}); }, "font size"));
    EXPECT_TRUE(throws([&] { game.scene->add<ui::TouchStick>("move", 99); }, "player"));
    const ui::Skin skin{Texture{Image{8, 8, {}}}, ui::Insets::all(4)};
    EXPECT_TRUE(throws([&] { game.scene->add<ui::Panel>(Vec2{50, 50}, skin); }, "no middle"));
    EXPECT_EQ(game.scene->add<ui::ProgressBar>(7.0f)->value(), 1);
    game.app.tick();
    EXPECT_EQ(game.scene->child_count(), 2);
}

TEST(TouchControls, WorkTogetherUnderSeveralFingers) {
    UiGame game;
    game.add_at<ui::TouchStick>({100, 100}, "move");
    game.add_at<ui::TouchButton>({300, 100}, "fire");
    EXPECT_FALSE(game.input.is_down("fire"));

    game.down({102, 100}, 1);
    EXPECT_EQ(game.input.vector("move"), Vec2{});
    game.move({100, 390}, 1);
    game.down({300, 100}, 2);
    EXPECT_TRUE(is_near(game.input.vector("move"), {0, 1}));
    EXPECT_TRUE(game.input.was_pressed("fire"));

    game.up({100, 390}, 1);
    EXPECT_EQ(game.input.vector("move"), Vec2{});
    EXPECT_TRUE(game.input.is_down("fire"));
    game.up({300, 100}, 2);
    game.tap(Vec2{300, 100});
    EXPECT_TRUE(game.input.was_pressed("fire") && game.input.was_released("fire"));
}

TEST(TouchControls, ShareAnAxis) {
    UiGame game;
    game.add_at<ui::TouchButton>({50, 50}, "steer", "<", ui::TouchButtonOptions{.value = {-1, 0}});
    game.add_at<ui::TouchButton>({150, 50}, "steer", ">");
    game.down({50, 50}, 1);
    game.down({150, 50}, 2);
    EXPECT_EQ(game.input.axis("steer"), 0);
    game.up({150, 50}, 2);
    EXPECT_EQ(game.input.axis("steer"), -1);
}

TEST(TouchControls, NeverStick) {
    using Interruption = void (*)(App&, ui::Widget&);
    const Interruption interruptions[] = {
        [](App&, ui::Widget& button) { button.remove(); },
        [](App&, ui::Widget& button) { button.set_hidden(true); },
        [](App&, ui::Widget& button) { button.set_active(false); },
        [](App&, ui::Widget& button) { button.set_enabled(false); },
        [](App&, ui::Widget& button) { button.scene().set_paused(true); },
        [](App&, ui::Widget& button) { button.director().push<Scene>(); },
        [](App& app, ui::Widget&) { app.input().lose_focus(); },
    };
    for (const Interruption interrupt : interruptions) {
        UiGame game;
        const auto button = game.scene->add<ui::TouchButton>("fire");
        game.down({5, 5}, 1);
        ASSERT_TRUE(game.input.is_down("fire"));
        interrupt(game.app, *button);
        game.app.tick();
        game.app.tick();
        EXPECT_FALSE(game.input.is_down("fire"));
    }
}

TEST(Widgets, KeepWhatAMutableCallbackHasCaptured) {
    UiGame game;
    const auto counter = [&game](char first) {
        return [&game, next = first](const auto&...) mutable { game.clicks += next++; };
    };
    const auto menu = game.scene->add<ui::Menu>();
    menu->on_back(counter('0'));
    menu->add<ui::Button>("", counter('a'));
    menu->add<ui::Toggle>("", false, counter('f'));
    menu->add<ui::Slider>("", 0, counter('k'));
    const auto field = menu->add<ui::TextField>();
    field->on_submit(counter('p'));
    field->on_change(counter('u'));

    for (const Key key : {Key::enter, Key::enter, Key::right, Key::enter}) {
        game.tap(Key::escape);
        game.tap(key);
        game.tap(key);
        if (!field->has_focus()) game.tap(Key::down);
    }
    game.type("x");
    game.type("y");
    EXPECT_EQ(game.clicks, "0ab1fg2kl3pquv");
}

TEST(Button, WorksAtASpeedOfZeroButNotWhilePaused) {
    UiGame game;
    game.button(*game.scene, "go")->set_position({200, 200});
    game.scene->set_speed(0);
    game.tap(Vec2{200, 200});
    EXPECT_EQ(game.clicks, "go");
    game.scene->set_paused(true);
    game.tap(Vec2{200, 200});
    EXPECT_EQ(game.clicks, "go");
}

TEST(UiChoice, GoesRoundByKeysPadAndItsArrows) {
    UiGame game;
    const auto choice =
        game.scene->add<ui::Menu>()->add<ui::Choice>("", ui::Choice::Options{"Easy", "Fair", "Very hard"}, 0,
                                                     [&](int index) { game.clicks += std::to_string(index); });
    game.app.tick();
    const Rect box = choice->world_bounds();
    game.tap(Key::left);
    game.tap(PadButton::right);
    game.tap(Vec2{box.min.x + 15, box.center().y});
    game.tap(Key::enter);
    game.input.tap({box.max.x - 15, box.center().y}, 1);
    game.app.tick();
    EXPECT_EQ(game.clicks, "20201");
    EXPECT_EQ(choice->world_bounds(), box);

    choice->set_index(2);
    choice->set_options({"One", "Two"});
    EXPECT_EQ(choice->index(), 1);
    EXPECT_EQ(game.clicks, "20201");
    EXPECT_TRUE(throws([&] { choice->set_index(2); }, "ui::Choice: the index"));
    EXPECT_TRUE(throws([&] { choice->set_options({}); }, "at least one"));
}

}  // namespace puck::testing
