#include <puck/actions/basic.hpp>

#include "actions/child_run.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "tree/services.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace puck {
namespace detail {
namespace {

template <class Value, class Measure>
Value sum_over(const std::vector<Action>& parts, const Measure& measure) {
    const auto add = [&](Value sum, const Action& part) { return sum + measure(part); };
    return std::accumulate(parts.begin(), parts.end(), Value{}, add);
}

template <class Value, class Measure>
Value max_over(const std::vector<Action>& parts, const Measure& measure) {
    const auto larger = [&](Value most, const Action& part) { return std::max<Value>(most, measure(part)); };
    return std::accumulate(parts.begin(), parts.end(), Value{}, larger);
}

double seconds_of(const Action& action) {
    return spec_of(action).duration();
}

/// The first part of a sequence that is seen: those before it take no time.
std::size_t opener_of(const std::vector<Action>& parts) {
    const auto is_seen = [](const Action& part) {
        const Nesting nesting = spec_of(part).nesting();
        return nesting.opens_with_animation || nesting.may_wait || seconds_of(part) > 0;
    };
    return static_cast<std::size_t>(std::find_if(parts.begin(), parts.end() - 1, is_seen) - parts.begin());
}

/// The parts take turns in one ChildRun, whose count of turns is the index of the present one.
class SequenceSpec final : public CompositeSpec {
public:
    explicit SequenceSpec(std::vector<Action> parts)
        : CompositeSpec{sum_over<double>(parts, seconds_of), max_over<std::size_t>(parts, ChildRun::size_with), parts,
                        opener_of(parts) + 1},
          parts_{std::move(parts)} {}

    const std::vector<Action>& parts() const { return parts_; }

    void start(ActionContext&, void* state) const override { ::new (state) ChildRun; }

    void show_first_frame(ActionContext& context, void* state) const override {
        ChildRun& child = state_as<ChildRun>(state);
        const std::size_t opener = opener_of(parts_);
        child.show_first_frame(parts_[opener], context);
        child.is_early = opener > 0;
    }

    Leftover advance(ActionContext& context, void* state, double seconds) const override {
        ChildRun& child = state_as<ChildRun>(state);
        if (child.is_early) {
            const ScopedValue ending{context.ends_preview, true};
            end(context, state, Ending::stopped);
        }
        Leftover leftover = seconds;
        while (leftover && child.turns() < parts_.size()) {
            const ScopedValue last{context.is_final(), context.is_final() && child.turns() + 1 == parts_.size()};
            leftover = child.advance(parts_[child.turns()], context, *leftover);
        }
        return leftover;
    }

    void end(ActionContext& context, void* state, Ending) const override {
        ChildRun& child = state_as<ChildRun>(state);
        const std::size_t index = child.is_early ? opener_of(parts_) : child.turns();
        if (index < parts_.size()) child.stop(parts_[index], context);
    }

    bool plan_batch(void* state, BatchPlan& plan) const override {
        ChildRun& child = state_as<ChildRun>(state);
        return child.plan_batch(parts_[child.turns()], plan);
    }

    Action reversed() const override {
        std::vector<Action> backwards;
        backwards.reserve(parts_.size());
        std::for_each(parts_.rbegin(), parts_.rend(),
                      [&](const Action& part) { backwards.push_back(part.reversed()); });
        return act::sequence(std::move(backwards));
    }

private:
    std::vector<Action> parts_;
};

/// Each part has a ChildRun, one after another, and is done after one turn.
class GroupSpec final : public CompositeSpec {
public:
    explicit GroupSpec(std::vector<Action> parts)
        : CompositeSpec{max_over<double>(parts, seconds_of), sum_over<std::size_t>(parts, ChildRun::size_with), parts,
                        parts.size()},
          parts_{std::move(parts)} {}

    const std::vector<Action>& parts() const { return parts_; }

    void start(ActionContext&, void* state) const override {
        for_each_place(state, [](const Action&, void* place) { ::new (place) ChildRun; });
    }

    void show_first_frame(ActionContext& context, void* state) const override {
        for_each_unfinished(state, [&](const Action& part, ChildRun& child) { child.show_first_frame(part, context); });
    }

