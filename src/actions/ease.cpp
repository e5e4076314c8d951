#include <puck/actions/ease.hpp>

#include "actions/child_run.hpp"
#include "actions/timed.hpp"
#include "actions/tween.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "core/scoped_value.hpp"

#include <puck/core/math.hpp>

#include <algorithm>
#include <cmath>

namespace puck {
namespace detail {
namespace {

/// Moves its part's clock to the furthest that the curve has reached, and bends the rest: see ActionContext::Bend.
class EasedSpec final : public CompositeSpec {
public:
    EasedSpec(Action part, Ease ease)
        : CompositeSpec{spec_of(part).duration(), sizeof(State) + spec_of(part).state_size(), {&part, 1}},
          part_{std::move(part)}, ease_{std::move(ease)} {}

    void start(ActionContext& context, void* state) const override { ::new (state) State{.sped = context.slot}; }

    void show_first_frame(ActionContext& context, void* state) const override {
        state_as<State>(state).child.show_first_frame(part_, context);
    }

    Leftover advance(ActionContext& context, void* state, double seconds) const override {
        State& run = state_as<State>(state);
        if (!nesting().changes_speed || context.steadied != nullptr) return follow(context, run, seconds);
        // Or the speed that it sets would bend its own curve.
        const double steadying = context.steadying(run.sped);
        Leftover leftover;
        {
            const ScopedValue steadied{context.steadied, &run.sped};
            const ScopedValue pace{context.pace, context.pace * steadying};
            leftover = follow(context, run, std::max(0.0, seconds) * steadying);
        }
        return leftover ? Leftover{context.unsteadied(*leftover, steadying)} : std::nullopt;
    }

    void end(ActionContext& context, void* state, Ending) const override {
        state_as<State>(state).child.stop(part_, context);
    }

    Action reversed() const override { return ease_.mirrored()(part_.reversed()); }

private:
    struct State {
        double elapsed = 0;
        double reached = 0;
        /// The node whose speed its part changes, if it does.
        Slot sped = no_slot;
        ChildRun child{};
    };

    Leftover follow(ActionContext& context, State& run, double seconds) const {
        const Leftover leftover = run_clock(context, run.elapsed, seconds, duration());
        // A part with a random wait may end before the curve does, or go on after it at an even pace.
        if (run.child.turns() > 0) return leftover;
        if (leftover) return run.child.advance(part_, context, run.elapsed - std::exchange(run.reached, run.elapsed));

        const float progress = progress_of(context, run.elapsed, duration());
        const double shown = duration() * (progress > 0 && progress < 1 ? ease_(progress) : progress);
        if (context.stopped()) return std::nullopt;
        const double short_of_the_end = duration() * (1 - 1e-4) - 4 * time_tolerance;
        const double reached = std::max(run.reached, std::min(shown, short_of_the_end));
        const ScopedValue bend{context.bend, ActionContext::Bend{shown - reached}};
        run.child.advance(part_, context, reached - std::exchange(run.reached, reached));
        return std::nullopt;
    }

    Action part_;
    Ease ease_;
};

// One coordinate of a cubic Bézier curve from 0 to 1.
float unit_bezier(float first, float second, float t) {
    return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;
}

}  // namespace
}  // namespace detail

float Ease::operator()(float progress) const {
    require_finite(progress, "Ease: the progress");
    if (progress <= 0 || progress >= 1) return std::clamp(progress, 0.0f, 1.0f);
    const float at = is_mirrored_ ? 1 - progress : progress;
    float eased = at;
    if (at > 0 && at < 1 && plain_ != nullptr) eased = plain_(at);
    if (at > 0 && at < 1 && custom_) eased = (*custom_)(at);
    require_finite(eased, "Ease: the curve's result");
    return is_mirrored_ ? 1 - eased : eased;
}

Action Ease::operator()(Action action) const {
    const detail::ActionSpec& spec = detail::spec_of(action);
    if (!std::isfinite(spec.duration())) fail("Ease: an endless action cannot be eased; ease the part that repeats");
    if (spec.duration() == 0 || (plain_ == nullptr && !custom_)) return action;

    // Folded into a tween, a built-in curve runs in the dense loops.
    const auto* tween = dynamic_cast<const detail::TweenSpec*>(&spec);
    if (tween != nullptr && tween->options().curve == nullptr && detail::mirror_of(plain_) != nullptr) {
        detail::TweenOptions options = tween->options();
        options.curve = plain_;
        return detail::make_action<detail::TweenSpec>(spec.duration(), options);
    }
    return detail::make_action<detail::EasedSpec>(std::move(action), *this);
}

Ease Ease::mirrored() const {
    if (plain_ == nullptr && !custom_) return {};
    if (const detail::Curve mirror = detail::mirror_of(plain_)) return Ease{detail::BuiltInCurve{mirror}};
    Ease opposite = *this;
    opposite.is_mirrored_ = !is_mirrored_;
    return opposite;
}

Ease ease::custom(std::function<float(float)> curve) {
    if (!curve) fail("ease::custom: the curve is empty");
    Ease result;
    result.custom_ = std::make_shared<const std::function<float(float)>>(std::move(curve));
    return result;
}

Ease ease::cubic_bezier(float x1, float y1, float x2, float y2) {
    require_within(x1, 0, 1, "ease::cubic_bezier: x1");
    require_finite(y1, "ease::cubic_bezier: y1");
    require_within(x2, 0, 1, "ease::cubic_bezier: x2");
    require_finite(y2, "ease::cubic_bezier: y2");
    return custom([=](float progress) {
        // x only rises, so halving finds where it is `progress`, to the precision of a float.
        float t = 0.5f;
        for (int bit = 2; bit <= 24; ++bit) {
            t += std::ldexp(detail::unit_bezier(x1, x2, t) < progress ? 1.0f : -1.0f, -bit);
        }
        return detail::unit_bezier(y1, y2, t);
    });
}

Ease ease::power_in(float exponent) {
    require_positive(exponent, "ease::power_in: the exponent");
    return custom([exponent](float progress) { return math::pow(progress, exponent); });
}

}  // namespace puck
