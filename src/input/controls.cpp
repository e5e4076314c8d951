#include "input/controls.hpp"

#include "core/format.hpp"
#include "core/require.hpp"
#include "input/words.hpp"

#include <algorithm>
#include <utility>

namespace puck::input {
namespace {

// The gap keeps a stick that trembles at the threshold from pressing again and again.
constexpr float press_threshold = 0.5f;
constexpr float release_threshold = 0.4f;

bool counts_as_down(const Control& control) {
    return length(control.value) >= (control.button.down ? release_threshold : press_threshold);
}

Vec2 raw_binding_value(const Binding& binding, const Devices& devices, PadSet pads) {
    const std::span<const InputSource> sources = detail::BindingAccess::sources(binding);
    const auto strength = [&](std::size_t index) { return devices.strength(sources[index], pads); };
    if (sources.empty()) return {};  // moved from
    if (sources.size() == 1) return {strength(0), 0};
    if (sources.size() == 2) return {strength(1) - strength(0), 0};
    return {strength(1) - strength(0), strength(3) - strength(2)};
}

void require_dead_zone(float radius) {
    require_within(radius, 0, 0.95, "Input::set_dead_zone: the radius");
}

}  // namespace

bool Control::uses(const InputSource& source) const {
    return std::ranges::any_of(bindings, [&](const Binding& binding) {
        return std::ranges::count(detail::BindingAccess::sources(binding), source) > 0;
    });
}

std::optional<std::size_t> Control::find_binding(InputDevice device, bool has_ways) const {
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        const std::span<const InputSource> sources = detail::BindingAccess::sources(bindings[index]);
        if (!sources.empty() && device_of(sources[0]) == device && (sources.size() > 1) == has_ways) return index;
    }
    return std::nullopt;
}

const Control* Controls::find(std::string_view name, int player, const char* call) const {
    player_index(player, call);
    for (const Control& control : controls_) {
        if (control.player == player && control.name == name) return &control;
    }
    return nullptr;
}

const Control& Controls::get(std::string_view name, int player, const char* call) const {
    if (const Control* control = find(name, player, call)) return *control;
    std::string known;
    for (const Control& control : controls_) {
        if (control.player == player) known += format_text("{}\"{}\"", known.empty() ? "" : ", ", control.name);
    }
    fail("{}: player {} has no control \"{}\"; bind it first (bound so far: {})", call, player, name,
         known.empty() ? "none" : known);
}

std::size_t Controls::find_or_add(std::string_view name, int player, const char* call) {
    if (const Control* control = find(name, player, call)) return static_cast<std::size_t>(control - controls_.data());
    if (name.empty() || trimmed(name) != name || name.find_first_of("=\r\n") != std::string_view::npos) {
        fail("{}: \"{}\" cannot name a control; a name is one line, without '=' or spaces at its ends", call, name);
    }
    controls_.push_back({.name = std::string{name}, .player = player});
    refresh();
    return controls_.size() - 1;
}

void Controls::bind(std::string_view name, int player, std::vector<Binding> bindings) {
    const std::size_t index = find_or_add(name, player, "Input::bind");
    controls_[index].bindings = std::move(bindings);
    refresh();
}

void Controls::set_virtual(std::string_view name, int player, Vec2 value) {
    require_finite(value, "Input::set_virtual: the value");
    pending_virtual_values_.push_back({find_or_add(name, player, "Input::set_virtual"), limited(value, 1)});
}

void Controls::set_dead_zone(float radius) {
    require_dead_zone(radius);
    dead_zone_ = radius;
    refresh();
}

void Controls::set_dead_zone(std::string_view name, int player, float radius) {
    require_dead_zone(radius);
    const Control& control = get(name, player, "Input::set_dead_zone");
    controls_[&control - controls_.data()].dead_zone = radius;
    refresh();
}

int Controls::pad_player(std::size_t pad) const {
    if (assigned_players_[pad]) return *assigned_players_[pad];
    const int namesake = static_cast<int>(pad);
    return std::ranges::count(controls_, namesake, &Control::player) > 0 ? namesake : 0;
}

void Controls::assign_pad(std::size_t pad, int player) {
    assigned_players_[pad] = player;
    refresh();
}

void Controls::begin_tick() {
    for (Control& control : controls_) {
        control.button.begin_tick();
        control.button.set(counts_as_down(control));
    }
    apply_virtual_values();
}

void Controls::update() {
    for (Control& control : controls_) {
        control.value = value_of(control);
        control.button.set(counts_as_down(control));
    }
}

void Controls::reconsider() {
    for (Control& control : controls_) {
        const auto is_pressed = [&](const Binding& binding) {
            return std::ranges::any_of(detail::BindingAccess::sources(binding), [&](const InputSource& source) {
                return devices_.was_pressed(source, pads_by_player_[control.player]);
            });
        };
        const Vec2 before = std::exchange(control.value, value_of(control));
        const bool was_tapped = control.button.pressed && control.button.released;
        if (control.value == before && !was_tapped) continue;
        ButtonState& button = control.button;
        if (std::ranges::none_of(control.bindings, is_pressed)) {
            button = {.down = button.was_down, .held = button.was_down, .was_down = button.was_down};
        }
        button.set(counts_as_down(control));
    }
}

void Controls::apply_virtual_values() {
    for (const VirtualValue& change : pending_virtual_values_) {
        controls_[change.control].virtual_value = change.value;
        update();
    }
    pending_virtual_values_.clear();
}

Vec2 Controls::value_of(const Control& control) const {
    Vec2 sum = control.virtual_value;
    for (const Binding& binding : control.bindings) {
        // Buttons give 0 or 1, which no dead zone changes.
        const Vec2 raw = raw_binding_value(binding, devices_, pads_by_player_[control.player]);
        sum += beyond_dead_zone(raw, control.dead_zone.value_or(dead_zone_));
    }
    return limited(sum, 1);
}

void Controls::refresh() {
    pads_by_player_.fill({});
    for (std::size_t pad = 0; pad < pad_slots; ++pad) {
        pads_by_player_[pad_player(pad)].set(pad);
    }
    for (Control& control : controls_) {
        control.value = value_of(control);
        if (counts_as_down(control)) control.button.down = control.button.held = true;
    }
}

}  // namespace puck::input
