// Input's named controls, and their bindings as text.

#include <puck/input/input.hpp>

#include "core/format.hpp"
#include "input/ranges.hpp"
#include "input/state.hpp"
#include "input/words.hpp"

#include <algorithm>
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

std::optional<Binding> Input::binding_on(InputDevice device, std::string_view control, int player) const {
    for (const Binding& binding : state_->controls.get(control, player, "Input::binding_on").bindings) {
        const std::span<const InputSource> sources = detail::BindingAccess::sources(binding);
        if (!sources.empty() && input::device_of(sources[0]) == device) return binding;
    }
    return std::nullopt;
}

void Input::rebind(std::string_view control, const InputSource& source, int player) {
    const input::Control& old = state_->controls.get(control, player, "Input::rebind");
    const auto has = [&](bool has_ways) {
        return old.find_binding(InputDevice::keyboard, has_ways) || old.find_binding(InputDevice::pad, has_ways);
    };
    if (has(true) && !has(false)) fail("Input::rebind: \"{}\" is a stick or an axis, so say which way", control);
    std::vector<Binding> changed = old.bindings;
    if (const std::optional<std::size_t> index = old.find_binding(input::device_of(source), /*has_ways=*/false)) {
        changed[*index] = source;
    } else {
        changed.emplace_back(source);
    }
    bind(control, std::move(changed), player);
}

void Input::rebind(std::string_view control, Direction way, const InputSource& source, int player) {
    const input::Control& old = state_->controls.get(control, player, "Input::rebind");
    const std::string name = name_of(source);  // which refuses one that is out of range
    const std::optional<std::size_t> index = old.find_binding(input::device_of(source), /*has_ways=*/true);
    if (!index) fail("Input::rebind: \"{}\" has no stick or axis on the device of {}", control, name);
    std::vector<Binding> changed = old.bindings;
    const std::span<InputSource> sources = detail::BindingAccess::sources(changed[*index]);
    InputSource& place = sources[input::index_of_way(way, sources.size())];
    std::ranges::replace(sources, source, InputSource{place});
    place = source;
    bind(control, std::move(changed), player);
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

std::optional<int> Input::player_pad(int player) const {
    const int last = state_->last_pads[input::player_index(player, "Input::player_pad")];
    const auto is_own = [&](int pad) { return is_pad_connected(pad) && pad_player(pad) == player; };
    if (is_own(last)) return last;
    for (int pad = 0; pad < pad_slots; ++pad) {
        if (is_own(pad)) return pad;
    }
    return std::nullopt;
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
