#include "input/devices.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck::input {
namespace {

/// How far an axis must go for a "press a key" prompt to take it: well clear of a worn stick's drift.
constexpr float deliberate_push = 0.6f;

template <class Enum>
constexpr std::size_t slot_of(Enum value) {
    return static_cast<std::size_t>(value);
}

std::optional<MouseButton> first_held_button(const Devices& devices) {
    for (std::size_t button = 0; button < mouse_button_count; ++button) {
        if (devices.mouse_buttons[button].held) return static_cast<MouseButton>(button);
    }
    return std::nullopt;
}

/// Keeps the list of pointers that are down in step with one's completed event.
void track_pointer(std::vector<Pointer>& pointers, const Pointer& pointer) {
    const auto known = std::ranges::find(pointers, pointer.id, &Pointer::id);
    if (known == pointers.end()) {
        if (!pointer.held) return;
        pointers.push_back(pointer);
        pointers.back().movement = {};
    } else if (pointer.held) {
        known->position = pointer.position;
        known->movement += pointer.movement;
    } else {
        pointers.erase(known);
    }
}

bool apply_mouse(Devices& devices, PointerPhase phase, Pointer& pointer) {
    const std::optional<MouseButton> held_before = first_held_button(devices);
    switch (phase) {
    case PointerPhase::down:
    case PointerPhase::up:
        if (!devices.mouse_buttons[slot_of(pointer.button)].set(phase == PointerPhase::down)) return false;
        if (phase == PointerPhase::down) devices.last_pressed = pointer.button;
        if (phase == PointerPhase::up) devices.has_mouse_gone_up = true;
        break;
    case PointerPhase::move:
        if (devices.mouse_position == pointer.position) return false;
        pointer.button = held_before.value_or(MouseButton::left);
        break;
    case PointerPhase::cancel:
        if (!held_before) return false;
        pointer.button = *held_before;
        pointer.position = devices.mouse_position.value_or(Vec2{});
        for (ButtonState& button : devices.mouse_buttons) {
            button.set(false);
        }
        break;
    }
    pointer.kind = PointerKind::mouse;
    pointer.held = first_held_button(devices).has_value();
    pointer.movement = pointer.position - devices.mouse_position.value_or(pointer.position);
    devices.mouse_position = pointer.position;
    devices.mouse_movement += pointer.movement;
    return true;
}

bool apply_finger(const std::vector<Pointer>& pointers, PointerPhase phase, Pointer& pointer) {
    const auto known = std::ranges::find(pointers, pointer.id, &Pointer::id);
    const bool is_down = known != pointers.end();
    if (phase == PointerPhase::down) {
        // One place is kept for the mouse.
        const auto fingers = std::ranges::count(pointers, PointerKind::touch, &Pointer::kind);
        if (is_down || std::cmp_greater_equal(fingers + 1, PointerList::capacity)) return false;
    } else if (!is_down || (phase == PointerPhase::move && known->position == pointer.position)) {
        return false;
    }
    if (phase == PointerPhase::cancel) pointer.position = known->position;
    pointer.kind = PointerKind::touch;
    pointer.button = MouseButton::left;
    pointer.held = phase == PointerPhase::down || phase == PointerPhase::move;
    pointer.movement = is_down ? pointer.position - known->position : Vec2{};
    return true;
}

struct EventApplier {
    Devices& devices;

    bool operator()(PointerChange& change) const {
        Pointer& pointer = change.pointer;
        const bool accepted = pointer.id == mouse_pointer ? apply_mouse(devices, change.phase, pointer)
                                                          : apply_finger(devices.pointers, change.phase, pointer);
        if (!accepted) return false;
        track_pointer(devices.pointers, pointer);
        if (!pointer.held) {
            std::erase_if(devices.fingers, [&](const Finger& finger) { return finger.id == pointer.id; });
        } else if (change.phase == PointerPhase::down && pointer.id != mouse_pointer) {
            devices.fingers.emplace_back(Finger{.id = pointer.id}).press.set(true);
        }
        return true;
    }

    bool operator()(KeyChange& change) const {
        KeyEvent& event = change.event;
        ButtonState& key = devices.keys[slot_of(event.key)];
        // Such as the release or a repeat of a key that went down in another window.
        if (!key.held && (!change.down || event.repeat)) return false;
        event.repeat = !key.set(change.down);
        if (change.down && !event.repeat && event.key != Key::unknown) devices.last_pressed = event.key;

        const Modifiers held = devices.modifiers();
        event.modifiers.shift |= held.shift;
        event.modifiers.ctrl |= held.ctrl;
        event.modifiers.alt |= held.alt;
        event.modifiers.super |= held.super;
        return true;
    }

    bool operator()(const TextEvent& event) const {
        devices.typed_text += event.text;
        return !event.text.empty();
    }

    bool operator()(const WheelEvent& event) const {
        devices.wheel += event.amount;
        return event.amount != Vec2{};
    }

    bool operator()(const MouseMotion& motion) const {
        devices.mouse_movement += motion.movement;
        return motion.movement != Vec2{};
    }

