#pragma once

// Replays store the numbers of these enums and saves store their names, so neither ever changes.

#include <optional>
#include <string>
#include <string_view>

namespace puck {

// clang-format off
/// A key by its place on the keyboard, named as on a US one: Key::w is above Key::s on every layout.
/// The numbers are USB HID usage ids. Keys without a name here arrive with their number, which is below 512.
enum class Key {
    unknown = 0,
    a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_1 = 30, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
    enter = 40, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
    semicolon = 51, apostrophe, grave, comma, period, slash, caps_lock,
    f1 = 58, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    print_screen = 70, scroll_lock, pause, insert, home, page_up, del, end, page_down, right, left, down, up,
    num_lock = 83, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
    keypad_1 = 89, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9, keypad_0,
    keypad_period = 99, iso_backslash, menu,
    left_ctrl = 224, left_shift, left_alt, left_super, right_ctrl, right_shift, right_alt, right_super,
};

enum class MouseButton { left, middle, right, back, forward };

/// A gamepad's button by its place: `south` is A on an Xbox pad, B on a Nintendo one and the cross on a PlayStation's.
enum class PadButton {
    south, east, west, north, back, guide, start, left_stick_click, right_stick_click, left_shoulder, right_shoulder,
    up, down, left, right,
};
// clang-format on

/// Sticks run from -1 to 1 with y up, triggers from 0 to 1.
enum class PadAxis { left_x, left_y, right_x, right_y, left_trigger, right_trigger };

enum class PadStick { left, right };

/// Whose marks a pad's buttons bear.
enum class PadFamily { generic, xbox, playstation, nintendo };

/// The mouse counts with the keyboard.
enum class InputDevice { keyboard, pad, touch };

/// Pads are numbered from 0 to pad_slots - 1.
inline constexpr int pad_slots = 8;
/// In place of a slot: whichever pad is pressed, or pushed furthest.
inline constexpr int any_pad = -1;

/// The enumerator's spelling, such as "left_shift"; "key_135" for a key that has only a number.
std::string name_of(Key key);
std::string name_of(MouseButton button);
std::string name_of(PadButton button);
std::string name_of(PadAxis axis);

/// The reverse of name_of, in upper or lower case.
std::optional<Key> key_named(std::string_view name);
std::optional<MouseButton> mouse_button_named(std::string_view name);
std::optional<PadButton> pad_button_named(std::string_view name);
std::optional<PadAxis> pad_axis_named(std::string_view name);

}  // namespace puck
