#include "input/encoding.hpp"

#include <puck/core/rng.hpp>

#include "ticking_input.hpp"

namespace puck::testing {
namespace {

Events one_event_of_each_kind() {
    return {
        input::PointerChange{input::PointerPhase::up, {.id = 300, .position = {1, -2}, .button = MouseButton::right}},
        input::KeyChange{true, {.key = Key::left_ctrl, .modifiers = {.ctrl = true}, .symbol = U'a'}},
        TextEvent{"hi"},
        input::CompositionEvent{"ni", 1, 1},
        WheelEvent{{0, 1}, {2, 0}},
        input::PadButtonChange{1, PadButton::start, true},
        input::PadAxisChange{2, PadAxis::right_y, -1},
        input::PadConnection{3, true, "P"},
        input::FocusChange{true},
        input::ViewResize{{2, 1}},
        Command{"c", std::string(1, '\0')},
        input::LoadProgress{3},
        input::FullScreenChange{true},
        input::VsyncChange{false},
        input::SafeInsets{{1, 0}, {0, 2}},
        input::MouseMotion{{2, -1}},
        input::Stall{0.5f, 0.25f},
        input::KeySymbol{Key::q, U'a'},
        input::NodeEdit{258, "z", 2.0f},
        input::TuningChange{"{}"},
        input::AssetReload{"f"},
    };
}

std::string encoded(const Events& events) {
    std::string bytes = "stale";
    input::encode_events(events, bytes);
    return bytes;
}

Events decoded(std::string_view bytes) {
    Events events(1);
    input::decode_events(bytes, events);
    return events;
}

void do_something(InputDriver& input, Rng& rng) {
    const Vec2 place{rng.integer(0, 3), rng.integer(0, 1)};
    const int which = rng.integer(0, 2);
    const auto key = which == 0 ? Key::left_shift : Key::d;
    switch (rng.integer(0, 13)) {
    case 0:
        return input.pointer_down(place, which);
    case 1:
        return input.pointer_move(place, which);
    case 2:
        return input.pointer_up(place, which);
    case 3:
        return input.pointer_cancel(which);
    case 4:
        return input.press(key);
    case 5:
        return input.release(key);
    case 6:
        return input.press(PadButton::south, which);
    case 7:
        return input.move_stick(PadStick::left, place / 3, which);
    case 8:
        return input.disconnect_pad(which);
    case 9:
        return input.lose_focus();
    case 10:
        return input.gain_focus();
    case 11:
        return input.press(MouseButton::right);
    case 12:
        return input.scroll(place);
    default:
        input.command_sender().post("chat", "hello");
    }
}

}  // namespace

TEST(Encoding, TheBytesAreFrozen) {
    const std::vector<unsigned char> expected{
        1,                                                                              // version
        0,  2,  0xAC, 2,    2,    0,    0,    0x80, 0x3F, 0, 0,   0, 0xC0,              // pointer
        1,  9,  0xE0, 1,    'a',                                                        // key
        2,  2,  'h',  'i',                                                              // text
        3,  2,  'n',  'i',  1,    1,                                                    // composition
        4,  0,  0,    0,    0,    0,    0,    0x80, 0x3F,                               // wheel
        0,  0,  0,    0x40, 0,    0,    0,    0,                                        //
        5,  1,  6,    1,                                                                // pad button
        6,  2,  3,    0,    0,    0x80, 0xBF,                                           // pad axis
        7,  3,  1,    1,    'P',                                                        // pad connection
        8,  1,                                                                          // focus
        9,  0,  0,    0,    0x40, 0,    0,    0x80, 0x3F,                               // view size
        10, 1,  'c',  1,    0,                                                          // command
        11, 3,                                                                          // assets preloaded
        12, 1,                                                                          // full screen
        13, 0,                                                                          // vsync
        14, 0,  0,    0x80, 0x3F, 0,    0,    0,    0,                                  // safe area
        0,  0,  0,    0,    0,    0,    0,    0x40,                                     //
        15, 0,  0,    0,    0x40, 0,    0,    0x80, 0xBF,                               // mouse motion
        16, 0,  0,    0,    0x3F, 0,    0,    0x80, 0x3E,                               // stall
        17, 20, 'a',                                                                    // key symbol
        18, 2,  1,    0,    0,    0,    0,    0,    0,    1, 'z', 3, 0,    0, 0, 0x40,  // edit
        19, 2,  '{',  '}',                                                              // tuning
        20, 1,  'f',                                                                    // reload
    };
    const std::string bytes(expected.begin(), expected.end());
    ASSERT_EQ(one_event_of_each_kind().size(), std::variant_size_v<input::Event>);
    EXPECT_EQ(encoded(one_event_of_each_kind()), bytes);
    EXPECT_EQ(decoded(bytes), one_event_of_each_kind());
    EXPECT_EQ(encoded({}), "");
    EXPECT_EQ(decoded(""), Events{});
}

TEST(Encoding, DamageIsAnErrorWithItsPlace) {
    EXPECT_TRUE(throws([] { decoded("\2"); }, "its version is 2"));
    EXPECT_TRUE(throws([] { decoded("\1\x08\1\x7F"); }, "byte 3 of the tick's input: 127 is no kind"));
    EXPECT_TRUE(throws([] { decoded("\1\2\xFF\xFF\xFF\x7F"); }, "cut short"));
    EXPECT_TRUE(throws([] { decoded("\1\2\xFF\xFF\xFF\xFF\xFF\1"); }, "too large"));
    EXPECT_TRUE(throws([] { decoded("\1\5\x09\1\1"); }, "the pad is 9"));
}

TEST(Encoding, WhateverDecodesCanBePlayed) {
    const std::string good = encoded(one_event_of_each_kind());
    int refused = 0;
    for (std::size_t index = 0; index < good.size(); ++index) {
        for (const char byte : {'\0', '\x10', '\x7F', '\xFF'}) {
            std::string bytes = good;
            bytes[index] = byte;
            Events events;
            if (throws([&] { events = decoded(bytes); }, "of the tick's input")) ++refused;
            detail::OwnInput input;
            EXPECT_NO_THROW(detail::InputAccess::begin_tick(input, events));
        }
    }
    EXPECT_GT(refused, 50);
}

TEST(Encoding, AReplayGivesTheSameEventsAndStateWhateverElseIsQueued) {
    detail::OwnInput live;
    detail::OwnInput replayed;
    for (Input* input : {&live, &replayed}) {
        input->bind("move", {Binding::wasd(), PadStick::left, PadButton::south, MouseButton::right});
    }
    Rng rng{5};
    for (int count = 0; count < 2000; ++count) {
        for (int left = rng.integer(0, 5); left > 0; --left) {
            do_something(live, rng);
        }
        do_something(replayed, rng);
        const Events events = tick(live);
        const auto again = detail::InputAccess::begin_tick(replayed, decoded(encoded(events)));
        ASSERT_EQ(Events(again.begin(), again.end()), events);
        ASSERT_EQ(state_of(replayed, "move"), state_of(live, "move"));
        ASSERT_EQ(replayed.vector("move"), live.vector("move"));
        ASSERT_EQ(replayed.mouse_position(), live.mouse_position());
        ASSERT_EQ(replayed.last_pressed(), live.last_pressed());
        ASSERT_TRUE(std::ranges::equal(replayed.pointers(), live.pointers()));
    }
}

}  // namespace puck::testing
