#include "tree/timers.hpp"

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/scoped_value.hpp"
#include "tree/stage.hpp"

#include <algorithm>
#include <cmath>

namespace puck {
namespace detail {
namespace {

// A tiny interval, or a huge speed, drops the calls past this many rather than hang the tick.
constexpr double max_timer_calls_per_tick = 10'000;

double capped_backlog(double remaining, double interval) {
    return interval > 0 ? std::max(remaining, -interval * max_timer_calls_per_tick) : remaining;
}

}  // namespace

Timers::Timers(Stage& stage) : stage_{&stage}, nodes_{&stage.nodes} {}

std::uint32_t Timers::add(Slot slot, double delay, double interval, std::int64_t calls, std::function<void()> callback,
                          bool ignores_time_scale) {
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(entries_.size()));
        entries_.emplace_back();
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    const double scale = scale_for(ignores_time_scale);
    const double lateness = scale > 0 ? stage_->lateness.value_or(0) / scale : 0;
    const double remaining = capped_backlog(delay - lateness * nodes_->rate[slot], interval);
    entries_[index] = {nodes_->generations.lease(slot),
                       slot,
                       remaining,
                       interval,
                       calls,
                       next_serial_++,
                       std::move(callback),
                       ignores_time_scale};
    // From a callback, one that is shorter than a tick may be due already.
    if (delay > 0 && chained_left_ > 0 && remaining <= time_tolerance) {
        --chained_left_;
        queue_if_due(index);
    }
    return index;
}

void Timers::advance(double seconds) {
    const double tick = stage_->services.tick_duration.count();
    time_scale_ = seconds / tick;
    due_.clear();
    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
        Entry& entry = entries_[index];
        if (entry.serial == 0) continue;
        if (!entry.is_pending()) {
            entry = {};
            free_.push_back(index);
            continue;
        }
        const double passed = entry.ignores_time_scale ? tick : seconds;
        entry.remaining = capped_backlog(entry.remaining - passed * nodes_->rate[entry.slot], entry.interval);
        if (passed > 0) queue_if_due(index);
    }
    call_due();
}

void Timers::queue_if_due(std::uint32_t index) {
    const Entry& entry = entries_[index];
    const double rate = nodes_->rate[entry.slot];
    const double tolerance = entry.interval > 0 ? std::min(time_tolerance, entry.interval / 2) : time_tolerance;
    if (rate == 0 || entry.remaining > tolerance) return;
    // While the scene's time stands still, only those that ignore that are due.
    const double lateness = -entry.remaining / rate * (time_scale_ > 0 ? scale_for(entry.ignores_time_scale) : 1);
    due_.push_back({std::llround(std::clamp(lateness / time_tolerance, -1e18, 1e18)), entry.serial, index});
    std::push_heap(due_.begin(), due_.end());  // Deterministic: serials break ties.
}

void Timers::call_due() {
    const ScopedValue chaining{chained_left_, static_cast<int>(max_timer_calls_per_tick)};
    const ScopedValue calling{is_calling_, true};
    while (!due_.empty()) {
        std::pop_heap(due_.begin(), due_.end());  // Deterministic: serials break ties.
        const std::uint32_t index = due_.back().index;
        due_.pop_back();

        Entry& entry = entries_[index];
        if (!entry.is_pending()) continue;
        const double rate = nodes_->rate[entry.slot];
        if (rate == 0) continue;  // paused by an earlier callback
        const double lateness = -entry.remaining / rate * scale_for(entry.ignores_time_scale);
        const ScopedValue late{stage_->lateness, stage_->capped_lateness(lateness)};
        entry.remaining += entry.interval;
        if (entry.calls_left != endless) --entry.calls_left;
        entry.callback();
        if (entry.is_pending()) queue_if_due(index);
    }
}

}  // namespace detail

Timer Node::every(Seconds interval, std::function<void()> callback, TimerOptions options) {
    require_positive(interval, "Node::every: the interval");
    const Seconds delay = options.delay.value_or(interval);
    require_not_negative(delay, "Node::every: the delay");
    if (options.count) require_not_negative(*options.count, "Node::every: the count");
    if (!callback) fail("Node::every: the callback is empty");
    if (is_removed()) return {};

    const std::int64_t calls = options.count ? *options.count : detail::Timers::endless;
    Timer timer;
    timer.node_ = *this;
    timer.index_ = stage_->timers.add(slot_, delay.count(), interval.count(), calls, std::move(callback),
                                      options.ignores_time_scale);
    timer.serial_ = stage_->timers[timer.index_].serial;
    return timer;
}

Timer Node::after(Seconds delay, std::function<void()> callback, DelayOptions options) {
    require_not_negative(delay, "Node::after: the delay");
    if (!callback) fail("Node::after: the callback is empty");
    return every(1s, std::move(callback),
                 {.delay = delay, .count = 1, .ignores_time_scale = options.ignores_time_scale});
}

bool Timer::is_pending() const {
    if (!node_) return false;
    const detail::Timers::Entry& entry = detail::stage_of(*node_).timers[index_];
    return entry.serial == serial_ && entry.is_pending();
}

Seconds Timer::remaining() const {
    if (!is_pending()) return {};
    return Seconds{std::max(0.0, detail::stage_of(*node_).timers[index_].remaining)};
}

void Timer::cancel() const {
    if (is_pending()) detail::stage_of(*node_).timers[index_].calls_left = 0;
}

}  // namespace puck
