#pragma once

// What a kind of action implements. A spec is immutable; each run has a block of state that the runner lends it.

#include "tree/channel.hpp"

#include <puck/scene/action.hpp>

#include <array>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <limits>
#include <new>
#include <optional>
#include <utility>

namespace puck::detail {

class Stage;

/// What a call of ActionSpec::end is to do. A run that stops itself is undone at once, and destroyed when it returns.
enum class Teardown { whole, undo_only, destroy_only };

/// A run is being taken to its end at once, in steps of a tick.
struct Finishing {
    static constexpr int most_repeats = 1'000'000;
    /// Throws Error, for more.
    [[noreturn]] static void refuse();

    void note_left(double seconds) {
        if (std::isfinite(seconds)) longest_left = std::max(longest_left, seconds);
    }

    /// Some part with a set end is still under way after this step.
    bool is_busy = false;
    /// None was after the last step, so one of the parts that have no set end is to end. Only one, as what follows it
    /// may be what the others wait for.
    bool gives_up = false;
    /// The most of the run's seconds that a part has left after this step.
    double longest_left = 0;
    /// That of the last step, once so much has been skipped that no callback is likely to cut it short; else zero.
    double ahead = 0;
};

/// The run on whose behalf a spec is called.
class ActionContext {
public:
    ActionContext(Stage& scene_stage, Slot node_slot, RunId run) : stage{scene_stage}, slot{node_slot}, run_{run} {}

    /// For a part of `outer`'s run that acts on another node of the scene, which may have gone.
    ActionContext(ActionContext& outer, Slot node_slot, Lease lease)
        : stage{outer.stage}, slot{node_slot}, bend{outer.bend}, pace{outer.pace}, head_start{outer.head_start},
          teardown{outer.teardown}, finishing{outer.finishing}, steadied{outer.steadied},
          ends_preview{outer.ends_preview}, run_{outer.run_}, outer_{&outer}, lease_{lease} {}

    Node& node() const;
    /// Whether the node is the one that runs the action, and so sets its pace.
    bool is_own_node() const { return outer_ == nullptr || (outer_->slot == slot && outer_->is_own_node()); }
    /// False if another node than the run's own has gone, or the node's constructor has thrown. ActionSpec::end must
    /// then leave the slot alone.
    bool has_node() const;
    /// Whether a callback has stopped this run. Check it after anything that may run a game's code, and do no more.
    bool stopped() const;
    /// Whether the node that runs the action has been paused or parked.
    bool is_halted() const;
    /// Whether a part that would wait or go on without a set end is to end now.
    bool gives_up() const { return finishing != nullptr && std::exchange(finishing->gives_up, false); }
    /// Whether the run has ended by itself if the present part removes its node.
    bool& is_final() { return outer_ != nullptr ? outer_->is_final() : is_final_; }
    /// For Stage::lateness, at a moment `leftover` of the spec's seconds before the end of this step.
    std::optional<double> lateness(double leftover) const;
    /// What to multiply the spec's seconds by, so that the speed of `target` neither slows nor hurries them.
    double steadying(Slot target) const;
    /// Takes what is left of such seconds back to the spec's, and shortens it if the run's node has been slowed.
    double unsteadied(double leftover, double steadying) const;
    /// Counts one turn of a loop. False when this tick has had enough, and the loop must wait for the next.
    bool may_loop() { return outer_ != nullptr ? outer_->may_loop() : loops_left_-- > 0; }
    int loops() const { return most_loops - loops_left_; }

    /// An ease may overshoot or turn back, but clocks only go forwards, so that nothing happens twice. What is under
    /// way is shown this far from where its clock stands instead.
    struct Bend {
        double seconds = 0;
        /// The earliest time of its own that a part may show: zero for one that follows another.
        double earliest = -std::numeric_limits<double>::infinity();
    };

    Stage& stage;
    const Slot slot;
    Bend bend{};
    /// The spec's seconds to one of the scene's.
    double pace = 1;
    /// The run's seconds to one of the scene's, as this step was reckoned. Only the outermost context has it.
    double rate = 1;
    /// How many of the scene's seconds the run is ahead of its time.
    double head_start = 0;
    Teardown teardown = Teardown::whole;
    /// Null in an ordinary tick.
    Finishing* finishing = nullptr;
    /// Set while an ease keeps the pace of the tweens of speed inside it, which note their node here.
    Slot* steadied = nullptr;
    /// Set while a part that was started early, for its first frame alone, is stopped. It is to leave no trace.
    bool ends_preview = false;

private:
    const ActionContext& outermost() const { return outer_ != nullptr ? outer_->outermost() : *this; }

