// Running actions to their ends at once. It goes in steps of a tick, so that the parts of groups, and a node's several
// actions, take their turns as they would have.

#include "core/format.hpp"
#include "core/scoped_value.hpp"
#include "runner/action_runner.hpp"
#include "tree/stage.hpp"

#include <algorithm>

namespace puck {
namespace detail {
namespace {

/// Ten minutes at 60 ticks a second. After that the steps grow, so that a wait of any length is soon over.
constexpr int even_steps = 36'000;
constexpr double step_growth = 1.01;
/// By then a step is longer than any duration.
constexpr int most_finishing_steps = 100'000;
/// A completion that always finishes another action would overflow the stack.
constexpr int most_finishing_depth = 1000;

}  // namespace

void Finishing::refuse() {
    fail("RunningAction::finish: the action has too many repeats left, and has been stopped");
}

void ActionRunner::finish_now(RunId id) {
    finish_together({&id, 1});
}

void ActionRunner::finish_all_now(Slot slot) {
    std::vector<RunId> ids;
    for (RunId id = nodes_->record[slot].first_run; id != no_run; id = runs_[id].next) {
        ids.push_back(id);
    }
    std::ranges::reverse(ids);  // oldest first
    finish_together(ids);
}

// The runs are awake, so none is released, and no id is used again, before advance() comes to them.
void ActionRunner::finish_together(std::span<const RunId> ids) {
    if (finishing_depth_ == most_finishing_depth) {
        for (const RunId id : ids) {
            if (!is_stopped(id)) stop(id);
        }
        fail("RunningAction::finish: actions have been finished {} deep, each within the last", most_finishing_depth);
    }
    const ScopedValue deeper{finishing_depth_, finishing_depth_ + 1};
    std::vector<Mover> movers;
    const ScopedValue noting{movers_, &movers};
    std::vector<RunId> left;
    for (const RunId id : ids) {
        if (Execution* execution = execution_of(id)) {
            execution->afterwards = &ActionRunner::finish_now;
            continue;
        }
        if (runs_[id].status == Status::batched) wake(id);
        note_mover(runs_[id].slot);
        left.push_back(id);
    }

    const auto is_over = [this](RunId id) { return is_stopped(id) || nodes_->record[runs_[id].slot].removed; };
    Finishing finishing;
    double seconds = stage_->services.tick_duration.count();
    int repeats = 0;
    for (int step_count = 0; !left.empty(); ++step_count) {
        finishing = {.gives_up = step_count > 0 && !finishing.is_busy,
                     .ahead = step_count > even_steps ? finishing.longest_left : 0};
        if (step_count > even_steps) seconds *= step_growth;
        for (const RunId id : left) {
            if (is_over(id)) continue;
            if (repeats > Finishing::most_repeats || step_count > most_finishing_steps) {
                stop(id);
                Finishing::refuse();
            }
            repeats += hurry(id, seconds, finishing);
        }
        std::erase_if(left, is_over);
    }

    for (const Mover& mover : movers) {
        if (mover.lease.holds() && nodes_->now.transform(mover.slot) != mover.pose) stage_->jump(mover.slot);
    }
}

int ActionRunner::hurry(RunId id, double seconds, Finishing& finishing) {
    Execution execution{.id = id, .finishing = &finishing};
    runs_[id].owed += seconds;
    Leftover leftover;
    {
        const ScopedValue quiet{stage_->is_finishing_actions, true};
        leftover = advance_spec(execution);
    }
    if (is_stopped(id)) {
        end_spec(id, Ending::stopped, Teardown::destroy_only);
        if (execution.owed_completion) execution.owed_completion();
    } else if (leftover) {
        const std::function<void()> on_done = take_completion(id);
        unlink(id);
        end_spec(id, Ending::finished);
        if (on_done) on_done();
    } else if (spec_of(runs_[id].action).is_timed()) {
        finishing.is_busy = true;
    }
    return execution.loops;
}

}  // namespace detail

void RunningAction::finish() const {
    if (is_running()) detail::stage_of(*node_).system<detail::ActionRunner>().finish_now(index_);
}

void Node::finish_action(std::string_view key) {
    const detail::RunId run = stage_->system<detail::ActionRunner>().find(slot_, key);
    if (run != detail::no_run) stage_->system<detail::ActionRunner>().finish_now(run);
}

void Node::finish_all_actions() {
    if (!is_removed()) stage_->system<detail::ActionRunner>().finish_all_now(slot_);
}

}  // namespace puck
