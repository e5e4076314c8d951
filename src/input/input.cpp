// Input's queries of the devices, its text input and its commands.

#include <puck/input/input.hpp>

#include "core/require.hpp"
#include "input/ranges.hpp"
#include "input/state.hpp"

#include <algorithm>
#include <span>

namespace puck {
namespace {

/// One pad, or all of them for any_pad.
std::span<const input::PadState> chosen_pads(const input::Devices& devices, int pad, const char* call) {
    if (pad == any_pad) return devices.pads;
    return std::span{devices.pads}.subspan(input::pad_index(pad, call), 1);
}

input::ButtonState pad_button_state(const input::Devices& devices, PadButton button, int pad, const char* call) {
    input::ButtonState merged;
    for (const input::PadState& state : chosen_pads(devices, pad, call)) {
        const input::ButtonState one = state.buttons[input::index_of(button, call)];
        merged = {.down = merged.down || one.down,
                  .pressed = merged.pressed || one.pressed,
                  .released = merged.released || one.released};
    }
    return merged;
}

Vec2 longer_of(Vec2 a, Vec2 b) {
    return length_squared(b) > length_squared(a) ? b : a;
}

}  // namespace

Input::Input() : state_{std::make_unique<State>()} {}

Input::~Input() {
    state_->mailbox->close();
}

bool Input::is_down(Key key) const {
    return state_->devices.keys[input::index_of(key, "Input::is_down")].down;
}

bool Input::was_pressed(Key key) const {
    return state_->devices.keys[input::index_of(key, "Input::was_pressed")].pressed;
}

bool Input::was_released(Key key) const {
    return state_->devices.keys[input::index_of(key, "Input::was_released")].released;
}

Modifiers Input::modifiers() const {
    return state_->devices.modifiers();
}

bool Input::is_down(MouseButton button) const {
    return state_->devices.mouse_buttons[input::index_of(button, "Input::is_down")].down;
}

bool Input::was_pressed(MouseButton button) const {
    return state_->devices.mouse_buttons[input::index_of(button, "Input::was_pressed")].pressed;
}

bool Input::was_released(MouseButton button) const {
    return state_->devices.mouse_buttons[input::index_of(button, "Input::was_released")].released;
}

Vec2 Input::mouse_position() const {
    return state_->devices.mouse_position.value_or(Vec2{});
}

Vec2 Input::mouse_movement() const {
    return state_->devices.mouse_movement;
}

Vec2 Input::wheel() const {
    return state_->devices.wheel;
}

PointerList Input::pointers() const {
    PointerList list;
    for (const Pointer& pointer : state_->devices.pointers) {
        if (const std::optional<Pointer> seen = state_->devices.unconsumed(pointer)) list.items_[list.size_++] = *seen;
    }
    return list;
}

InputDevice Input::last_device(int player) const {
    return state_->last_devices[input::player_index(player, "Input::last_device")];
}

bool Input::prefers_touch() const {
    return last_device() == InputDevice::touch;
}

bool Input::has_focus() const {
    return state_->devices.focused;
}

bool Input::is_down(PadButton button, int pad) const {
    return pad_button_state(state_->devices, button, pad, "Input::is_down").down;
}

bool Input::was_pressed(PadButton button, int pad) const {
    return pad_button_state(state_->devices, button, pad, "Input::was_pressed").pressed;
}

bool Input::was_released(PadButton button, int pad) const {
    return pad_button_state(state_->devices, button, pad, "Input::was_released").released;
}

float Input::axis(PadAxis axis, int pad) const {
    Vec2 furthest;
    for (const input::PadState& state : chosen_pads(state_->devices, pad, "Input::axis")) {
        furthest = longer_of(furthest, {state.axis(input::index_of(axis, "Input::axis")), 0});
    }
    return input::beyond_dead_zone(furthest, dead_zone()).x;
}

Vec2 Input::vector(PadStick stick, int pad) const {
    const std::size_t x = input::index_of(input::x_axis_of(stick), "Input::vector");
    const std::size_t y = input::index_of(input::y_axis_of(stick), "Input::vector");
    Vec2 furthest;
    for (const input::PadState& state : chosen_pads(state_->devices, pad, "Input::vector")) {
        furthest = longer_of(furthest, {state.axis(x), state.axis(y)});
    }
    return input::beyond_dead_zone(furthest, dead_zone());
}

bool Input::is_pad_connected(int pad) const {
    return std::ranges::any_of(chosen_pads(state_->devices, pad, "Input::is_pad_connected"),
                               &input::PadState::connected);
}

std::string Input::pad_name(int pad) const {
    return state_->devices.pads[input::pad_index(pad, "Input::pad_name")].name;
}

PadFamily Input::pad_family(int pad) const {
    return state_->devices.pads[input::pad_index(pad, "Input::pad_family")].family;
}

void Input::rumble(const Rumble& rumble, int pad) {
    require_within(rumble.low, 0, 1, "Input::rumble: the low motor's strength");
    require_within(rumble.high, 0, 1, "Input::rumble: the high motor's strength");
    require_within(rumble.duration.count(), 0, 60, "Input::rumble: the duration in seconds");
    if (pad == any_pad) {
        state_->rumbles.fill(rumble);
    } else {
        state_->rumbles[input::pad_index(pad, "Input::rumble")] = rumble;
    }
}

std::optional<InputSource> Input::last_pressed() const {
    return state_->devices.last_pressed;
}

std::optional<int> Input::last_pressed_pad() const {
    return state_->devices.last_pressed_pad;
}

void Input::start_text_input(Rect area) {
    require_valid(area, "Input::start_text_input: the area");
    state_->text_input_area = area;
}

void Input::stop_text_input() {
    state_->has_text_input_stopped |= state_->text_input_area.has_value();
    state_->text_input_area.reset();
}

bool Input::is_text_input_active() const {
    return state_->text_input_area.has_value();
}

std::string Input::typed_text() const {
    return state_->devices.typed_text;
}

CommandSender Input::command_sender() const {
    CommandSender sender;
    sender.mailbox_ = state_->mailbox;
    return sender;
}

}  // namespace puck
