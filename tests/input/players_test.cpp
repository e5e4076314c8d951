#include "input/encoding.hpp"
#include "ticking_input.hpp"

namespace puck::testing {

TEST(LastDevice, FollowsPressesAndClearPushes) {
    detail::OwnInput input;
    EXPECT_EQ(input.last_device(), InputDevice::keyboard);
    input.move_axis(PadAxis::left_x, 0.3f);
    tick(input);
    EXPECT_EQ(input.last_device(), InputDevice::keyboard);
    input.move_axis(PadAxis::left_x, 0.9f);
    input.pointer_move({5, 5});
    tick(input);
    EXPECT_EQ(input.last_device(), InputDevice::pad);
    input.tap({1, 1}, 1);
    tick(input);
    EXPECT_EQ(input.last_device(), InputDevice::touch);
    input.tap(MouseButton::right);
    tick(input);
    EXPECT_EQ(input.last_device(), InputDevice::keyboard);
}

TEST(LastDevice, IsEachPlayersOwn) {
    detail::OwnInput input;
    input.bind("fire", {Key::space, PadButton::south}, 0);
    input.bind("fire", {Key::enter, PadButton::south}, 1);
    input.connect_pad(0, "One", PadFamily::playstation);
    input.connect_pad(1, "Two", PadFamily::nintendo);
    input.tap(PadButton::north, 0);
    input.tap(Key::enter);
    tick(input);
    EXPECT_EQ(input.display_name("fire", 0), "Cross");
    EXPECT_EQ(input.display_name("fire", 1), "Enter");

    input.tap({1, 1}, 1);
    input.tap(PadButton::north, 1);
    tick(input);
    EXPECT_TRUE(input.prefers_touch());
    EXPECT_EQ(input.display_name("fire", 0), "Space");
    EXPECT_EQ(input.display_name("fire", 1), "B");
}

TEST(PlayerPad, IsTheLastUsedOfThoseThatAreTheirs) {
    detail::OwnInput input;
    EXPECT_EQ(input.player_pad(), std::nullopt);
    input.connect_pad(1);
    input.tap(PadButton::south, 4);
    tick(input);
    EXPECT_EQ(input.player_pad(), 4);
    input.assign_pad(4, 1);
    EXPECT_EQ(input.player_pad(0), 1);
    EXPECT_EQ(input.player_pad(1), 4);
    input.disconnect_pad(4);
    tick(input);
    EXPECT_EQ(input.player_pad(1), std::nullopt);
}

TEST(DisplayNames, AreFitToShow) {
    const detail::OwnInput input;
    EXPECT_EQ(input.display_name(Key::q), "Q");
    EXPECT_EQ(input.display_name(Key::digit_1), "1");
    EXPECT_EQ(input.display_name(Key::slash), "/");
    EXPECT_EQ(input.display_name(Key::semicolon), ";");
    EXPECT_EQ(input.display_name(Key::left_shift), "Left Shift");
    EXPECT_EQ(input.display_name(MouseButton::right), "Right click");
    EXPECT_EQ(input.display_name(PadButton::south), "A");
    EXPECT_EQ(input.display_name(PadButton::left), "D-pad left");
    EXPECT_EQ(input.display_name(PadAxis::right_trigger, PadFamily::nintendo), "ZR");
    EXPECT_EQ(input.display_name(PadButton::left_shoulder, PadFamily::playstation), "L1");
    EXPECT_EQ(input.display_name(HalfAxis{PadAxis::right_y, true}), "Right stick down");
    EXPECT_EQ(input.display_name(PadStick::left), "Left stick");
    EXPECT_EQ(input.display_name(Binding::wasd()), "WASD");
    EXPECT_EQ(input.display_name(Binding::axis(Key::q, Key::e)), "Q/E");
}

TEST(DisplayNames, FollowTheLayoutAndThePadInAReplayToo) {
    detail::OwnInput live;
    live.set_key_symbol(Key::w, U'z');
    live.set_key_symbol(Key::a, U'q');
    live.set_key_symbol(Key::apostrophe, U'ù');
    live.set_key_symbol(Key::grave, U'ก');
    live.set_key_symbol(Key::s, U's');
    live.connect_pad(2, "Pad", PadFamily::nintendo);
    std::string bytes;
    input::encode_events(tick(live), bytes);

    Events events;
    input::decode_events(bytes, events);
    EXPECT_EQ(events.size(), 5u);
    detail::OwnInput replayed;
    detail::InputAccess::begin_tick(replayed, events);
    for (const Input* input : {&live, &replayed}) {
        EXPECT_EQ(input->display_name(Binding::wasd()), "ZQSD");
        EXPECT_EQ(input->display_name(Key::apostrophe), "Ù");
        EXPECT_EQ(input->display_name(Key::grave), "ก");
        EXPECT_EQ(input->pad_family(2), PadFamily::nintendo);
    }
}

TEST(Rebind, KeepsTheOtherDevicesBinding) {
    detail::OwnInput input;
    input.bind("jump", {PadButton::south, Key::space});
    input.bind("move", {Binding::wasd(), PadStick::left});
    input.bind("map", {Key::m});
    input.rebind("jump", MouseButton::left);
    input.rebind("map", HalfAxis{PadAxis::left_trigger});
    input.rebind("move", Direction::up, Key::i);
    input.rebind("move", Direction::left, Key::d);
    EXPECT_EQ(input.bindings_text(), "[player 0]\njump = pad_south, mouse_left\nmove = d/a/s/i, pad_left_stick\n"
                                     "map = m, pad_left_trigger\n");
    EXPECT_EQ(input.binding_on(InputDevice::pad, "jump"), Binding{PadButton::south});
    EXPECT_TRUE(throws([&] { input.rebind("move", Key::x); }, "say which way"));
    EXPECT_TRUE(throws([&] { input.rebind("jump", Direction::up, Key::x); }, "has no stick or axis"));
}

}  // namespace puck::testing
