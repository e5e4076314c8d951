#include "ticking_input.hpp"

namespace puck::testing {

TEST(Controls, AreDownWhileAnyBindingIs) {
    detail::OwnInput input;
    input.bind("jump", {Key::space, MouseButton::right, PadButton::south});
    input.press(Key::space);
    tick(input);
    EXPECT_EQ(state_of(input, "jump"), "down pressed");
    input.press(PadButton::south, 3);
    input.release(Key::space);
    tick(input);
    EXPECT_EQ(state_of(input, "jump"), "down");
    input.disconnect_pad(3);
    tick(input);
    EXPECT_EQ(state_of(input, "jump"), "up released");
}

TEST(Controls, DiagonalsAreNoFasterAndOppositesCancel) {
    detail::OwnInput input;
    input.bind("move", {Binding::wasd(), Binding::arrows()});
    input.bind("steer", {Binding::axis(Key::a, Key::d)});
    input.press(Key::a);
    input.press(Key::up);
    tick(input);
    EXPECT_TRUE(is_near(input.vector("move"), normalized({-1, 1})));
    EXPECT_EQ(input.axis("steer"), -1);
    input.press(Key::d);
    tick(input);
    EXPECT_EQ(input.vector("move"), Vec2(0, 1));
    EXPECT_EQ(input.axis("steer"), 0);
}

TEST(Controls, TheDeadZoneIsRoundAndKeepsTheDirection) {
    detail::OwnInput input;
    input.bind("move", {PadStick::left});
    input.move_stick(PadStick::left, {0.1, -0.1});
    tick(input);
    EXPECT_EQ(input.vector("move"), Vec2{});
    input.move_stick(PadStick::left, Vec2{0.96, -0.28} * 0.6);
    tick(input);
    EXPECT_TRUE(is_near(input.vector("move"), Vec2{0.96, -0.28} * 0.5));
    EXPECT_EQ(input.vector(PadStick::left), input.vector("move"));

    input.set_dead_zone("move", 0.7f);
    EXPECT_EQ(input.vector("move"), Vec2{});
    input.set_dead_zone(0);
    EXPECT_FLOAT_EQ(input.axis(PadAxis::left_x, 0), 0.576f);
    EXPECT_TRUE(throws([&] { input.set_dead_zone(1); }, "the radius is 1"));
}

TEST(Controls, ATremblingTriggerPressesOnce) {
    detail::OwnInput input;
    input.set_dead_zone(0);
    input.bind("fire", {PadAxis::right_trigger});
    int presses = 0;
    for (const float value : {0.45f, 0.52f, 0.48f, 0.53f, 0.46f, 0.51f}) {
        input.move_axis(PadAxis::right_trigger, value);
        tick(input);
        presses += input.was_pressed("fire");
    }
    EXPECT_EQ(presses, 1);
}

TEST(Controls, EachPlayerHasTheirOwnPad) {
    detail::OwnInput input;
    input.bind("jump", {PadButton::south});
    EXPECT_EQ(input.pad_player(1), 0);
    input.bind("jump", {PadButton::south}, 1);
    input.tap(PadButton::south, 1);
    tick(input);
    EXPECT_FALSE(input.was_pressed("jump"));
    EXPECT_TRUE(input.was_pressed("jump", 1));
    EXPECT_EQ(input.last_pressed_pad(), 1);

    input.assign_pad(1, 0);
    input.tap(PadButton::south, 1);
    tick(input);
    EXPECT_TRUE(input.was_pressed("jump"));
    EXPECT_FALSE(input.was_pressed("jump", 1));
}

TEST(Controls, RebindingToWhatWasJustPressedIsNoPress) {
    detail::OwnInput input;
    input.bind("jump", {Key::space});
    input.move_axis(PadAxis::right_x, 0.3f);
    tick(input);
    EXPECT_FALSE(input.last_pressed());
    input.move_axis(PadAxis::right_y, -0.9f);
    tick(input);
    ASSERT_TRUE(input.last_pressed());
    EXPECT_EQ(name_of(*input.last_pressed()), "pad_right_y-");

    input.bind("jump", {*input.last_pressed()});
    tick(input);
    EXPECT_EQ(state_of(input, "jump"), "down");
    input.bind("jump", {});
    tick(input);
    EXPECT_EQ(state_of(input, "jump"), "up released");
}

TEST(Controls, VirtualPressesReachOneTickWhereverTheyAreMade) {
    detail::OwnInput input;
    input.set_virtual("fire", 0);
    tick(input);
    input.set_virtual("fire", 1);  // in a pointer's handler
    detail::InputAccess::apply_virtual_controls(input);
    EXPECT_EQ(state_of(input, "fire"), "down pressed");
    input.set_virtual("fire", 0);  // later in the tick
    input.set_virtual("move", Vec2{0, -3});
    EXPECT_EQ(state_of(input, "fire"), "down pressed");
    EXPECT_TRUE(tick(input).empty());
    EXPECT_EQ(state_of(input, "fire"), "up released");
    EXPECT_EQ(input.vector("move"), Vec2(0, -1));
}

TEST(Controls, AMisspeltNameIsAnError) {
    detail::OwnInput input;
    input.bind("jump", {});
    EXPECT_TRUE(throws([&] { input.is_down("jmup"); }, "no control \"jmup\"; bind it first (bound so far: \"jump\")"));
    EXPECT_TRUE(throws([&] { input.bind("a=b", {}); }, "cannot name a control"));
    EXPECT_TRUE(throws([&] { input.bind("jump", {}, player_slots); }, "the player is 8"));
}

TEST(Bindings, SurviveAsText) {
    detail::OwnInput input;
    input.bind("move", {Binding::wasd(), PadStick::left});
    input.bind("跳, [high]", {Key::comma, MouseButton::back, HalfAxis{PadAxis::left_y}, static_cast<Key>(135)});
    input.bind("unbound", {});
    input.bind("steer", {Binding::axis(Key::left, PadButton::right), PadAxis::right_x, PadAxis::left_trigger}, 3);
    const std::string text = input.bindings_text();
    EXPECT_EQ(text, "[player 0]\nmove = a/d/s/w, pad_left_stick\n"
                    "跳, [high] = comma, mouse_back, pad_left_y+, key_135\nunbound =\n"
                    "[player 3]\nsteer = left/pad_right, pad_right_x, pad_left_trigger\n");
    detail::OwnInput other;
    other.set_bindings_text(text);
    EXPECT_EQ(other.bindings_text(), text);
    EXPECT_EQ(other.bindings("steer", 3), input.bindings("steer", 3));
}

TEST(Bindings, TextIsReadLooselyOrNotAtAll) {
    detail::OwnInput input;
    input.bind("new in this version", {Key::n});
    input.set_bindings_text("\xEF\xBB\xBF\r\n  jump=SPACE ,Pad_South,\r\n");
    const std::string expected = "[player 0]\nnew in this version = n\njump = space, pad_south\n";
    EXPECT_EQ(input.bindings_text(), expected);
    EXPECT_TRUE(throws([&] { input.set_bindings_text("jump = a\nfire = spcae"); }, "line 2: \"spcae\""));
    EXPECT_TRUE(throws([&] { input.set_bindings_text("jump = a/b/c"); }, "line 1"));
    EXPECT_TRUE(throws([&] { input.set_bindings_text("[player 8]"); }, "line 1"));
    EXPECT_EQ(input.bindings_text(), expected);
}

TEST(Bindings, EveryKeyHasItsOwnName) {
    for (int number = 0; number < 512; ++number) {
        EXPECT_EQ(key_named(name_of(static_cast<Key>(number))), static_cast<Key>(number));
    }
    // The last of each run of names, which is wrong if any before it is missing.
    const std::pair<Key, const char*> samples[] = {
        {Key::z, "z"},
        {Key::digit_0, "digit_0"},
        {Key::backslash, "backslash"},
        {Key::caps_lock, "caps_lock"},
        {Key::f12, "f12"},
        {Key::page_down, "page_down"},
        {Key::up, "up"},
        {Key::keypad_enter, "keypad_enter"},
        {Key::keypad_0, "keypad_0"},
        {Key::menu, "menu"},
        {Key::right_super, "right_super"},
    };
    for (const auto& [key, name] : samples) {
        EXPECT_EQ(name_of(key), name);
    }
    EXPECT_EQ(key_named("key_44"), Key::space);
    EXPECT_FALSE(key_named("key_512"));
}

}  // namespace puck::testing
