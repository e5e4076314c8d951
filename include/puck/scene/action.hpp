#pragma once

#include <puck/core/time.hpp>
#include <puck/scene/ref.hpp>

#include <cstdint>

namespace puck {

namespace detail {
class ActionSpec;
struct ActionAccess;
}  // namespace detail

/// Something for a node to do over time, made by the functions of `act::`. It never changes and holds no running
/// state, so any number of nodes, in any App, can run one at once. Copying is cheap.
class Action {
public:
    /// Does nothing, at once.
    Action() = default;
    Action(const Action& other) noexcept;
    Action(Action&& other) noexcept : spec_{other.spec_} { other.spec_ = nullptr; }
    Action& operator=(Action other) noexcept;
    ~Action();

    /// At normal speed. Infinite for `forever`; a random wait counts as its mean.
    Seconds duration() const;
    /// The action that undoes this one. Where there is none, as for `move_to`, it only takes the same time.
    Action reversed() const;

private:
    friend struct detail::ActionAccess;

    const detail::ActionSpec* spec_ = nullptr;
};

/// One run of an action on one node. Dropping the handle does not stop it, and it is safe to keep for ever.
class RunningAction {
public:
    RunningAction() = default;

    bool is_running() const;
    /// Leaves the node as it is, but for a temporary state such as a blink. The completion callback is not called.
    void stop() const;
    /// Runs all that is left now, also on a paused node, and then calls the completion callback. It leaves what running
    /// on would have left, and costs as many steps as that would have taken ticks. From inside the action's own
    /// callback, it takes effect when the action has had its turn.
    ///
    /// Moves are jumps, and sounds that do not loop are not played. Parts with no set end go on while any other does.
    /// Then `forever` ends with its round, and the others end at once. Actions that a callback starts are left running.
    /// Throws Error, and stops the action, if it has over a million repeats left.
    void finish() const;

private:
    friend class Node;

    Ref<Node> node_;
    std::uint32_t index_ = 0;
    std::uint32_t serial_ = 0;
};

}  // namespace puck
