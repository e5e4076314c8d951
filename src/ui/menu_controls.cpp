#include "ui/menu_controls.hpp"

#include <puck/ui/rebinding.hpp>

#include "input/access.hpp"
#include "input/controls.hpp"

#include <algorithm>
#include <array>

namespace puck::ui {
namespace {

struct MenuControl {
    std::string_view name;
    /// By the place of a source in its binding.
    std::array<MenuAction, 4> actions;
    std::vector<Binding> usual;
};

/// "ui_move" is the first.
const std::array<MenuControl, 5>& menu_controls() {
    using enum MenuAction;
    static const std::array<MenuControl, 5> controls{{
        {"ui_move", {left, right, down, up}, {Binding::arrows(), Binding::dpad(), PadStick::left}},
        {"ui_accept", {accept, accept, accept, accept}, {Key::enter, Key::keypad_enter, Key::space, PadButton::south}},
        {"ui_back", {back, back, back, back}, {Key::escape, PadButton::east}},
        {"ui_tab",
         {previous_tab, next_tab, previous_tab, next_tab},
         {Binding::axis(Key::q, Key::e), Binding::axis(PadButton::left_shoulder, PadButton::right_shoulder)}},
        {"ui_grab", {grab, grab, grab, grab}, {Key::g, PadButton::west}},
    }};
    return controls;
}

/// Calls `visit(source, action)`. A lone button counts as the positive end of an axis.
template <class Visit>
void for_sources(const MenuControl& control, const std::vector<Binding>& bindings, const Visit& visit) {
    for (const Binding& binding : bindings) {
        const std::span<const InputSource> sources = detail::BindingAccess::sources(binding);
        for (std::size_t index = 0; index < sources.size(); ++index) {
            visit(sources[index], control.actions[sources.size() == 1 ? 1 : index]);
        }
    }
}

/// A pad follows its player's control or else player 0's, and the keyboard follows every player's.
template <class Visit>
void for_sources(const Input& input, const MenuControl& control, int pad, const Visit& visit) {
    const input::Controls& controls = detail::InputAccess::controls(input);
    const std::vector<Binding>* shared = &control.usual;
    bool has_own = false;
    for (const input::Control& bound : controls.all()) {
        if (bound.name != control.name) continue;
        if (bound.player == 0) {
            shared = &bound.bindings;
        } else if (pad == any_pad || bound.player == input.pad_player(pad)) {
            for_sources(control, bound.bindings, visit);
            has_own = pad != any_pad;
        }
    }
    if (!has_own) for_sources(control, *shared, visit);
}

}  // namespace

std::optional<MenuAction> action_of(const Input& input, const InputSource& source, int pad) {
    std::optional<MenuAction> found;
    for (const MenuControl& control : menu_controls()) {
        for_sources(input, control, pad, [&](const InputSource& bound, MenuAction action) {
            if (!found && bound == source) found = action;
        });
    }
    return found;
}

std::optional<MenuAction> action_of(const Input& input, const input::Event& event) {
    if (const auto* key = std::get_if<input::KeyChange>(&event); key != nullptr && key->down) {
        return action_of(input, key->event.key, any_pad);
    }
    if (const auto* pad = std::get_if<input::PadButtonChange>(&event); pad != nullptr && pad->down) {
        return action_of(input, pad->button, pad->pad);
    }
    if (const auto* click = std::get_if<input::PointerChange>(&event)) {
        const bool counts = click->phase == input::PointerPhase::down && click->pointer.button != MouseButton::left;
        return counts ? action_of(input, click->pointer.button, any_pad) : std::nullopt;
    }
    const auto* axis = std::get_if<input::PadAxisChange>(&event);
    if (axis == nullptr) return std::nullopt;
    const InputSource half = HalfAxis{axis->axis, axis->value < 0};
    const bool is_push = input.last_pressed() == half && input.last_pressed_pad() == axis->pad;
    return is_push ? action_of(input, half, axis->pad) : std::nullopt;
}

std::optional<MenuAction> usual_action_of(Key key) {
    std::optional<MenuAction> found;
    for (const MenuControl& control : menu_controls()) {
        for_sources(control, control.usual, [&](const InputSource& bound, MenuAction action) {
            if (bound == InputSource{key}) found = action;
        });
    }
    return found;
}

bool is_way_held(const Input& input, Direction direction) {
    bool is_held = false;
    for (int pad = 0; pad < pad_slots; ++pad) {
        const input::PadState& state = detail::InputAccess::devices(input).pads[pad];
        if (!state.connected) continue;
        for_sources(input, menu_controls()[0], pad, [&](const InputSource& source, MenuAction action) {
            const auto* button = std::get_if<PadButton>(&source);
            if (button == nullptr || direction_of(action) != direction) return;
            is_held = is_held || state.buttons[static_cast<std::size_t>(*button)].held;
        });
    }
    return is_held;
}

Vec2 menu_stick(const Input& input) {
    Vec2 furthest;
    for (int pad = 0; pad < pad_slots; ++pad) {
        const input::PadState& state = detail::InputAccess::devices(input).pads[pad];
        if (!state.connected) continue;
        Vec2 tilt;
        for_sources(input, menu_controls()[0], pad, [&](const InputSource& source, MenuAction action) {
            const auto* half = std::get_if<HalfAxis>(&source);
            if (half == nullptr) return;
            const float value = state.axes[static_cast<std::size_t>(half->axis)];
            tilt += unit_vector(*direction_of(action)) * std::max(half->negative ? -value : value, 0.0f);
        });
        if (length_squared(tilt) > length_squared(furthest)) furthest = tilt;
    }
    return input::beyond_dead_zone(furthest, input.dead_zone());
}

void add_menu_controls(Input& input) {
    for (const MenuControl& control : menu_controls()) {
        if (!input.has_control(control.name)) input.bind(control.name, control.usual);
    }
}

}  // namespace puck::ui
