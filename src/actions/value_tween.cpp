#include "actions/value_tween.hpp"

#include <puck/actions/basic.hpp>
#include <puck/core/math.hpp>
#include <puck/scene/node.hpp>

#include "actions/timed.hpp"

#include <algorithm>
#include <cmath>

namespace puck::detail {
namespace {

struct ValueRun {
    Values base{};
    /// As it was left. What others have changed since then is added to `base` by a relative tween.
    Values last{};
};

class ValueSpec final : public TimedSpec<ValueRun> {
public:
    ValueSpec(double seconds, TweenedProperty property, const Values& amount, bool is_relative)
        : TimedSpec{seconds}, property_{std::move(property)}, amount_{amount}, is_relative_{is_relative} {}

    Leftover advance(ActionContext& context, void* state, double seconds) const override {
        if (!nesting().changes_speed) return TimedSpec::advance(context, state, seconds);
        if (context.steadied != nullptr) *context.steadied = context.slot;
        const double steadying = context.steadying(context.slot);
        const Leftover leftover = TimedSpec::advance(context, state, std::max(0.0, seconds) * steadying);
        return leftover ? Leftover{context.unsteadied(*leftover, steadying)} : std::nullopt;
    }

    Nesting nesting() const override { return {.changes_speed = property_.is_speed}; }

    Action reversed() const override {
        if (!is_relative_) return act::wait(Seconds{duration()});
        Values opposite{};
        std::transform(amount_.begin(), amount_.end(), opposite.begin(), std::negate{});
        return make_action<ValueSpec>(duration(), property_, opposite, true);
    }

private:
    ValueRun begin(ActionContext& context) const override {
        const Values values = property_.read(context.node());
        return {values, values};
    }

    void show(ActionContext& context, ValueRun& run, float progress) const override {
        Values values = property_.read(context.node());
        for (std::size_t index = 0; index < values.size(); ++index) {
            float& base = run.base[index];
            if (is_relative_) base += values[index] - run.last[index];
            values[index] =
                is_relative_ ? base + amount_[index] * progress : math::lerp(base, amount_[index], progress);
        }
        property_.write(context.node(), values);
        run.last = property_.read(context.node());
    }

    TweenedProperty property_;
    Values amount_;
    bool is_relative_;
};

Action value_tween(const char* call, TweenedProperty property, const Values& amount, Seconds duration,
                   bool is_relative) {
    if (!std::all_of(amount.begin(), amount.end(), [](float value) { return std::isfinite(value); })) {
        fail("{}: the amount is not a finite number", call);
    }
    return make_action<ValueSpec>(checked_duration(call, duration), std::move(property), amount, is_relative);
}

}  // namespace

Action tween_to(const char* call, TweenedProperty property, const Values& target, Seconds duration) {
    return value_tween(call, std::move(property), target, duration, false);
}

Action tween_by(const char* call, TweenedProperty property, const Values& change, Seconds duration) {
    return value_tween(call, std::move(property), change, duration, true);
}

}  // namespace puck::detail
