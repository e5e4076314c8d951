// The names of keys and buttons that a player is shown.

#include <puck/input/input.hpp>

#include "input/ranges.hpp"
#include "input/state.hpp"
#include "input/words.hpp"

#include <algorithm>
#include <utility>

namespace puck {
namespace {

/// By PadFamily: the buttons up to the shoulders, and then the two triggers.
constexpr std::string_view pad_marks[] = {
    "A,B,X,Y,Back,Home,Start,LS,RS,LB,RB,LT,RT",
    "A,B,X,Y,View,Xbox,Menu,LS,RS,LB,RB,LT,RT",
    "Cross,Circle,Square,Triangle,Share,PS,Options,L3,R3,L1,R1,L2,R2",
    "B,A,Y,X,Minus,Home,Plus,LS,RS,L,R,ZL,ZR",
};

constexpr std::string_view mouse_marks[] = {"Left click", "Middle click", "Right click", "Mouse 4", "Mouse 5"};

constexpr std::pair<Key, std::string_view> key_marks[] = {
    {Key::escape, "Esc"},
    {Key::del, "Delete"},
    {Key::keypad_divide, "Keypad /"},
    {Key::keypad_minus, "Keypad -"},
    {Key::keypad_multiply, "Keypad *"},
    {Key::keypad_plus, "Keypad +"},
    {Key::keypad_period, "Keypad ."},
    {Key::iso_backslash, "\\"},
};

/// For the Latin-1, Greek and Cyrillic alphabets. Other letters stay as they are.
char32_t capital_of(char32_t letter) {
    const auto is_within = [letter](char32_t first, char32_t last) { return letter >= first && letter <= last; };
    const bool is_small = is_within(U'a', U'z') || is_within(0xE0, 0xF6) || is_within(0xF8, 0xFE) ||
                          is_within(0x3B1, 0x3C1) || is_within(0x3C3, 0x3C9) || is_within(0x430, 0x44F);
    return is_small ? letter - 0x20 : letter;
}

std::string utf8_of(char32_t symbol) {
    if (symbol < 0x80) return {static_cast<char>(symbol)};
    const int following = symbol < 0x800 ? 1 : symbol < 0x10000 ? 2 : 3;
    std::string bytes{static_cast<char>(0xFF80u >> following | symbol >> (6 * following))};
    for (int rest = following - 1; rest >= 0; --rest) {
        bytes += static_cast<char>(0x80u | (symbol >> (6 * rest) & 0x3Fu));
    }
    return bytes;
}

std::string mark_of(Key key, const input::KeyLayout& layout) {
    if (layout.symbol(key) > U' ') return utf8_of(capital_of(layout.symbol(key)));
    for (const auto& [marked, mark] : key_marks) {
        if (marked == key) return std::string{mark};
    }
    std::string words = name_of(key);
    std::ranges::replace(words, '_', ' ');
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (index > 0 && words[index - 1] != ' ') continue;
        words[index] = static_cast<char>(capital_of(static_cast<char32_t>(words[index])));
    }
    return words;
}

std::string stick_mark(PadAxis axis) {
    return axis <= PadAxis::left_y ? "Left stick" : "Right stick";
}

std::string mark_of(const InputSource& source, const input::KeyLayout& layout, PadFamily family) {
    if (const auto* key = std::get_if<Key>(&source)) return mark_of(*key, layout);
    if (const auto* click = std::get_if<MouseButton>(&source))
        return std::string{mouse_marks[static_cast<int>(*click)]};
    const std::vector<std::string_view> marks = input::split(pad_marks[static_cast<int>(family)], ',');
    if (const auto* button = std::get_if<PadButton>(&source)) {
        return *button >= PadButton::up ? "D-pad " + name_of(*button) : std::string{marks[static_cast<int>(*button)]};
    }
    const HalfAxis half = std::get<HalfAxis>(source);
    if (input::is_trigger(half.axis))
        return std::string{marks[marks.size() - (half.axis == PadAxis::left_trigger ? 2 : 1)]};
    const bool is_upright = half.axis == PadAxis::left_y || half.axis == PadAxis::right_y;
    return stick_mark(half.axis) + (is_upright      ? (half.negative ? " down" : " up")
                                    : half.negative ? " left"
                                                    : " right");
}

}  // namespace

std::string Input::display_name(const Binding& binding, PadFamily family) const {
    input::require_known(family, "Input::display_name");
    if (binding == Binding::arrows()) return "Arrows";
    if (binding == Binding::dpad()) return "D-pad";
    for (const PadStick stick : {PadStick::left, PadStick::right}) {
        const PadAxis x = input::x_axis_of(stick);
        if (binding == stick || binding == x || binding == input::y_axis_of(stick)) return stick_mark(x);
    }

    std::vector<InputSource> sources = binding.sources();
    if (sources.size() == 4) sources = {sources[3], sources[0], sources[2], sources[1]};
    const auto is_letter = [](const InputSource& source) {
        const auto* key = std::get_if<Key>(&source);
        return key != nullptr && *key >= Key::a && *key <= Key::z;
    };
    const bool is_word = sources.size() == 4 && std::ranges::all_of(sources, is_letter);
    std::string name;
    for (const InputSource& source : sources) {
        if (!name.empty() && !is_word) name += '/';
        name += mark_of(source, state_->devices.layout, family);
    }
    return name;
}

std::string Input::display_name(std::string_view control, int player) const {
    const std::vector<Binding>& all = state_->controls.get(control, player, "Input::display_name").bindings;
    if (all.empty()) return {};
    const std::optional<int> pad = player_pad(player);
    return display_name(binding_on(last_device(player), control, player).value_or(all.front()),
                        pad ? pad_family(*pad) : PadFamily::generic);
}

}  // namespace puck