    static constexpr int most_loops = 100'000;

    RunId run_;
    int loops_left_ = most_loops;
    bool is_final_ = true;
    ActionContext* outer_ = nullptr;
    Lease lease_{};
};

/// What a run will do for a while, when that is nothing but waits and tweens of channels. The runner then leaves the
/// spec alone and moves the numbers in dense loops, until the first of them is about to end.
struct BatchPlan {
    struct Tween {
        Channel channel = Channel::none;
        bool relative = false;
        Curve curve = nullptr;
        double elapsed = 0;
        double duration = 0;
        TweenAxis* axis = nullptr;
    };

    /// False if there is no room.
    bool add(const Tween& tween) {
        if (count == tweens.size()) return false;
        tweens[count++] = tween;
        return true;
    }
    void end_by(double seconds) { until = std::min(until, seconds); }

    std::array<Tween, 6> tweens;
    std::size_t count = 0;
    /// The time until something ends.
    double until = 1e30;
};

/// The seconds that an action did not need, once it has finished. It may be a hair below zero.
using Leftover = std::optional<double>;

enum class Ending { finished, stopped };

/// What an action is made of.
struct Nesting {
    /// How many actions with no parts it has, each counted as often as it is used.
    std::uint32_t leaves : 21 = 1;
    std::uint32_t depth : 8 = 0;
    bool opens_with_animation : 1 = false;
    /// It may take time that its duration does not count.
    bool may_wait : 1 = false;
    bool changes_speed : 1 = false;
};

class ActionSpec {
public:
    /// States are aligned to this, and their sizes are multiples of it.
    static constexpr std::size_t state_alignment = 8;
    static constexpr std::size_t aligned(std::size_t size) {
        return (size + state_alignment - 1) / state_alignment * state_alignment;
    }

    ActionSpec(double duration, std::size_t state_size)
        : duration_{duration}, state_size_{static_cast<std::uint32_t>(aligned(state_size))} {}
    virtual ~ActionSpec() = default;

    /// From a pool: a game may make thousands of small actions a second, and the heap's overhead would be a quarter.
    static void* operator new(std::size_t size);
    static void operator delete(void* memory, std::size_t size) noexcept;

    double duration() const { return duration_; }
    std::size_t state_size() const { return state_size_; }

    /// Constructs the state. Unless it throws, end() destroys it exactly once.
    virtual void start(ActionContext& /*context*/, void* /*state*/) const {}
    /// Directly after start(), if it opens with an animation: shows that one's first frame. It runs no game code.
    virtual void show_first_frame(ActionContext& /*context*/, void* /*state*/) const {}
    /// Moves on by `seconds`, which may be zero. The result must not depend on how time is cut into calls.
    virtual Leftover advance(ActionContext& context, void* state, double seconds) const = 0;
    /// Undoes anything temporary and destroys the state, as far as the context's teardown says. It runs no game code
    /// and does not throw.
    virtual void end(ActionContext& /*context*/, void* /*state*/, Ending /*ending*/) const {}
    /// Adds what it is doing now to `plan`, or returns false. The next advance() is given all the time that passed.
    virtual bool plan_batch(void* /*state*/, BatchPlan& /*plan*/) const { return false; }

    /// Whether it has no parts, and ends after a time that is set when it starts.
    bool is_timed() const { return nesting().depth == 0 && duration_ > 0 && std::isfinite(duration_); }
    /// Whether it adds to channels at an even pace, so that it can stay batched through its repeats.
    virtual bool is_steady() const { return false; }
    /// A wrapper that is common in large scenes asks for its part's memory here.
    virtual void prefetch_parts() const {}

    virtual Nesting nesting() const { return {}; }
    /// The action itself, unless it is overridden.
    virtual Action reversed() const;

private:
    friend struct ActionAccess;

    double duration_;
    std::uint32_t state_size_;
    /// Counted here rather than by a shared_ptr, which would double the size of a small action.
    mutable std::atomic<std::uint32_t> users_{0};
};

struct ActionAccess {
    static Action share(const ActionSpec& spec);
    static const ActionSpec& spec(const Action& action);
    static void release(const ActionSpec& spec);
};

template <class Spec, class... Args>
Action make_action(Args&&... args) {
    return ActionAccess::share(*new Spec(std::forward<Args>(args)...));
}

inline const ActionSpec& spec_of(const Action& action) {
    return ActionAccess::spec(action);
}

template <class State>
State& state_as(void* state) {
    static_assert(alignof(State) <= ActionSpec::state_alignment);
    return *std::launder(static_cast<State*>(state));
}

}  // namespace puck::detail