    Leftover advance(ActionContext& context, void* state, double seconds) const override {
        Leftover least = std::numeric_limits<double>::infinity();
        for_each_unfinished(state, [&](const Action& part, ChildRun& child) {
            const Leftover leftover = context.stopped() ? std::nullopt : child.advance(part, context, seconds);
            least = least && leftover ? Leftover{std::min(*least, *leftover)} : std::nullopt;
        });
        return least;
    }

    void end(ActionContext& context, void* state, Ending) const override {
        for_each_unfinished(state, [&](const Action& part, ChildRun& child) { child.stop(part, context); });
    }

    bool plan_batch(void* state, BatchPlan& plan) const override {
        bool can_batch = true;
        for_each_unfinished(
            state, [&](const Action& part, ChildRun& child) { can_batch = can_batch && child.plan_batch(part, plan); });
        return can_batch;
    }

    // Short parts wait, so that they end where they began when the whole is played backwards.
    Action reversed() const override {
        std::vector<Action> backwards;
        for (const Action& part : parts_) {
            const double slack = duration() - seconds_of(part);
            const bool waits = std::isfinite(slack) && slack > time_tolerance;
            backwards.push_back(waits ? act::sequence(act::wait(Seconds{slack}), part.reversed()) : part.reversed());
        }
        return act::group(std::move(backwards));
    }

private:
    template <class Visit>
    void for_each_place(void* state, const Visit& visit) const {
        auto* place = static_cast<std::byte*>(state);
        for (const Action& part : parts_) {
            visit(part, place);
            place += ChildRun::size_with(part);
        }
    }

    template <class Visit>
    void for_each_unfinished(void* state, const Visit& visit) const {
        for_each_place(state, [&](const Action& part, void* place) {
            ChildRun& child = state_as<ChildRun>(place);
            if (child.turns() == 0) visit(part, child);
        });
    }

    std::vector<Action> parts_;
};

class RepeatSpec final : public CompositeSpec {
public:
    static constexpr std::uint32_t endless = 0;

    RepeatSpec(Action part, std::uint32_t count)
        : CompositeSpec{count == endless ? std::numeric_limits<double>::infinity() : seconds_of(part) * count,
                        ChildRun::size_with(part),
                        {&part, 1}},
          count_{count}, part_{std::move(part)} {}

    void start(ActionContext&, void* state) const override { ::new (state) ChildRun; }

    void show_first_frame(ActionContext& context, void* state) const override {
        state_as<ChildRun>(state).show_first_frame(part_, context);
    }

    Leftover advance(ActionContext& context, void* state, double seconds) const override {
        ChildRun& child = state_as<ChildRun>(state);
        // At once, and not after a million rounds of the game's code.
        if (context.finishing != nullptr && rounds_left(child, context) > Finishing::most_repeats) Finishing::refuse();
        Leftover leftover = seconds;
        do {
            const ScopedValue last{context.is_final(), context.is_final() && child.turns() + 1 == count_};
            const bool is_apart = count_ == endless && context.finishing != nullptr;
            leftover = is_apart ? advance_apart(child, context, *leftover)
                                : child.advance(part_, context, *leftover, spec_of(part_).is_steady());
            if (count_ != endless && child.turns() == count_) return leftover;
            if (count_ == endless && leftover && context.gives_up()) return leftover;
        } while (leftover && (count_ != endless || seconds_of(part_) > 0) && !context.is_halted() &&
                 context.may_loop());
        return std::nullopt;
    }

    void end(ActionContext& context, void* state, Ending) const override {
        state_as<ChildRun>(state).stop(part_, context);
    }

    bool plan_batch(void* state, BatchPlan& plan) const override {
        ChildRun& child = state_as<ChildRun>(state);
        const double others_until = plan.until;
        if (!child.plan_batch(part_, plan)) return false;
        if (!spec_of(part_).is_steady()) return true;

        // A spinning sprite need not wake at each turn. The limit keeps a track's progress precise.
        constexpr std::uint32_t max_turns = 64;
        const std::uint32_t turns = count_ == endless ? max_turns : std::min(max_turns, count_ - child.turns() - 1);
        plan.until = std::min(others_until, plan.until + turns * seconds_of(part_));
        return true;
    }

