// Input's named controls, and their bindings as text.

#include <puck/input/input.hpp>

#include "core/format.hpp"
#include "input/ranges.hpp"
#include "input/state.hpp"
#include "input/words.hpp"

#include <utility>

namespace puck {
namespace {

std::string player_heading(int player) {
    return format_text("[player {}]", player);
}

int parse_player_heading(std::string_view line, int line_number) {
    for (int player = 0; player < player_slots; ++player) {
        if (input::folded(line) == player_heading(player)) return player;
    }
    fail("Input::set_bindings_text: line {}: \"{}\" is neither \"control = bindings\" nor \"[player 0]\" to \"{}\"",
         line_number, line, player_heading(player_slots - 1));
}

input::Control parse_control_line(std::string_view line, int line_number, int player) {
    const std::vector<std::string_view> sides = input::split(line, '=');
    if (sides.size() != 2 || sides[0].empty() || sides[0].find('\r') != std::string_view::npos) {
        fail("Input::set_bindings_text: line {}: \"{}\" is not \"control = bindings\"", line_number, line);
    }
    input::Control control{.name = std::string{sides[0]}, .player = player};
    for (const std::string_view name : input::split(sides[1], ',')) {
        if (name.empty()) continue;
        std::optional<Binding> binding = binding_named(name);
        if (!binding) fail("Input::set_bindings_text: line {}: \"{}\" names no key, button or axis", line_number, name);
        control.bindings.push_back(std::move(*binding));
    }
    return control;
}

}  // namespace

void Input::bind(std::string_view control, std::vector<Binding> bindings, int player) {
    state_->controls.bind(control, player, std::move(bindings));
}

std::vector<Binding> Input::bindings(std::string_view control, int player) const {
    return state_->controls.get(control, player, "Input::bindings").bindings;
}

bool Input::has_control(std::string_view control, int player) const {
    return state_->controls.find(control, player, "Input::has_control") != nullptr;
}

std::vector<std::string> Input::controls(int player) const {
    input::player_index(player, "Input::controls");
    std::vector<std::string> names;
    for (const input::Control& control : state_->controls.all()) {
        if (control.player == player) names.push_back(control.name);
    }
    return names;
}

float Input::dead_zone() const {
    return state_->controls.dead_zone();
}

void Input::set_dead_zone(float radius) {
    state_->controls.set_dead_zone(radius);
}

void Input::set_dead_zone(std::string_view control, float radius, int player) {
    state_->controls.set_dead_zone(control, player, radius);
}

bool Input::is_down(std::string_view control, int player) const {
    return state_->controls.get(control, player, "Input::is_down").button.down;
}

bool Input::was_pressed(std::string_view control, int player) const {
    return state_->controls.get(control, player, "Input::was_pressed").button.pressed;
}

bool Input::was_released(std::string_view control, int player) const {
    return state_->controls.get(control, player, "Input::was_released").button.released;
}

float Input::axis(std::string_view control, int player) const {
    return state_->controls.get(control, player, "Input::axis").value.x;
}

Vec2 Input::vector(std::string_view control, int player) const {
    return state_->controls.get(control, player, "Input::vector").value;
}

int Input::pad_player(int pad) const {
    return state_->controls.pad_player(input::pad_index(pad, "Input::pad_player"));
}

void Input::assign_pad(int pad, int player) {
    input::player_index(player, "Input::assign_pad");
    state_->controls.assign_pad(input::pad_index(pad, "Input::assign_pad"), player);
}

void Input::set_virtual(std::string_view control, float value, int player) {
    set_virtual(control, Vec2{value, 0}, player);
}

void Input::set_virtual(std::string_view control, Vec2 value, int player) {
    state_->controls.set_virtual(control, player, value);
}

std::string Input::bindings_text() const {
    std::string text;
    for (int player = 0; player < player_slots; ++player) {
        const std::vector<std::string> names = controls(player);
        if (!names.empty()) text += player_heading(player) + '\n';
        for (const std::string& name : names) {
            text += name + " =";
            const char* separator = " ";
            for (const Binding& binding : bindings(name, player)) {
                text += std::exchange(separator, ", ") + name_of(binding);
            }
            text += '\n';
        }
    }
    return text;
}

void Input::set_bindings_text(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());

    std::vector<input::Control> parsed;
    int player = 0;
    int line_number = 0;
    for (const std::string_view line : input::split(text, '\n')) {
        ++line_number;
        if (line.find('=') != std::string_view::npos) {
            parsed.push_back(parse_control_line(line, line_number, player));
        } else if (!line.empty()) {
            player = parse_player_heading(line, line_number);
        }
    }
    for (input::Control& control : parsed) {
        bind(control.name, std::move(control.bindings), control.player);
    }
}

}  // namespace puck
