#pragma once

// What the kinds of action are built on.

#include "core/format.hpp"
#include "runner/action_spec.hpp"
#include "tree/services.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>

namespace puck::detail {

/// The duration in seconds. Throws Error, in the name of `call`, if it is negative or endless.
inline double checked_duration(const char* call, Seconds duration) {
    if (!std::isfinite(duration.count()) || duration < Seconds{}) {
        fail("{}: the duration is {:g}, but must be zero or more", call, duration.count());
    }
    return duration.count();
}

/// Moves a clock on, and gives what is left over once it has reached `duration`.
inline Leftover run_clock(const ActionContext& context, double& elapsed, double seconds, double duration) {
    elapsed += seconds;
    if (context.finishing != nullptr) context.finishing->note_left((duration - elapsed) / context.pace);
    if (duration > 0 && elapsed < duration - time_tolerance) return std::nullopt;
    return elapsed - duration;
}

/// How far to show an action whose clock has not run out: from 0 to 1, unless an ease around it overshoots.
inline float progress_of(const ActionContext& context, double elapsed, double duration) {
    return static_cast<float>(std::max(std::max(0.0, elapsed) + context.bend.seconds, context.bend.earliest) /
                              duration);
}

/// An action that is a function of its progress, with a `State` for each run.
template <class State>
class TimedSpec : public ActionSpec {
public:
    explicit TimedSpec(double seconds) : ActionSpec{seconds, sizeof(Run)} {}

    void start(ActionContext& context, void* state) const final { ::new (state) Run{begin(context), 0}; }

    Leftover advance(ActionContext& context, void* state, double seconds) const override {
        Run& run = state_as<Run>(state);
        const Leftover leftover = run_clock(context, run.elapsed, seconds, duration());
        show(context, run.state, leftover ? 1 : progress_of(context, run.elapsed, duration()));
        return leftover;
    }

    void end(ActionContext& context, void* state, Ending) const final {
        Run& run = state_as<Run>(state);
        if (context.has_node() && context.teardown != Teardown::destroy_only) undo(context, run.state);
        if (context.teardown != Teardown::undo_only) std::destroy_at(&run);
    }

protected:
    static State& state_of(void* state) { return state_as<Run>(state).state; }
    static double elapsed_of(void* state) { return state_as<Run>(state).elapsed; }

private:
    struct Run {
        State state;
        double elapsed;
    };

    virtual State begin(ActionContext& context) const = 0;
    /// The last call has a progress of exactly 1.
    virtual void show(ActionContext& context, State& state, float progress) const = 0;
    /// Takes back what is temporary, whether the action finished or was stopped.
    virtual void undo(ActionContext& /*context*/, State& /*state*/) const {}
};

/// An action that takes no time, and whose reverse calls `backwards`. Either may be empty, and then does nothing.
Action instant(std::function<void(Node&)> forwards, std::function<void(Node&)> backwards);

}  // namespace puck::detail