    bool operator()(const PadButtonChange& change) const {
        if (!devices.pads[change.pad].buttons[slot_of(change.button)].set(change.down)) return false;
        if (change.down) note_pad_press(change.pad, change.button);
        return true;
    }

    bool operator()(const PadAxisChange& change) const {
        const float before = std::exchange(devices.pads[change.pad].axes[slot_of(change.axis)], change.value);
        const bool negative = change.value < 0;
        if (std::abs(change.value) >= deliberate_push && (negative ? -before : before) < deliberate_push) {
            devices.pads[change.pad].push_ages[slot_of(change.axis)] = 0;
            note_pad_press(change.pad, HalfAxis{change.axis, negative});
        }
        return before != change.value;
    }

    bool operator()(const PadConnection& change) const {
        PadState& pad = devices.pads[change.pad];
        if (std::exchange(pad.connected, change.connected) == change.connected) return false;
        pad.name = change.connected ? change.name : std::string{};
        pad.family = change.connected ? change.family : PadFamily::generic;
        return true;
    }

    bool operator()(const FocusChange& change) const {
        return std::exchange(devices.focused, change.focused) != change.focused;
    }

    bool operator()(const KeySymbol& key) const { return devices.layout.set(key.key, key.symbol); }
    bool operator()(const CompositionEvent&) const { return true; }
    bool operator()(const ViewResize&) const { return true; }
    bool operator()(const Command&) const { return true; }
    bool operator()(const LoadProgress&) const { return true; }
    bool operator()(const Stall&) const { return true; }
    bool operator()(const FullScreenChange&) const { return true; }
    bool operator()(const VsyncChange&) const { return true; }
    bool operator()(const SafeInsets&) const { return true; }
    bool operator()(const Edit auto&) const { return false; }

    void note_pad_press(int pad, const InputSource& source) const {
        devices.last_pressed = source;
        devices.last_pressed_pad = pad;
    }
};

void add_pad_releases(const PadState& state, int pad, std::vector<Event>& events) {
    for (std::size_t button = 0; button < pad_button_count; ++button) {
        if (!state.buttons[button].held) continue;
        events.emplace_back(PadButtonChange{pad, static_cast<PadButton>(button), false});
    }
    for (std::size_t axis = 0; axis < pad_axis_count; ++axis) {
        if (state.axes[axis] != 0) events.emplace_back(PadAxisChange{pad, static_cast<PadAxis>(axis), 0});
    }
}

void add_all_releases(const Devices& devices, std::vector<Event>& events) {
    for (std::size_t key = 0; key < key_count; ++key) {
        if (devices.keys[key].held) events.emplace_back(KeyChange{false, {.key = static_cast<Key>(key)}});
    }
    for (const Pointer& pointer : devices.pointers) {
        events.emplace_back(PointerChange{PointerPhase::cancel, pointer});
    }
    for (int pad = 0; pad < pad_slots; ++pad) {
        add_pad_releases(devices.pads[pad], pad, events);
    }
}

/// The pad on which an event presses or pushes something.
std::optional<int> pad_in_use(const Event& event) {
    if (const auto* change = std::get_if<PadButtonChange>(&event); change && change->down) return change->pad;
    if (const auto* change = std::get_if<PadAxisChange>(&event); change && change->value != 0) return change->pad;
    return std::nullopt;
}

float strength_on_pad(const PadState& pad, const InputSource& source) {
    if (const auto* button = std::get_if<PadButton>(&source)) return pad.buttons[slot_of(*button)].down ? 1 : 0;
    const HalfAxis half = std::get<HalfAxis>(source);
    const float value = pad.axis(slot_of(half.axis));
    return half.negative ? -value : value;
}

/// A stick's other axis, or a trigger's own.
std::size_t partner_of(PadAxis axis) {
    return is_trigger(axis) ? slot_of(axis) : slot_of(axis) ^ 1;
}

Vec2 tilt_of(const std::array<float, pad_axis_count>& axes, PadAxis axis) {
    return {axes[slot_of(axis)], is_trigger(axis) ? 0 : axes[partner_of(axis)]};
}

}  // namespace

void PadState::consume(PadAxis moved) {
    for (const std::size_t index : {slot_of(moved), partner_of(moved)}) {
        consumed_axes[index] = true;
        consumed_at[index] = axes[index];
    }
}

void PadState::end_push(PadAxis moved, float rest) {
    const Vec2 push = tilt_of(consumed_at, moved);
    if (length(push) > rest && dot(tilt_of(axes, moved), push) > rest * length(push)) return;
    consumed_axes[slot_of(moved)] = consumed_axes[partner_of(moved)] = false;
}

void Devices::begin_tick() {
    for_each_button(*this, [](ButtonState& button) { button.begin_tick(); });
    for (Finger& finger : fingers) {
        finger.press.begin_tick();
    }
    for (PadState& pad : pads) {
        std::ranges::for_each(pad.push_ages, [](std::int64_t& age) { ++age; });
    }
    has_mouse_gone_up = false;
    for (Pointer& pointer : pointers) {
        pointer.movement = {};
    }
    mouse_movement = wheel = {};
    typed_text.clear();
    last_pressed.reset();
    last_pressed_pad.reset();
}

