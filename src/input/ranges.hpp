#pragma once

// How many there are of each thing, and checks that turn one into an array index. `call` starts the error message.

#include <puck/input/binding.hpp>

#include <cstddef>

namespace puck::input {

inline constexpr std::size_t key_count = 512;
inline constexpr std::size_t mouse_button_count = 5;
inline constexpr std::size_t pad_button_count = 15;
inline constexpr std::size_t pad_axis_count = 6;

std::size_t index_of(Key key, const char* call);
std::size_t index_of(MouseButton button, const char* call);
std::size_t index_of(PadButton button, const char* call);
std::size_t index_of(PadAxis axis, const char* call);
std::size_t pad_index(int pad, const char* call);
std::size_t player_index(int player, const char* call);
void require_known(PadFamily family, const char* call);

constexpr PadAxis x_axis_of(PadStick stick) {
    return stick == PadStick::left ? PadAxis::left_x : PadAxis::right_x;
}

constexpr PadAxis y_axis_of(PadStick stick) {
    return stick == PadStick::left ? PadAxis::left_y : PadAxis::right_y;
}

constexpr InputDevice device_of(const InputSource& source) {
    const bool is_on_pad = std::holds_alternative<PadButton>(source) || std::holds_alternative<HalfAxis>(source);
    return is_on_pad ? InputDevice::pad : InputDevice::keyboard;
}

constexpr bool is_trigger(PadAxis axis) {
    return axis == PadAxis::left_trigger || axis == PadAxis::right_trigger;
}

}  // namespace puck::input
