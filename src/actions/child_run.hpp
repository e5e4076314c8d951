#pragma once

#include "core/scoped_value.hpp"
#include "runner/action_spec.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

namespace puck::detail {

/// How far a composite action has got with a part. The part's own state lies directly after it.
class alignas(ActionSpec::state_alignment) ChildRun {
public:
    /// The room that a composite needs for a ChildRun and the state of `part`.
    static std::size_t size_with(const Action& part) { return sizeof(ChildRun) + spec_of(part).state_size(); }

    /// Starts the part if need be and moves it on. Once it has finished, it counts a turn and is ready for another.
    /// With `is_seamless` its turns are one even motion, which an ease may take back through the earlier ones.
    Leftover advance(const Action& part, ActionContext& context, double seconds, bool is_seamless = false) {
        const ActionSpec& spec = spec_of(part);
        if (!is_running_) {
            spec.start(context, part_state());
            is_running_ = true;
            if (context.stopped()) return std::nullopt;
        }
        const double earliest = context.bend.earliest - (is_seamless ? turns_ * spec.duration() : 0);
        const ScopedValue undershoot{context.bend.earliest, has_spent_time_ && !is_seamless ? 0 : earliest};
        const Leftover leftover = spec.advance(context, part_state(), seconds);
        if (context.finishing != nullptr && !leftover && spec.is_timed()) context.finishing->is_busy = true;
        if (!leftover || context.stopped()) return std::nullopt;
        is_running_ = false;
        has_spent_time_ = has_spent_time_ || spec.duration() > 0;
        ++turns_;
        spec.end(context, part_state(), Ending::finished);
        return leftover;
    }

    void show_first_frame(const Action& part, ActionContext& context) {
        if (!spec_of(part).nesting().opens_with_animation) return;
        spec_of(part).start(context, part_state());
        is_running_ = true;
        spec_of(part).show_first_frame(context, part_state());
    }

    /// Stops the part if it is in the middle of a turn.
    void stop(const Action& part, ActionContext& context) {
        if (!is_running_) return;
        is_running_ = context.teardown == Teardown::undo_only;
        is_early = is_early && is_running_;
        spec_of(part).end(context, part_state(), Ending::stopped);
    }

    bool plan_batch(const Action& part, BatchPlan& plan) {
        return is_running_ && spec_of(part).plan_batch(part_state(), plan);
    }

    std::uint32_t turns() const { return turns_; }

    /// A later part has been started for its first frame alone, and is to be stopped before the first one starts.
    bool is_early = false;

private:
    void* part_state() { return this + 1; }

    bool is_running_ = false;
    bool has_spent_time_ = false;
    std::uint32_t turns_ = 0;
};

/// An action with parts. The constructor throws Error for one that is too deep for the stack, or too large for a tick.
class CompositeSpec : public ActionSpec {
public:
    /// `openers` are those of the parts that start when it does.
    CompositeSpec(double seconds, std::size_t size, std::span<const Action> parts, std::size_t openers = 1);

    Nesting nesting() const final { return nesting_; }

private:
    Nesting nesting_;
};

}  // namespace puck::detail
