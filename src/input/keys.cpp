#include <puck/input/keys.hpp>

#include "core/format.hpp"
#include "input/ranges.hpp"
#include "input/words.hpp"

#include <array>

namespace puck {
namespace {

/// The names of keys whose numbers follow each other.
struct KeyRun {
    Key first;
    std::string_view names;
};

constexpr std::array key_runs{
    KeyRun{Key::unknown, "unknown"},
    KeyRun{Key::a, "a b c d e f g h i j k l m n o p q r s t u v w x y z"},
    KeyRun{Key::digit_1, "digit_1 digit_2 digit_3 digit_4 digit_5 digit_6 digit_7 digit_8 digit_9 digit_0"},
    KeyRun{Key::enter, "enter escape backspace tab space minus equals left_bracket right_bracket backslash"},
    KeyRun{Key::semicolon, "semicolon apostrophe grave comma period slash caps_lock"},
    KeyRun{Key::f1, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"},
    KeyRun{Key::print_screen, "print_screen scroll_lock pause insert home page_up del end page_down"},
    KeyRun{Key::right, "right left down up"},
    KeyRun{Key::num_lock, "num_lock keypad_divide keypad_multiply keypad_minus keypad_plus keypad_enter"},
    KeyRun{Key::keypad_1, "keypad_1 keypad_2 keypad_3 keypad_4 keypad_5 keypad_6 keypad_7 keypad_8 keypad_9 keypad_0"},
    KeyRun{Key::keypad_period, "keypad_period iso_backslash menu"},
    KeyRun{Key::left_ctrl, "left_ctrl left_shift left_alt left_super right_ctrl right_shift right_alt right_super"},
};

constexpr std::array<std::string_view, input::mouse_button_count> mouse_button_names{"left", "middle", "right", "back",
                                                                                     "forward"};

// clang-format off
constexpr std::array<std::string_view, input::pad_button_count> pad_button_names{
    "south", "east", "west", "north", "back", "guide", "start", "left_stick_click", "right_stick_click",
    "left_shoulder", "right_shoulder", "up", "down", "left", "right"};
// clang-format on

constexpr std::array<std::string_view, input::pad_axis_count> pad_axis_names{
    "left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"};

using KeyNames = std::array<std::string, input::key_count>;

KeyNames make_key_names() {
    KeyNames names;
    for (std::size_t number = 0; number < names.size(); ++number) {
        names[number] = format_text("key_{}", number);
    }
    for (const KeyRun& run : key_runs) {
        auto number = static_cast<std::size_t>(run.first);
        for (const std::string_view name : input::split(run.names, ' ')) {
            names[number++] = name;
        }
    }
    return names;
}

const KeyNames& key_names() {
    static const KeyNames names = make_key_names();
    return names;
}

template <class Enum, class Names>
std::optional<Enum> enumerator_named(const Names& names, std::string_view name) {
    const std::string wanted = input::folded(name);
    for (std::size_t number = 0; number < names.size(); ++number) {
        if (names[number] == wanted) return static_cast<Enum>(number);
    }
    return std::nullopt;
}

}  // namespace

std::string name_of(Key key) {
    return key_names()[input::index_of(key, "name_of")];
}

std::string name_of(MouseButton button) {
    return std::string{mouse_button_names[input::index_of(button, "name_of")]};
}

std::string name_of(PadButton button) {
    return std::string{pad_button_names[input::index_of(button, "name_of")]};
}

std::string name_of(PadAxis axis) {
    return std::string{pad_axis_names[input::index_of(axis, "name_of")]};
}

std::optional<Key> key_named(std::string_view name) {
    if (const std::optional<Key> key = enumerator_named<Key>(key_names(), name)) return key;

    // A saved number still works after a later version has given that key a name.
    const std::string wanted = input::folded(name);
    if (!wanted.starts_with("key_")) return std::nullopt;
    for (std::size_t number = 0; number < input::key_count; ++number) {
        if (wanted == format_text("key_{}", number)) return static_cast<Key>(number);
    }
    return std::nullopt;
}

std::optional<MouseButton> mouse_button_named(std::string_view name) {
    return enumerator_named<MouseButton>(mouse_button_names, name);
}

std::optional<PadButton> pad_button_named(std::string_view name) {
    return enumerator_named<PadButton>(pad_button_names, name);
}

std::optional<PadAxis> pad_axis_named(std::string_view name) {
    return enumerator_named<PadAxis>(pad_axis_names, name);
}

}  // namespace puck
