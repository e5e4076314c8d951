#pragma once

// Actions that are made of others, and those that take no time. A negative or endless duration throws Error.

#include <puck/audio/voice.hpp>
#include <puck/scene/action.hpp>

#include <concepts>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace puck::act {

Action wait(Seconds duration);

/// One after another. Time left over from one goes to the next.
Action sequence(std::vector<Action> actions);
template <std::convertible_to<Action>... Actions>
Action sequence(Actions... actions) {
    return sequence(std::vector<Action>{std::move(actions)...});
}

/// All at once, for as long as the longest.
Action group(std::vector<Action> actions);
template <std::convertible_to<Action>... Actions>
Action group(Actions... actions) {
    return group(std::vector<Action>{std::move(actions)...});
}

Action repeat(Action action, int count);
/// Repeats until it is stopped. An action that takes no time is run once a tick.
Action forever(Action action);

Action call(std::function<void()> callback);
/// The callback is given the node that runs the action, so that many nodes can share it.
Action call(std::function<void(Node&)> callback);
/// Removes the node.
Action remove();

/// Starts a sound and takes no time. The sound belongs to the node, but unless it loops it plays to its end when the
/// node is removed.
Action play_sound(std::string name, const SoundOptions& options = {});

}  // namespace puck::act
