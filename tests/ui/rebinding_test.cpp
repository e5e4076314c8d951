#include "ui_game.hpp"

namespace puck::testing {
namespace {

struct KeySettings : UiGame {
    KeySettings() {
        input.bind("jump", {Key::space, PadButton::south});
        input.bind("move", {Binding::arrows(), PadStick::left}, 1);
        jump = menu->add<ui::RebindButton>("Jump", "jump");
        on_pad = menu->add<ui::RebindButton>("Jump", "jump", ui::RebindOptions{.device = InputDevice::pad});
        menu->add<ui::RebindButton>("Down", "move", ui::RebindOptions{.player = 1, .way = Direction::down});
        jump->on_change([this] { clicks += "changed"; });
        menu->on_back([this] { clicks += "back"; });
        app.tick();
    }

    Ref<ui::Menu> menu = scene->add<ui::Menu>();
    Ref<ui::RebindButton> jump;
    Ref<ui::RebindButton> on_pad;
};

TEST(UiRebindButton, TakesTheNextKeyAndSwapsWithWhoHadIt) {
    KeySettings game;
    game.input.press(Key::enter);
    game.input.press(Key::enter);
    game.app.tick();
    EXPECT_TRUE(game.jump->is_waiting());
    game.tap(Key::down);
    EXPECT_EQ(game.input.bindings_text(),
              "[player 0]\njump = down, pad_south\n[player 1]\nmove = left/right/space/up, pad_left_stick\n");
    EXPECT_EQ(game.clicks, "changed");
    EXPECT_TRUE(game.jump->has_focus());
    EXPECT_FALSE(game.input.was_pressed("jump"));
}

TEST(UiRebindButton, WithNoKeyToSwapLeavesNoTwoControlsOnOne) {
    for (const Key key : {Key::space, Key::down}) {
        KeySettings game;
        game.input.bind("duck", {PadButton::east});
        game.menu->add<ui::RebindButton>("Duck", "duck")->focus();
        game.app.tick();
        game.tap(Key::enter);
        game.tap(key);
        const char* expected = key == Key::space ? "jump = pad_south\nduck = pad_east, space\n"
                                                 : "jump = space, pad_south\nduck = pad_east\n";
        EXPECT_THAT(game.input.bindings_text(), ::testing::HasSubstr(expected));
    }
}

TEST(UiRebindButton, TakesAKeyFromARivalsLaterBindings) {
    KeySettings game;
    ui::add_menu_controls(game.input);
    game.menu->add<ui::RebindButton>("Confirm", "ui_accept");
    game.menu->add<ui::RebindButton>("Back", "ui_back")->focus();
    for (const Key key : {Key::enter, Key::space, Key::space}) {
        game.tap(key);
    }
    EXPECT_EQ(game.clicks, "back");
    EXPECT_EQ(game.input.bindings("ui_accept"),
              (std::vector<Binding>{Key::enter, Key::keypad_enter, PadButton::south}));

    game.input.bind("move", {Binding::arrows(), Binding::wasd()}, 1);
    game.jump->focus();
    game.tap(Key::enter);
    game.tap(Key::w);
    EXPECT_THAT(game.input.bindings_text(), ::testing::HasSubstr("move = left/right/down/up, a/d/s/space\n"));
}

TEST(UiRebindButton, ATriggerThatIsTheAnswerDoesNotFire) {
    KeySettings game;
    game.tap(game.on_pad->world_position());
    for (const float pull : {0.3f, 0.7f, 0.9f, 1.0f, 0.5f, 0.0f}) {
        game.input.move_axis(PadAxis::right_trigger, pull);
        game.app.tick();
        EXPECT_FALSE(game.input.is_down("jump")) << pull;
    }
    game.input.move_axis(PadAxis::right_trigger, 1);
    game.app.tick();
    EXPECT_TRUE(game.input.was_pressed("jump"));
}

TEST(UiRebindButton, IsCancelledByEscapeAnotherDeviceAndTime) {
    KeySettings game;
    const std::string before = game.input.bindings_text();
    const std::function<void()> cancels[] = {[&] { game.input.tap(Key::escape); },
                                             [&] { game.input.tap(PadButton::east); },
                                             [&] { game.input.tap({5, 5}, 1); }, [&] { game.app.advance(5100ms); }};
    for (const auto& cancel : cancels) {
        game.tap(Key::enter);
        EXPECT_TRUE(game.jump->is_waiting());
        cancel();
        game.app.tick();
        EXPECT_FALSE(game.jump->is_waiting());
    }
    EXPECT_EQ(game.input.bindings_text(), before);
    EXPECT_EQ(game.clicks, "");
    EXPECT_TRUE(
        throws([&] { game.menu->add<ui::RebindButton>("", "move", ui::RebindOptions{.player = 1}); }, "which way"));
}

TEST(UiRebindButton, BackCanBeGivenEscapeAgain) {
    KeySettings game;
    game.input.bind("ui_back", {Key::x});
    game.menu->add<ui::RebindButton>("Back", "ui_back")->focus();
    game.tap(Key::enter);
    game.tap(Key::escape);
    EXPECT_EQ(game.clicks, "");
    game.tap(Key::escape);
    EXPECT_EQ(game.clicks, "back");
}

TEST(UiRebindButton, AStickIsAnAnswerAndDoesNotMoveTheFocus) {
    KeySettings game;
    game.tap(game.on_pad->world_position());
    game.input.move_axis(PadAxis::left_y, -1);
    game.app.advance(100ms);
    EXPECT_EQ(game.input.bindings("jump"), (std::vector<Binding>{Key::space, HalfAxis{PadAxis::left_y, true}}));
    EXPECT_TRUE(game.on_pad->has_focus());
}

TEST(UiMenuControls, MenusFollowThem) {
    UiGame game;
    ui::add_menu_controls(game.input);
    game.input.bind("ui_move", {Binding::wasd(), PadStick::right});
    game.input.rebind("ui_accept", Key::j);
    game.input.rebind("ui_accept", HalfAxis{PadAxis::right_trigger});
    game.input.rebind("ui_back", MouseButton::right);
    game.input.bind("ui_accept", {Key::k, PadButton::north}, 1);
    const auto menu = game.scene->add<ui::Menu>();
    menu->on_back([&] { game.clicks += '<'; });
    for (const char* text : {"a", "b", "c"}) {
        game.button(*menu, text);
    }
    game.app.tick();

    for (const Key key : {Key::down, Key::enter, Key::escape, Key::s, Key::j, Key::k}) {
        game.tap(key);
    }
    EXPECT_EQ(game.scene->keys, (std::vector{Key::down, Key::enter, Key::escape}));
    game.input.move_stick(PadStick::right, {0, -1});
    game.app.tick();
    EXPECT_EQ(game.input.vector(PadStick::right), Vec2{});
    for (const float pull : {0.3f, 0.8f, 1.0f, 0.0f}) {
        game.input.move_axis(PadAxis::right_trigger, pull);
        game.app.tick();
    }
    game.input.tap(PadButton::north, 0);
    game.input.tap(PadButton::north, 1);
    game.tap(MouseButton::right);
    EXPECT_EQ(game.clicks, "bbcc<");
}

TEST(UiMenuControls, ATextFieldKeepsItsLettersAndItsWayOut) {
    UiGame game;
    game.input.bind("ui_move", {Binding::wasd()});
    const auto menu = game.scene->add<ui::Menu>();
    const auto field = menu->add<ui::TextField>();
    game.button(*menu, "a");
    game.app.tick();
    game.tap(Key::s);
    EXPECT_TRUE(field->has_focus());
    game.tap(Key::down);
    EXPECT_EQ(game.focused(), "a");
}

}  // namespace
}  // namespace puck::testing
