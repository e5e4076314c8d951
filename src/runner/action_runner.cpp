#include "runner/action_runner.hpp"

#include "core/format.hpp"
#include "core/scoped_value.hpp"
#include "tree/stage.hpp"

#include <algorithm>

namespace puck::detail {
namespace {

// Batching a run and waking it costs about as much as this many ticks awake.
constexpr double min_batched_seconds = 2.5 / 60;
// A chain of tiny actions falls behind rather than hang the tick.
constexpr std::size_t max_links_per_tick = 100'000;
// In place of a speed of zero, for a run that may raise it: too slow for any part to move, but for a tween of speed,
// which divides by it.
constexpr double frozen_rate = 1e-30;

}  // namespace

ActionRunner::ActionRunner(Stage& stage)
    : stage_{&stage}, nodes_{&stage.nodes}, pool_{&stage.pool}, tracks_{stage.nodes} {
    stage.listen(*this);
}

RunId ActionRunner::start(Slot slot, Action action, std::string_view key, std::function<void()> on_done) {
    // A run that was alone may be batched in a way that ignores others: see try_batch().
    const RunId sibling = nodes_->record[slot].first_run;
    if (sibling != no_run && runs_[sibling].next == no_run && runs_[sibling].status == Status::batched) {
        wake(sibling);
    }

    if (free_runs_.empty()) {
        free_runs_.push_back(static_cast<RunId>(runs_.size()));
        grow_to(runs_, runs_.size() + 1);
    }
    const RunId id = free_runs_.back();
    free_runs_.pop_back();
    if (!free_runs_.empty()) prefetch(&runs_[free_runs_.back()]);
    const double lateness = stage_->lateness.value_or(0);
    const bool is_from_timer = stage_->timers.is_calling();
    const Nesting nesting = spec_of(action).nesting();
    const double owed = is_from_timer ? 0 : lateness * (nesting.changes_speed ? 1 : nodes_->rate[slot]);
    const auto duration = static_cast<float>(spec_of(action).duration());
    runs_[id] = {.action = std::move(action),
                 .owed = owed,
                 .duration = duration,
                 .slot = slot,
                 .next = sibling,
                 .serial = next_serial_++,
                 .changes_speed = nesting.changes_speed,
                 .status = Status::awake};
    nodes_->record[slot].first_run = id;
    if (sibling != no_run) {
        grow_to(previous_, runs_.size());
        previous_[sibling] = id;
    }
    awake_.push_back(id);

    if (!key.empty() || on_done || is_from_timer) {
        if (free_labels_.empty()) {
            if (labels_.size() == no_label) fail("Node::run: too many actions have a key or a completion callback");
            free_labels_.push_back(static_cast<std::uint32_t>(labels_.size()));
            labels_.emplace_back();
        }
        runs_[id].label = free_labels_.back() & no_label;
        free_labels_.pop_back();
        labels_[runs_[id].label].key = key;
        labels_[runs_[id].label].on_done = std::move(on_done);
        labels_[runs_[id].label].head_start = is_from_timer ? stage_->services.tick_seconds() - lateness : 0;
    }
    if (nesting.opens_with_animation) show_first_frame(id);
    return id;
}

void ActionRunner::show_first_frame(RunId id) {
    const ActionSpec& spec = spec_of(runs_[id].action);
    ActionContext context{*stage_, runs_[id].slot, id};
    runs_[id].state = pool_->allocate(spec.state_size());
    spec.start(context, runs_[id].state);
    spec.show_first_frame(context, runs_[id].state);
}

void ActionRunner::stop(RunId id) {
    const bool was_batched = runs_[id].status == Status::batched;
    unlink(id);
    if (was_batched) tracks_.remove(id, nullptr);
    end_spec(id, Ending::stopped, execution_of(id) != nullptr ? Teardown::undo_only : Teardown::whole);
    if (was_batched) release(id);
}

void ActionRunner::stop_all(Slot slot) {
    while (nodes_->record[slot].first_run != no_run) {
        stop(nodes_->record[slot].first_run);
    }
}

// With a rate of zero its actions do no more, so all but those that are running now can wait to be ended.
void ActionRunner::on_removed(Slot slot) {
    for (Execution* each = execution_; each != nullptr; each = each->outer) {
        if (runs_[each->id].slot != slot || is_stopped(each->id)) continue;
        if (each->context->is_final()) each->owed_completion = take_completion(each->id);
        each->owed_lateness = stage_->lateness;
        stop(each->id);
    }
}

ActionRunner::Execution* ActionRunner::execution_of(RunId id) const {
    Execution* each = execution_;
    while (each != nullptr && each->id != id) {
        each = each->outer;
    }
    return each;
}

void ActionRunner::on_destroying(std::span<const Slot> slots) {
    std::array<RunId, prefetch_batch> ids{};
    std::size_t count = 0;
    for (const Slot slot : slots.first(std::min(slots.size(), prefetch_batch))) {
        if (nodes_->record[slot].first_run != no_run) ids[count++] = nodes_->record[slot].first_run;
    }
    prefetch_runs({ids.data(), count});
    for (const Slot slot : slots) {
        stop_all(slot);
        shifts_.forget(slot);
    }
}

void ActionRunner::on_rebased(const Rebase& change) {
    const std::array by_channel{change.position.x, change.position.y, change.rotation, change.scale.x, change.scale.y};
    for (std::size_t channel = 0; channel < by_channel.size(); ++channel) {
        if (by_channel[channel] != 0) shifts_.open_gap(change.slot, static_cast<Channel>(channel), by_channel[channel]);
    }
    wake_all(change.slot);
}

// Those that have yet to start are the last in the list, and the tracks have pushed them out of the cache.
void ActionRunner::prefetch_new_runs(std::size_t first) const {
    const auto batch = std::span{awake_}.subspan(first, std::min(prefetch_batch, awake_.size() - first));
    if (runs_[batch.back()].state == nullptr) prefetch_runs(batch);
}

// Each loop follows one more pointer for all of the runs, so that their waits for memory overlap.
void ActionRunner::prefetch_runs(std::span<const RunId> ids) const {
    for (const RunId id : ids) {
        prefetch(&runs_[id]);
    }
    tracks_.prefetch_tracks(ids);
    for (const RunId id : ids) {
        prefetch(runs_[id].state);
        prefetch(&spec_of(runs_[id].action));
        prefetch(&nodes_->record[runs_[id].slot]);
    }
    for (const RunId id : ids) {
        spec_of(runs_[id].action).prefetch_parts();
    }
}

void ActionRunner::note_mover(Slot slot) {
    const Lease lease = nodes_->generations.lease(slot);
    if (std::ranges::none_of(*movers_, [&](const Mover& known) { return known.lease == lease; })) {
        movers_->push_back({lease, slot, nodes_->now.transform(slot)});
    }
}

void ActionRunner::note_guest(Slot slot) {
    if (movers_ != nullptr) note_mover(slot);
    for (RunId id = nodes_->record[slot].first_run; id != no_run; id = runs_[id].next) {
        runs_[id].is_contested = true;
    }
}

RunId ActionRunner::find(Slot slot, std::string_view key) const {
    if (key.empty() || nodes_->record[slot].removed) return no_run;
    RunId id = nodes_->record[slot].first_run;
    while (id != no_run && (runs_[id].label == no_label || labels_[runs_[id].label].key != key)) {
        id = runs_[id].next;
    }
    return id;
}

int ActionRunner::count(Slot slot) const {
    if (nodes_->record[slot].removed) return 0;
    int total = 0;
    for (RunId id = nodes_->record[slot].first_run; id != no_run; id = runs_[id].next) {
        ++total;
    }
    return total;
}

void ActionRunner::advance(double seconds) {
    for (const RunId id : awake_) {
        Run& run = runs_[id];
        if (!run.changes_speed) {
            run.owed += seconds * nodes_->rate[run.slot];
        } else if (run.status != Status::stopped && !stage_->is_halted(run.slot)) {
            run.owed += seconds;
        }
    }
    due_.clear();
    if (seconds > 0) tracks_.advance(seconds, due_);
    wake_due();

    const auto is_older = [this](RunId a, RunId b) { return runs_[a].serial < runs_[b].serial; };
    // Deterministic: serials differ.
    if (!std::is_sorted(awake_.begin(), awake_.end(), is_older)) std::sort(awake_.begin(), awake_.end(), is_older);

    // Runs that are started or woken meanwhile join the end of the list. They wait for the next tick, unless they are
    // links of a chain, and so short that their whole time has passed already.
    const std::size_t count = awake_.size();
    std::size_t kept = 0;
    std::size_t taken = 0;
    const auto close_gap = [&] {
        awake_.erase(awake_.begin() + static_cast<std::ptrdiff_t>(kept),
                     awake_.begin() + static_cast<std::ptrdiff_t>(taken));
    };
    try {
        while (taken < std::min(awake_.size(), count + max_links_per_tick)) {
            if (taken % prefetch_batch == 0) prefetch_new_runs(taken);
            const RunId id = awake_[taken++];
            const bool waits = seconds == 0 ? !is_stopped(id) : taken > count && !is_overdue(id);
            if (waits || step(id)) awake_[kept++] = id;
        }
    } catch (...) {
        close_gap();
        throw;
    }
    close_gap();
}

double ActionRunner::rate_of(RunId id) const {
    const Run& run = runs_[id];
    const float rate = nodes_->rate[run.slot];
    return rate == 0 && run.changes_speed && !is_stopped(id) && !stage_->is_halted(run.slot) ? frozen_rate : rate;
}

bool ActionRunner::is_overdue(RunId id) const {
    return runs_[id].duration > 0 && runs_[id].told == 0 && runs_[id].owed >= runs_[id].duration - time_tolerance;
}

void ActionRunner::put_off_removal() {
    removers_.push_back({execution_->id, serial(execution_->id), stage_->lateness});
}

void ActionRunner::make_removals() {
    for (const auto& [id, serial, lateness] : removers_) {
        if (!is_running(id, serial) || stage_->is_halted(runs_[id].slot)) continue;
        const std::function<void()> on_done = take_completion(id);
        stage_->remove(runs_[id].slot);
        complete(on_done, lateness);
    }
    removers_.clear();
}

void ActionRunner::wake_due() {
    for (std::size_t first = 0; first < due_.size(); first += prefetch_batch) {
        const auto batch = std::span{due_}.subspan(first, std::min(prefetch_batch, due_.size() - first));
        prefetch_runs(batch);
        for (const RunId id : batch) {
            if (runs_[id].status == Status::batched) wake(id);
        }
    }
}

void ActionRunner::wake(RunId id) {
    Run& run = runs_[id];
    BatchPlan plan;
    spec_of(run.action).plan_batch(run.state, plan);
    run.owed = tracks_.remove(id, &plan);
    run.status = Status::awake;
    awake_.push_back(id);
}

void ActionRunner::wake_all(Slot slot) {
    for (RunId id = nodes_->record[slot].first_run; id != no_run; id = runs_[id].next) {
        if (runs_[id].status == Status::batched) wake(id);
    }
}

bool ActionRunner::step(RunId id) {
    const double rate = rate_of(id);
    Leftover leftover;
    Execution execution{.id = id};
    try {
        if (!is_stopped(id) && rate != 0) leftover = advance_spec(execution);
        if (execution.afterwards != nullptr && !leftover && !is_stopped(id)) (this->*execution.afterwards)(id);
    } catch (...) {
        if (!is_stopped(id)) stop(id);
        release(id);
        throw;
    }

    if (is_stopped(id)) {
        end_spec(id, Ending::stopped, Teardown::destroy_only);
        release(id);
        complete(execution.owed_completion, execution.owed_lateness);
        return false;
    }
    if (leftover) {
        finish(id, *leftover / rate - head_start(id));
        return false;
    }
    return rate == 0 || !try_batch(id);
}

// A run whose spec throws is over.
Leftover ActionRunner::advance_spec(Execution& execution) {
    const RunId id = execution.id;
    const ActionSpec& spec = spec_of(runs_[id].action);
    ActionContext context{*stage_, runs_[id].slot, id};
    context.head_start = head_start(id);
    context.rate = execution.finishing != nullptr ? 1 : rate_of(id);
    context.pace = context.rate;
    if (runs_[id].changes_speed) runs_[id].owed *= context.rate;
    context.finishing = execution.finishing;
    void* unstarted = nullptr;
    execution.context = &context;
    execution.outer = execution_;
    try {
        const ScopedValue executing{execution_, &execution};
        if (runs_[id].state == nullptr) {
            unstarted = pool_->allocate(spec.state_size());
            spec.start(context, unstarted);
            runs_[id].state = std::exchange(unstarted, nullptr);
        }
        Leftover leftover;
        runs_[id].told += static_cast<float>(runs_[id].owed);
        if (!is_stopped(id)) leftover = spec.advance(context, runs_[id].state, std::exchange(runs_[id].owed, 0));
        execution.loops = context.loops();
        return leftover;
    } catch (...) {
        if (unstarted != nullptr) pool_->release(unstarted, spec.state_size());
        const bool was_stopped = is_stopped(id);
        if (!was_stopped) unlink(id);
        end_spec(id, Ending::stopped, was_stopped ? Teardown::destroy_only : Teardown::whole);
        throw;
    }
}

std::function<void()> ActionRunner::take_completion(RunId id) {
    return runs_[id].label != no_label ? std::exchange(labels_[runs_[id].label].on_done, nullptr) : nullptr;
}

void ActionRunner::finish(RunId id, double lateness) {
    const std::function<void()> on_done = take_completion(id);
    unlink(id);
    end_spec(id, Ending::finished);
    release(id);
    if (on_done) complete(on_done, stage_->capped_lateness(lateness));
}

void ActionRunner::complete(const std::function<void()>& on_done, std::optional<double> lateness) {
    if (!on_done) return;
    const ScopedValue late{stage_->lateness, lateness};
    on_done();
}

bool ActionRunner::try_batch(RunId id) {
    Run& run = runs_[id];
    if (run.changes_speed) return false;
    BatchPlan plan;
    if (!spec_of(run.action).plan_batch(run.state, plan) || plan.until < min_batched_seconds) return false;

    // Tracks run in no set order. That is all one to relative tweens, but of two others the newer must win. Nor do
    // they know of shifts.
    const bool is_alone = nodes_->record[run.slot].first_run == id && run.next == no_run && !run.is_contested;
    for (const BatchPlan::Tween& tween : std::span{plan.tweens}.first(plan.count)) {
        if (!tween.relative && (!is_alone || shifts_.has_any(run.slot, tween.channel))) return false;
    }

    if (!tracks_.add(id, run.slot, plan)) return false;
    run.status = Status::batched;
    return true;
}

void ActionRunner::unlink(RunId id) {
    RunId& first = nodes_->record[runs_[id].slot].first_run;
    const RunId next = runs_[id].next;
    (first == id ? first : runs_[previous_[id]].next) = next;
    if (next != no_run) previous_[next] = previous_[id];
    runs_[id].status = Status::stopped;
}

void ActionRunner::end_spec(RunId id, Ending ending, Teardown teardown) {
    void* state = runs_[id].state;
    if (state == nullptr) return;
    if (teardown != Teardown::undo_only) runs_[id].state = nullptr;
    const ActionSpec& spec = spec_of(runs_[id].action);
    ActionContext context{*stage_, runs_[id].slot, id};
    context.teardown = teardown;
    spec.end(context, state, ending);
    if (teardown != Teardown::undo_only) pool_->release(state, spec.state_size());
}

void ActionRunner::release(RunId id) {
    // Destroyed last: what a callback has captured may have a destructor that starts or stops actions.
    const Action action = std::move(runs_[id].action);
    std::function<void()> on_done;
    if (const std::uint32_t label = runs_[id].label; label != no_label) {
        runs_[id].label = no_label;
        on_done.swap(labels_[label].on_done);
        free_labels_.push_back(label);
    }
    free_runs_.push_back(id);
}

}  // namespace puck::detail