    void prefetch_parts() const override { prefetch(&spec_of(part_)); }

    Action reversed() const override { return make_action<RepeatSpec>(part_.reversed(), count_); }

private:
    /// While the run is being finished. An endless repeat goes on for as long as the other parts.
    double rounds_left(const ChildRun& child, const ActionContext& context) const {
        if (count_ != endless) return count_ - child.turns();
        const bool is_regular = seconds_of(part_) > 0 && !spec_of(part_).nesting().may_wait;
        return is_regular ? context.finishing->ahead * context.pace / seconds_of(part_) : 0;
    }

    /// While the run is being finished, the rounds of an endless repeat keep no other part waiting.
    Leftover advance_apart(ChildRun& child, ActionContext& context, double seconds) const {
        Finishing apart{.gives_up = context.finishing->gives_up};
        const ScopedValue finishing{context.finishing, &apart};
        return child.advance(part_, context, seconds);
    }

    std::uint32_t count_;
    Action part_;
};

// `all = sequence(all, next)` in a loop would be as deep as the loop is long. So a deep part of the same kind gives up
// its parts, and neighbours of one depth pair up, as the digits of a binary counter carry.
template <class Spec>
Action balanced(std::vector<Action> parts) {
    constexpr int deep = 32;
    const auto depth_of = [](const Action& part) { return static_cast<int>(spec_of(part).nesting().depth); };
    if (parts.empty()) return {};
    if (max_over<int>(parts, depth_of) < deep) return make_action<Spec>(std::move(parts));

    std::vector<Action> paired;
    const auto append = [&](Action part) {
        while (!paired.empty() && depth_of(paired.back()) == depth_of(part) && depth_of(part) < deep - 1) {
            part = make_action<Spec>(std::vector{std::move(paired.back()), part});
            paired.pop_back();
        }
        paired.push_back(std::move(part));
    };
    for (const Action& part : parts) {
        const auto* same = depth_of(part) >= deep ? dynamic_cast<const Spec*>(&spec_of(part)) : nullptr;
        for (const Action& piece : same != nullptr ? std::span{same->parts()} : std::span{&part, 1}) {
            append(piece);
        }
    }
    return make_action<Spec>(std::move(paired));
}

}  // namespace

CompositeSpec::CompositeSpec(double seconds, std::size_t size, std::span<const Action> parts, std::size_t openers)
    : ActionSpec{seconds, size} {
    constexpr int most_depth = 200;
    constexpr std::uint32_t most_leaves = 1'000'000;
    constexpr std::size_t most_bytes = 1 << 28;
    std::uint32_t leaves = 0;
    int depth = 0;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const Nesting part = spec_of(parts[index]).nesting();
        leaves += part.leaves;
        depth = std::max(depth, part.depth + 1);
        if (index < openers && part.opens_with_animation) nesting_.opens_with_animation = true;
        if (part.may_wait) nesting_.may_wait = true;
        if (part.changes_speed) nesting_.changes_speed = true;
        if (leaves > most_leaves || size > most_bytes) fail("An action has at most {} parts", most_leaves);
    }
    if (depth > most_depth) fail("Repeats, eases and the like nest at most {} deep", most_depth);
    nesting_.leaves = leaves & 0x1FFFFF;
    nesting_.depth = static_cast<std::uint8_t>(depth);
}

}  // namespace detail

Action act::sequence(std::vector<Action> actions) {
    return detail::balanced<detail::SequenceSpec>(std::move(actions));
}

Action act::group(std::vector<Action> actions) {
    return detail::balanced<detail::GroupSpec>(std::move(actions));
}

Action act::repeat(Action action, int count) {
    require_not_negative(count, "act::repeat: the count");
    if (count == 0) return {};
    return detail::make_action<detail::RepeatSpec>(std::move(action), static_cast<std::uint32_t>(count));
}

Action act::forever(Action action) {
    return detail::make_action<detail::RepeatSpec>(std::move(action), detail::RepeatSpec::endless);
}

}  // namespace puck
