#include <puck/input/input_driver.hpp>

#include "input/ranges.hpp"
#include "input/state.hpp"

#include <utility>

namespace puck {
namespace {

input::Event pointer_event(input::PointerPhase phase, Vec2 position, int id, MouseButton button = MouseButton::left) {
    return input::PointerChange{phase, {.id = id, .position = position, .button = button}};
}

}  // namespace

void InputDriver::tap(Vec2 position, int id) {
    state_->enqueue(pointer_event(input::PointerPhase::down, position, id), "InputDriver::tap");
    pointer_up(position, id);
}

void InputDriver::pointer_down(Vec2 position, int id) {
    state_->enqueue(pointer_event(input::PointerPhase::down, position, id), "InputDriver::pointer_down");
}

void InputDriver::pointer_move(Vec2 position, int id) {
    state_->enqueue(pointer_event(input::PointerPhase::move, position, id), "InputDriver::pointer_move");
}

void InputDriver::pointer_up(Vec2 position, int id) {
    state_->enqueue(pointer_event(input::PointerPhase::up, position, id), "InputDriver::pointer_up");
}

void InputDriver::pointer_cancel(int id) {
    state_->enqueue(pointer_event(input::PointerPhase::cancel, {}, id), "InputDriver::pointer_cancel");
}

void InputDriver::press(MouseButton button) {
    const Vec2 position = state_->queued_mouse_position;
    state_->enqueue(pointer_event(input::PointerPhase::down, position, mouse_pointer, button), "InputDriver::press");
}

void InputDriver::release(MouseButton button) {
    const Vec2 position = state_->queued_mouse_position;
    state_->enqueue(pointer_event(input::PointerPhase::up, position, mouse_pointer, button), "InputDriver::release");
}

void InputDriver::tap(MouseButton button) {
    press(button);
    release(button);
}

void InputDriver::scroll(Vec2 notches) {
    state_->enqueue(WheelEvent{notches, state_->queued_mouse_position}, "InputDriver::scroll");
}

void InputDriver::move_mouse_by(Vec2 movement) {
    state_->enqueue(input::MouseMotion{movement}, "InputDriver::move_mouse_by");
}

void InputDriver::press(Key key) {
    state_->enqueue(input::KeyChange{true, {.key = key, .symbol = state_->devices.layout.symbol(key)}},
                    "InputDriver::press");
}

void InputDriver::release(Key key) {
    state_->enqueue(input::KeyChange{false, {.key = key, .symbol = state_->devices.layout.symbol(key)}},
                    "InputDriver::release");
}

void InputDriver::tap(Key key) {
    press(key);
    release(key);
}

void InputDriver::set_key_symbol(Key key, char32_t symbol) {
    state_->enqueue(input::KeySymbol{key, symbol}, "InputDriver::set_key_symbol");
}

void InputDriver::type(std::string text) {
    state_->enqueue(TextEvent{std::move(text)}, "InputDriver::type");
}

void InputDriver::compose(std::string text) {
    const auto end = static_cast<int>(text.size());
    state_->enqueue(input::CompositionEvent{.text = std::move(text), .cursor = end}, "InputDriver::compose");
}

void InputDriver::press(PadButton button, int pad) {
    state_->enqueue(input::PadButtonChange{pad, button, true}, "InputDriver::press");
}

void InputDriver::release(PadButton button, int pad) {
    state_->enqueue(input::PadButtonChange{pad, button, false}, "InputDriver::release");
}

void InputDriver::tap(PadButton button, int pad) {
    press(button, pad);
    release(button, pad);
}

void InputDriver::move_axis(PadAxis axis, float value, int pad) {
    state_->enqueue(input::PadAxisChange{pad, axis, value}, "InputDriver::move_axis");
}

void InputDriver::move_stick(PadStick stick, Vec2 value, int pad) {
    const input::PadAxisChange y{pad, input::y_axis_of(stick), value.y};
    input::require_valid(y, "InputDriver::move_stick");  // first, so that a wrong call queues neither axis
    state_->enqueue(input::PadAxisChange{pad, input::x_axis_of(stick), value.x}, "InputDriver::move_stick");
    state_->enqueue(y, "InputDriver::move_stick");
}

void InputDriver::connect_pad(int pad, std::string name, PadFamily family) {
    state_->enqueue(input::PadConnection{pad, true, std::move(name), family}, "InputDriver::connect_pad");
}

void InputDriver::disconnect_pad(int pad) {
    state_->enqueue(input::PadConnection{.pad = pad, .connected = false}, "InputDriver::disconnect_pad");
}

void InputDriver::lose_focus() {
    state_->enqueue(input::FocusChange{false}, "InputDriver::lose_focus");
}

void InputDriver::gain_focus() {
    state_->enqueue(input::FocusChange{true}, "InputDriver::gain_focus");
}

void InputDriver::cover_edges(Vec2 left_and_bottom, Vec2 right_and_top) {
    state_->enqueue(input::SafeInsets{left_and_bottom, right_and_top}, "InputDriver::cover_edges");
}

}  // namespace puck
