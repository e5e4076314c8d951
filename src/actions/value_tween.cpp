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
    ValueSpec(double seconds, TweenedProperty property, const Values& amount, bool is_relative,
              std::optional<Ease> ease = {})
        : TimedSpec{seconds}, property_{std::move(property)}, amount_{amount}, is_relative_{is_relative},
          ease_{std::move(ease)} {}

    std::optional<Action> eased_speed(const Ease& ease) const {
        if (!property_.is_speed || ease_) return std::nullopt;
        return make_action<ValueSpec>(duration(), property_, amount_, is_relative_, ease);
    }

    Leftover advance(ActionContext& context, void* state, double seconds) const override {
        if (!property_.is_speed || !context.is_own_node() || context.finishing != nullptr) {
            return TimedSpec::advance(context, state, seconds);
        }
        const float speed = context.node().speed();
        const Leftover leftover = TimedSpec::advance(context, state, speed > 0 ? seconds / speed : 0);
        return leftover ? Leftover{*leftover * context.node().speed()} : std::nullopt;
    }

    Action reversed() const override {
        if (!is_relative_) return act::wait(Seconds{duration()});
        Values opposite{};
        std::transform(amount_.begin(), amount_.end(), opposite.begin(), std::negate{});
        return make_action<ValueSpec>(duration(), property_, opposite, true,
                                      ease_ ? std::optional{ease_->mirrored()} : std::nullopt);
    }

private:
    ValueRun begin(ActionContext& context) const override {
        const Values values = property_.read(context.node());
        return {values, values};
    }

    void show(ActionContext& context, ValueRun& run, float progress) const override {
        const bool is_over = progress == 1;
        if (ease_ && progress > 0 && progress < 1) progress = (*ease_)(progress);
        Values values = property_.read(context.node());
        for (std::size_t index = 0; index < values.size(); ++index) {
            float& base = run.base[index];
            if (is_relative_) base += values[index] - run.last[index];
            values[index] =
                is_relative_ ? base + amount_[index] * progress : math::lerp(base, amount_[index], progress);
        }
        // At a speed of zero, the tween itself would stop short of its end.
        constexpr float crawl = 1e-6f;
        if (property_.is_speed && !is_over && context.is_own_node()) values[0] = std::max(values[0], crawl);
        property_.write(context.node(), values);
        run.last = property_.read(context.node());
    }

    TweenedProperty property_;
    Values amount_;
    bool is_relative_;
    std::optional<Ease> ease_;
};

Action value_tween(const char* call, TweenedProperty property, const Values& amount, Seconds duration,
                   bool is_relative) {
    if (!std::all_of(amount.begin(), amount.end(), [](float value) { return std::isfinite(value); })) {
        fail("{}: the amount is not a finite number", call);
    }
    return make_action<ValueSpec>(checked_duration(call, duration), std::move(property), amount, is_relative);
}

}  // namespace

std::optional<Action> eased_speed_tween(const Action& action, const Ease& ease) {
    const auto* tween = dynamic_cast<const ValueSpec*>(&spec_of(action));
    return tween != nullptr ? tween->eased_speed(ease) : std::nullopt;
}

Action tween_to(const char* call, TweenedProperty property, const Values& target, Seconds duration) {
    return value_tween(call, std::move(property), target, duration, false);
}

Action tween_by(const char* call, TweenedProperty property, const Values& change, Seconds duration) {
    return value_tween(call, std::move(property), change, duration, true);
}

}  // namespace puck::detail
