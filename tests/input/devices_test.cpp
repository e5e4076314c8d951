#include "ticking_input.hpp"

#include <cmath>
#include <thread>

namespace puck::testing {

TEST(Devices, APressAndItsReleaseEachReachOneTick) {
    detail::OwnInput input;
    input.press(Key::a);
    EXPECT_EQ(state_of(input, Key::a), "up");
    tick(input);
    EXPECT_EQ(state_of(input, Key::a), "down pressed");
    tick(input);
    EXPECT_EQ(state_of(input, Key::a), "down");
    input.release(Key::a);
    tick(input);
    EXPECT_EQ(state_of(input, Key::a), "up released");
    tick(input);
    EXPECT_EQ(state_of(input, Key::a), "up");
}

TEST(Devices, ATapInsideOneFrameIsSeenOnceHoweverManyTicksTheFrameHas) {
    for (const int ticks_in_frame : {0, 1, 3}) {
        detail::OwnInput input;
        input.bind("fire", {Key::space});
        input.tap(Key::space);
        input.tap({500, 160});
        input.tap(PadButton::south);
        const int ticks_in_next_frame = 1;
        for (int count = 0; count < ticks_in_frame + ticks_in_next_frame; ++count) {
            tick(input);
            const std::string expected = count == 0 ? "up pressed released" : "up";
            EXPECT_EQ(state_of(input, Key::space), expected);
            EXPECT_EQ(state_of(input, MouseButton::left), expected);
            EXPECT_EQ(state_of(input, PadButton::south), expected);
            EXPECT_EQ(state_of(input, "fire"), expected);
        }
    }
}

TEST(Devices, ARepeatIsAnEventButNoPress) {
    detail::OwnInput input;
    input.press(Key::left_shift);
    input.press(Key::b);
    tick(input);
    input.press(Key::b);
    const KeyEvent repeat{.key = Key::b, .repeat = true, .modifiers = {.shift = true}, .symbol = U'b'};
    EXPECT_EQ(tick(input), (Events{input::KeyChange{true, repeat}}));
    EXPECT_EQ(state_of(input, Key::b), "down");
    EXPECT_FALSE(input.last_pressed());
}

TEST(Devices, EventsThatChangeNothingAreDropped) {
    detail::OwnInput input;
    input.release(Key::a);
    input.pointer_up({1, 1});
    input.pointer_move({1, 1}, 3);
    input.pointer_cancel();
    input.release(PadButton::north, 2);
    input.disconnect_pad(1);
    input.gain_focus();
    input.type("");
    detail::InputAccess::queue(input, input::KeyChange{true, {.key = Key::a, .repeat = true}});
    EXPECT_TRUE(tick(input).empty());
}

TEST(Devices, PointersAreTrackedApart) {
    detail::OwnInput input;
    input.pointer_down({10, 10}, 7);
    input.pointer_move({5, 5});
    input.press(MouseButton::right);
    tick(input);
    input.pointer_move({12, 10}, 7);
    input.pointer_move({15, 14}, 7);
    const Pointer finger{.id = 7, .position = {15, 14}, .movement = {3, 4}, .kind = PointerKind::touch, .held = true};
    EXPECT_EQ(std::get<input::PointerChange>(tick(input).back()).pointer, finger);
    ASSERT_EQ(input.pointers().size(), 2);
    EXPECT_EQ(input.pointers()[0].movement, Vec2(5, 4));
    EXPECT_EQ(input.pointers()[1], (Pointer{.position = {5, 5}, .button = MouseButton::right, .held = true}));
    EXPECT_FALSE(input.is_down(MouseButton::left));

    input.pointer_up({15, 14}, 7);
    input.tap(MouseButton::left);
    tick(input);
    ASSERT_EQ(input.pointers().size(), 1);  // the right button is still held
    EXPECT_TRUE(throws([&] { input.pointers()[1]; }, "the index is 1"));
}

TEST(Devices, TooManyFingersLeaveRoomForTheMouse) {
    detail::OwnInput input;
    for (int id = 1; id < 40; ++id) {
        input.pointer_down({id, 0}, id);
    }
    input.pointer_down({});
    tick(input);
    ASSERT_EQ(input.pointers().size(), PointerList::capacity);
    EXPECT_EQ(input.pointers()[PointerList::capacity - 1].id, mouse_pointer);
}

TEST(Devices, LosingFocusLetsGoOfEverything) {
    detail::OwnInput input;
    input.press(Key::w);
    input.pointer_down({3, 4});
    input.pointer_down({8, 9}, 1);
    input.press(PadButton::east);
    input.move_axis(PadAxis::left_x, 1);
    tick(input);
    input.lose_focus();
    const Events events = tick(input);
    ASSERT_EQ(events.size(), 6);
    EXPECT_EQ(events[1], (input::Event{input::PointerChange{input::PointerPhase::cancel, {.position = {3, 4}}}}));
    EXPECT_EQ(events.back(), input::Event{input::FocusChange{false}});
    EXPECT_EQ(state_of(input, Key::w), "up released");
    EXPECT_EQ(state_of(input, MouseButton::left), "up released");
    EXPECT_EQ(state_of(input, PadButton::east), "up released");
    EXPECT_EQ(input.axis(PadAxis::left_x), 0);
    EXPECT_TRUE(input.pointers().empty());
    EXPECT_FALSE(input.has_focus());
}

TEST(Devices, UnpluggingAPadReleasesOnlyItsOwn) {
    detail::OwnInput input;
    input.connect_pad(2, "Arcade stick");
    input.press(PadButton::south, 2);
    input.press(PadButton::south, 0);
    tick(input);
    EXPECT_EQ(input.pad_name(2), "Arcade stick");
    EXPECT_TRUE(input.is_pad_connected(0));
    input.disconnect_pad(2);
    tick(input);
    EXPECT_EQ(state_of(input, PadButton::south, 2), "up released");
    EXPECT_EQ(state_of(input, PadButton::south, 0), "down");
    EXPECT_FALSE(input.is_pad_connected(2));
}

TEST(Devices, WheelAndTextLastOneTick) {
    detail::OwnInput input;
    input.scroll({0, 1});
    input.scroll({0.5, 2});
    input.compose("ni");
    input.type("你");
    input.type("好");
    EXPECT_EQ(tick(input).size(), 5);
    EXPECT_EQ(input.wheel(), Vec2(0.5, 3));
    EXPECT_EQ(input.typed_text(), "你好");
    tick(input);
    EXPECT_EQ(input.wheel(), Vec2{});
    EXPECT_EQ(input.typed_text(), "");
}

TEST(Devices, TheLoopSeesWhereTextIsWanted) {
    detail::OwnInput input;
    const Rect field{{1, 2}, {30, 12}};
    input.start_text_input(field);
    EXPECT_EQ(detail::InputAccess::text_input_area(input), field);
    input.stop_text_input();
    EXPECT_FALSE(input.is_text_input_active());
}

TEST(Devices, WrongCallsAreRefusedAndQueueNothing) {
    detail::OwnInput input;
    EXPECT_TRUE(throws([&] { input.tap({NAN, 0}); }, "InputDriver::tap: the position"));
    EXPECT_TRUE(throws([&] { input.pointer_down({}, -1); }, "pointer id"));
    EXPECT_TRUE(throws([&] { input.press(static_cast<Key>(512)); }, "the key is 512"));
    EXPECT_TRUE(throws([&] { input.press(PadButton::south, any_pad); }, "the pad is -1"));
    EXPECT_TRUE(throws([&] { input.is_down(PadButton::south, pad_slots); }, "the pad is 8"));
    EXPECT_TRUE(throws([&] { input.move_axis(PadAxis::left_trigger, -0.5f); }, "from 0 to 1"));
    EXPECT_TRUE(throws([&] { input.move_stick(PadStick::left, {1, 2}); }, "left_y is 2"));
    EXPECT_TRUE(throws([&] { input.command_sender().post(""); }, "name is empty"));
    EXPECT_TRUE(tick(input).empty());
}

TEST(Commands, ArriveOnceAndInEachThreadsOrder) {
    detail::OwnInput input;
    constexpr int count = 500;
    const auto send = [sender = input.command_sender()](const std::string& name) {
        for (int number = 0; number < count; ++number) {
            sender.post(name, std::to_string(number));
        }
    };
    std::thread first{send, "0"};
    std::thread second{send, "1"};
    std::array<int, 2> received{};
    while (received[0] + received[1] < 2 * count) {
        for (const input::Event& event : tick(input)) {
            const auto& command = std::get<Command>(event);
            EXPECT_EQ(std::stoi(command.payload), received.at(std::stoi(command.name))++);
        }
    }
    first.join();
    second.join();
}

TEST(Commands, ASenderOutlivesItsGame) {
    CommandSender sender;
    EXPECT_FALSE(sender.post("early"));
    {
        const detail::OwnInput input;
        sender = input.command_sender();
        EXPECT_TRUE(sender.post("in time"));
    }
    EXPECT_FALSE(sender.post("late"));
}

}  // namespace puck::testing
