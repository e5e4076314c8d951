// Input's made-up events.

#include <puck/input/input.hpp>

#include "input/ranges.hpp"
#include "input/state.hpp"

#include <utility>

namespace puck {
namespace {

/// A key's character on a US keyboard, for letters and digits.
char32_t us_symbol(Key key) {
    const auto offset_from = [key](Key first) { return static_cast<char32_t>(key) - static_cast<char32_t>(first); };
    if (key >= Key::a && key <= Key::z) return U'a' + offset_from(Key::a);
    if (key >= Key::digit_1 && key <= Key::digit_9) return U'1' + offset_from(Key::digit_1);
    if (key == Key::digit_0) return U'0';
    return key == Key::space ? U' ' : 0;
}

input::Event pointer_event(input::PointerPhase phase, Vec2 position, int id, MouseButton button = MouseButton::left) {
    return input::PointerChange{phase, {.id = id, .position = position, .button = button}};
}

}  // namespace

void Input::tap(Vec2 position, int id) {
    state_->enqueue(pointer_event(input::PointerPhase::down, position, id), "Input::tap");
    pointer_up(position, id);
}

void Input::pointer_down(Vec2 position, int id) {
    state_->enqueue(pointer_event(input::PointerPhase::down, position, id), "Input::pointer_down");
}

void Input::pointer_move(Vec2 position, int id) {
    state_->enqueue(pointer_event(input::PointerPhase::move, position, id), "Input::pointer_move");
}

void Input::pointer_up(Vec2 position, int id) {
    state_->enqueue(pointer_event(input::PointerPhase::up, position, id), "Input::pointer_up");
}

void Input::pointer_cancel(int id) {
    state_->enqueue(pointer_event(input::PointerPhase::cancel, {}, id), "Input::pointer_cancel");
}

void Input::press(MouseButton button) {
    const Vec2 position = state_->queued_mouse_position;
    state_->enqueue(pointer_event(input::PointerPhase::down, position, mouse_pointer, button), "Input::press");
}

void Input::release(MouseButton button) {
    const Vec2 position = state_->queued_mouse_position;
    state_->enqueue(pointer_event(input::PointerPhase::up, position, mouse_pointer, button), "Input::release");
}

void Input::tap(MouseButton button) {
    press(button);
    release(button);
}

void Input::scroll(Vec2 notches) {
    state_->enqueue(WheelEvent{notches, state_->queued_mouse_position}, "Input::scroll");
}

void Input::press(Key key) {
    state_->enqueue(input::KeyChange{true, {.key = key, .symbol = us_symbol(key)}}, "Input::press");
}

void Input::release(Key key) {
    state_->enqueue(input::KeyChange{false, {.key = key, .symbol = us_symbol(key)}}, "Input::release");
}

void Input::tap(Key key) {
    press(key);
    release(key);
}

void Input::type(std::string text) {
    state_->enqueue(TextEvent{std::move(text)}, "Input::type");
}

void Input::compose(std::string text) {
    const auto end = static_cast<int>(text.size());
    state_->enqueue(CompositionEvent{.text = std::move(text), .cursor = end}, "Input::compose");
}

void Input::press(PadButton button, int pad) {
    state_->enqueue(input::PadButtonChange{pad, button, true}, "Input::press");
}

void Input::release(PadButton button, int pad) {
    state_->enqueue(input::PadButtonChange{pad, button, false}, "Input::release");
}

void Input::tap(PadButton button, int pad) {
    press(button, pad);
    release(button, pad);
}

void Input::move_axis(PadAxis axis, float value, int pad) {
    state_->enqueue(input::PadAxisChange{pad, axis, value}, "Input::move_axis");
}

void Input::move_stick(PadStick stick, Vec2 value, int pad) {
    const input::PadAxisChange y{pad, input::y_axis_of(stick), value.y};
    input::require_valid(y, "Input::move_stick");  // first, so that a wrong call queues neither axis
    state_->enqueue(input::PadAxisChange{pad, input::x_axis_of(stick), value.x}, "Input::move_stick");
    state_->enqueue(y, "Input::move_stick");
}

void Input::connect_pad(int pad, std::string name) {
    state_->enqueue(input::PadConnection{pad, true, std::move(name)}, "Input::connect_pad");
}

void Input::disconnect_pad(int pad) {
    state_->enqueue(input::PadConnection{.pad = pad, .connected = false}, "Input::disconnect_pad");
}

void Input::lose_focus() {
    state_->enqueue(input::FocusChange{false}, "Input::lose_focus");
}

void Input::gain_focus() {
    state_->enqueue(input::FocusChange{true}, "Input::gain_focus");
}

}  // namespace puck
