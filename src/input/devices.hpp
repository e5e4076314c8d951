#pragma once

#include <puck/input/binding.hpp>

#include "input/event.hpp"
#include "input/key_layout.hpp"
#include "input/ranges.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace puck::input {

/// Something that is up or down, and what it did in this tick. A press that has been consumed stays `held`, but the
/// game sees nothing of it.
struct ButtonState {
    bool down = false;
    bool pressed = false;
    bool released = false;
    bool held = false;
    /// At the start of this tick.
    bool was_down = false;
    /// The ticks that have begun since it was last pressed.
    std::int64_t age = 0;

    void begin_tick() {
        pressed = released = false;
        was_down = down;
        ++age;
    }

    /// Returns whether that was a change.
    bool set(bool now_held) {
        if (held == now_held) return false;
        if (now_held) age = 0;
        if (now_held || down) (now_held ? pressed : released) = true;
        down = held = now_held;
        return true;
    }

    void consume() {
        down = pressed = false;
        released = was_down;
    }
};

struct PadState {
    bool connected = false;
    std::string name{};
    PadFamily family = PadFamily::generic;
    std::array<ButtonState, pad_button_count> buttons{};
    std::array<float, pad_axis_count> axes{};
    /// By axis, until the push ends. A stick's two go together.
    std::bitset<pad_axis_count> consumed_axes{};
    /// Where those were when they were consumed.
    std::array<float, pad_axis_count> consumed_at{};
    /// By axis, the ticks that have begun since it was last pushed as far as a press.
    std::array<std::int64_t, pad_axis_count> push_ages{};

    /// As the game sees it.
    float axis(std::size_t index) const { return consumed_axes[index] ? 0 : axes[index]; }

    void consume(PadAxis moved);
    /// Ends a consumed push once it goes no further than `rest` its own way, so also when a stick is swung round.
    void end_push(PadAxis moved, float rest);
};

struct Finger {
    int id = 0;
    ButtonState press{};
};

using PadSet = std::bitset<pad_slots>;

/// The keyboard, pointers and pads, as the events so far have left them.
struct Devices {
    Devices() {
        pointers.reserve(PointerList::capacity);
        fingers.reserve(PointerList::capacity);
    }

    void begin_tick();
    /// Applies a valid event and fills in what follows from the state, such as a pointer's movement. Returns false
    /// for one that changes nothing. Applying only the accepted events again gives the same result.
    bool apply(Event& event);
    /// Adds the events that must come before this one: the releases that it causes, or plugging its pad in.
    void add_implied_events(const Event& event, std::vector<Event>& implied) const;

    /// Hides an event of this tick from the game, and the rest of its press.
    void consume(const Event& event);
    /// The same for each key, button, trigger and finger that was pressed in the last so many ticks.
    void consume_recent(std::int64_t ticks);

    Modifiers modifiers() const;
    /// A pointer that is down, as the game sees it; none if its presses have all been consumed.
    std::optional<Pointer> unconsumed(Pointer pointer) const;
    /// Whether the game sees a press of a key or button in this tick.
    bool was_pressed(const InputSource& source, PadSet pad_set) const;
    /// How far a source is pressed, from 0 to 1, before any dead zone; of several pads, the furthest.
    float strength(const InputSource& source, PadSet pad_set) const;

    std::array<ButtonState, key_count> keys{};
    KeyLayout layout;
    std::array<ButtonState, mouse_button_count> mouse_buttons{};
    std::array<PadState, pad_slots> pads{};
    /// Those that are down, oldest first, with this tick's movement.
    std::vector<Pointer> pointers;
    /// Those of them that are not the mouse.
    std::vector<Finger> fingers;
    /// In this tick, whoever took the click.
    bool has_mouse_gone_up = false;
    std::optional<Vec2> mouse_position;
    Vec2 mouse_movement;
    Vec2 wheel;
    std::string typed_text;
    bool focused = true;
    std::optional<InputSource> last_pressed;
    std::optional<int> last_pressed_pad;
};

/// Every key, and every button of the mouse and the pads.
template <class Visit>
void for_each_button(Devices& devices, const Visit& visit) {
    std::ranges::for_each(devices.keys, visit);
    std::ranges::for_each(devices.mouse_buttons, visit);
    for (PadState& pad : devices.pads) {
        std::ranges::for_each(pad.buttons, visit);
    }
}

/// Zero inside `radius`, and from there evenly up to length 1, in the same direction.
Vec2 beyond_dead_zone(Vec2 raw, float radius);

}  // namespace puck::input
