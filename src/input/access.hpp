#pragma once

#include <puck/input/input_driver.hpp>

#include "input/event.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace puck::input {
class Controls;
struct Devices;
}  // namespace puck::input

namespace puck::detail {

/// An App's input, which only the engine can make.
struct OwnInput : InputDriver {
    OwnInput() = default;
};

/// Keys, buttons and controls, by numbers that only InputAccess reads.
using ButtonList = std::vector<std::uint32_t>;

/// The loop's side of Input.
struct InputAccess {
    /// Adds an event, with positions in view points, for the next tick. Throws Error for an invalid one.
    static void queue(Input& input, input::Event event);

    /// Starts a tick with the queued events and then the posted commands. Returns what happened, to deliver and to
    /// record; the span lasts until the next tick begins, whatever is queued meanwhile.
    ///
    /// The events are consistent: each up follows a down, what changes nothing is dropped, and a lost focus or pad
    /// comes after the releases and cancels that it causes.
    static std::span<const input::Event> begin_tick(Input& input);
    /// Starts a tick of a replay with the events that begin_tick once returned. What is queued or posted is dropped.
    static std::span<const input::Event> begin_tick(Input& input, std::span<const input::Event> recorded);

    /// A widget has taken one of this tick's events. Input's queries see nothing of it, nor of the rest of its press.
    static void consume(Input& input, const input::Event& event);
    /// The same for the keys, buttons, triggers and fingers that were pressed in this tick and the `ticks - 1` before
    /// it.
    static void consume_recent(Input& input, std::int64_t ticks);
    /// The keys, buttons and controls that are down; or that were down, for the game, when this tick began.
    static ButtonList list_down(Input& input);
    static ButtonList list_was_down(Input& input);
    /// Those of such a list that went up before this tick count as released in this one. The list is left with those
    /// for which that is a change, and take_back_releases() undoes it.
    static void repeat_releases(Input& input, ButtonList& down);
    static void take_back_releases(Input& input, const ButtonList& released);
    /// With what has been consumed.
    static const input::Devices& devices(const Input& input);
    static const input::Controls& controls(const Input& input);

    /// Applies the set_virtual calls so far. Call it after delivering the tick's events and before on_update.
    static void apply_virtual_controls(Input& input);

    /// Before the first tick.
    static void set_prefers_touch(Input& input, bool prefers);

    /// Whether the queue holds a return of the focus.
    static bool is_focus_returning(const Input& input);
    /// What start_text_input asked for, in view points; nothing while text input is off.
    static std::optional<Rect> text_input_area(const Input& input);
    /// Whether text input has been stopped since the call before, even if it is on again.
    static bool take_text_input_stop(Input& input);
    /// What Input::rumble last asked of the pad, if it has since the call before.
    static std::optional<Rumble> take_rumble(Input& input, int pad);
};

}  // namespace puck::detail