bool Devices::apply(Event& event) {
    return std::visit(EventApplier{*this}, event);
}

void Devices::add_implied_events(const Event& event, std::vector<Event>& implied) const {
    if (const auto* focus = std::get_if<FocusChange>(&event); focus && !focus->focused) {
        add_all_releases(*this, implied);
    } else if (const auto* plug = std::get_if<PadConnection>(&event); plug && !plug->connected) {
        add_pad_releases(pads[plug->pad], plug->pad, implied);
    } else if (const std::optional<int> pad = pad_in_use(event); pad && !pads[*pad].connected) {
        implied.emplace_back(PadConnection{*pad, true, "Gamepad"});
    }
}

void Devices::consume(const Event& event) {
    if (const auto* key = std::get_if<KeyChange>(&event); key && key->down) {
        keys[slot_of(key->event.key)].consume();
    } else if (const auto* button = std::get_if<PadButtonChange>(&event); button && button->down) {
        pads[button->pad].buttons[slot_of(button->button)].consume();
    } else if (const auto* axis = std::get_if<PadAxisChange>(&event)) {
        pads[axis->pad].consume(axis->axis);
    } else if (const auto* press = std::get_if<PointerChange>(&event)) {
        if (press->pointer.id == mouse_pointer) mouse_buttons[slot_of(press->pointer.button)].consume();
        for (Finger& finger : fingers) {
            if (finger.id == press->pointer.id) finger.press.consume();
        }
    } else if (std::holds_alternative<TextEvent>(event)) {
        typed_text.clear();
    } else if (std::holds_alternative<WheelEvent>(event)) {
        wheel = {};
    }
    if (last_pressed && !was_pressed(*last_pressed, PadSet{}.set()) && strength(*last_pressed, PadSet{}.set()) <= 0) {
        last_pressed.reset();
        last_pressed_pad.reset();
    }
}

void Devices::consume_recent(std::int64_t ticks) {
    const auto consume_if_recent = [ticks](ButtonState& button) {
        if (button.down && button.age < ticks) button.consume();
    };
    for_each_button(*this, consume_if_recent);
    std::ranges::for_each(fingers, consume_if_recent, &Finger::press);
    for (PadState& pad : pads) {
        for (const PadAxis trigger : {PadAxis::left_trigger, PadAxis::right_trigger}) {
            if (pad.push_ages[slot_of(trigger)] < ticks) pad.consume(trigger);
        }
    }
}

std::optional<Pointer> Devices::unconsumed(Pointer pointer) const {
    if (pointer.id != mouse_pointer) {
        const bool is_down = std::ranges::find(fingers, pointer.id, &Finger::id)->press.down;
        return is_down ? std::optional{pointer} : std::nullopt;
    }
    if (mouse_buttons[slot_of(pointer.button)].down) return pointer;
    for (std::size_t button = 0; button < mouse_button_count; ++button) {
        pointer.button = static_cast<MouseButton>(button);
        if (mouse_buttons[button].down) return pointer;
    }
    return std::nullopt;
}

bool Devices::was_pressed(const InputSource& source, PadSet pad_set) const {
    if (const auto* key = std::get_if<Key>(&source)) return keys[slot_of(*key)].pressed;
    if (const auto* button = std::get_if<MouseButton>(&source)) return mouse_buttons[slot_of(*button)].pressed;
    const auto* button = std::get_if<PadButton>(&source);
    for (std::size_t pad = 0; button != nullptr && pad < pads.size(); ++pad) {
        if (pad_set[pad] && pads[pad].buttons[slot_of(*button)].pressed) return true;
    }
    return false;
}

Modifiers Devices::modifiers() const {
    const auto either = [this](Key left, Key right) { return keys[slot_of(left)].held || keys[slot_of(right)].held; };
    return {.shift = either(Key::left_shift, Key::right_shift),
            .ctrl = either(Key::left_ctrl, Key::right_ctrl),
            .alt = either(Key::left_alt, Key::right_alt),
            .super = either(Key::left_super, Key::right_super)};
}

float Devices::strength(const InputSource& source, PadSet pad_set) const {
    if (const auto* key = std::get_if<Key>(&source)) return keys[slot_of(*key)].down ? 1 : 0;
    if (const auto* button = std::get_if<MouseButton>(&source)) return mouse_buttons[slot_of(*button)].down ? 1 : 0;
    float furthest = 0;
    for (std::size_t pad = 0; pad < pads.size(); ++pad) {
        if (pads[pad].connected && pad_set[pad]) furthest = std::max(furthest, strength_on_pad(pads[pad], source));
    }
    return furthest;
}

Vec2 beyond_dead_zone(Vec2 raw, float radius) {
    const float reach = length(raw);
    if (reach <= radius) return {};
    return raw / reach * ((std::min(reach, 1.0f) - radius) / (1 - radius));
}

}  // namespace puck::input
