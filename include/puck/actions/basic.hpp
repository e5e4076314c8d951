#pragma once

// Actions that are made of others, and those that take no time. A negative or endless duration throws Error.

#include <puck/scene/action.hpp>

#include <concepts>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace puck::act {

Action wait(Seconds duration);
/// Waits for a time that is drawn afresh from rng() on each run.
Action wait_between(Seconds shortest, Seconds longest);
/// Asks in each tick, and ends once the answer is true. Its duration() is zero.
Action wait_until(std::function<bool()> condition);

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

/// The action at another pace, above zero: 2 takes half as long.
Action with_speed(Action action, float speed);
/// Changes the node's speed(), which stops at zero. That speed does not govern these two, nor an ease around them,
/// so they take their time, and can thaw a node whose speed is zero.
Action speed_to(float speed, Seconds duration);
Action speed_by(float change, Seconds duration);

/// Does the action to another node of the scene, and lasts as long as that takes. It still belongs to the node that
/// runs it, and goes at that one's pace. If the target is missing or is removed, it ends at once.
Action run_on(Ref<Node> target, Action action);
/// The same for the first node that Node::find gives for `path` when the action starts.
Action run_on_child(std::string path, Action action);

Action call(std::function<void()> callback);
/// The callback is given the node that runs the action, so that many nodes can share it.
Action call(std::function<void(Node&)> callback);
/// Removes the node. If that runs the action itself and has a precise collider in its subtree, this waits for the
/// tick's contacts, whose handlers may still stop it. The other parts of a group have their turn in that tick.
Action remove();

}  // namespace puck::act
