// Robert Penner's easing equations. Each family is made from its `in` curve.

#include "actions/tween.hpp"

#include <puck/actions/ease.hpp>
#include <puck/core/math.hpp>

#include "core/trig.hpp"

#include <algorithm>
#include <cmath>

namespace puck {
namespace detail::curves {
namespace {

float sine(float t) {
    return 1 - cos_sin(t * pi / 2).x;
}

template <int exponent>
float power(float t) {
    if constexpr (exponent == 1) {
        return t;
    } else {
        return t * power<exponent - 1>(t);
    }
}

float expo(float t) {
    return t <= 0 ? 0 : math::exp2(10 * (t - 1));
}

float circ(float t) {
    return 1 - std::sqrt(std::max(0.0f, 1 - t * t));
}

constexpr float tenth_overshoot = 1.70158f;

float backing(float t, float overshoot) {
    return t * t * ((overshoot + 1) * t - overshoot);
}

float back(float t) {
    return backing(t, tenth_overshoot);
}

float wide_back(float t) {
    return backing(t, tenth_overshoot * 1.525f);
}

float ringing(float t, float period) {
    return expo(t) * cos_sin((t - 1) * 2 * pi / period).x;
}

float elastic(float t) {
    return ringing(t, 0.3f);
}

float wide_elastic(float t) {
    return ringing(t, 0.45f);
}

// Four parabolas, each half as wide as the one after it. In these units the last is 2 wide, and ends at its top.
float bounce(float t) {
    const float before_end = (1 - t) * 2.75f;
    const auto hop = [&](float top, float reach) { return reach * reach - (before_end - top) * (before_end - top); };
    if (before_end < 1) return hop(0, 1);
    if (before_end < 2) return hop(1.5f, 0.5f);
    if (before_end < 2.5f) return hop(2.25f, 0.25f);
    return hop(2.625f, 0.125f);
}

template <Curve in>
float backwards(float t) {
    return 1 - in(1 - t);
}

template <Curve in>
float both_ways(float t) {
    return t < 0.5f ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2;
}

struct Family {
    Curve in;
    Curve out;
    Curve in_out;
};

template <Curve in, Curve half = in>
constexpr Family family{in, backwards<in>, both_ways<half>};

constexpr Family sine_family = family<sine>;
constexpr Family quad_family = family<power<2>>;
constexpr Family cubic_family = family<power<3>>;
constexpr Family quart_family = family<power<4>>;
constexpr Family quint_family = family<power<5>>;
constexpr Family expo_family = family<expo>;
constexpr Family circ_family = family<circ>;
constexpr Family back_family = family<back, wide_back>;
constexpr Family elastic_family = family<elastic, wide_elastic>;
constexpr Family bounce_family = family<bounce>;

}  // namespace
}  // namespace detail::curves

detail::Curve detail::mirror_of(Curve curve) {
    using namespace curves;
    for (const Family& known : {sine_family, quad_family, cubic_family, quart_family, quint_family, expo_family,
                                circ_family, back_family, elastic_family, bounce_family}) {
        if (curve == known.in) return known.out;
        if (curve == known.out) return known.in;
        if (curve == known.in_out) return curve;
    }
    return nullptr;
}

namespace ease {

namespace curves = detail::curves;
using detail::BuiltInCurve;

constinit const Ease linear;
constinit const Ease sine_in{BuiltInCurve{curves::sine_family.in}};
constinit const Ease sine_out{BuiltInCurve{curves::sine_family.out}};
constinit const Ease sine_in_out{BuiltInCurve{curves::sine_family.in_out}};
constinit const Ease quad_in{BuiltInCurve{curves::quad_family.in}};
constinit const Ease quad_out{BuiltInCurve{curves::quad_family.out}};
constinit const Ease quad_in_out{BuiltInCurve{curves::quad_family.in_out}};
constinit const Ease cubic_in{BuiltInCurve{curves::cubic_family.in}};
constinit const Ease cubic_out{BuiltInCurve{curves::cubic_family.out}};
constinit const Ease cubic_in_out{BuiltInCurve{curves::cubic_family.in_out}};
constinit const Ease quart_in{BuiltInCurve{curves::quart_family.in}};
constinit const Ease quart_out{BuiltInCurve{curves::quart_family.out}};
constinit const Ease quart_in_out{BuiltInCurve{curves::quart_family.in_out}};
constinit const Ease quint_in{BuiltInCurve{curves::quint_family.in}};
constinit const Ease quint_out{BuiltInCurve{curves::quint_family.out}};
constinit const Ease quint_in_out{BuiltInCurve{curves::quint_family.in_out}};
constinit const Ease expo_in{BuiltInCurve{curves::expo_family.in}};
constinit const Ease expo_out{BuiltInCurve{curves::expo_family.out}};
constinit const Ease expo_in_out{BuiltInCurve{curves::expo_family.in_out}};
constinit const Ease circ_in{BuiltInCurve{curves::circ_family.in}};
constinit const Ease circ_out{BuiltInCurve{curves::circ_family.out}};
constinit const Ease circ_in_out{BuiltInCurve{curves::circ_family.in_out}};
constinit const Ease back_in{BuiltInCurve{curves::back_family.in}};
constinit const Ease back_out{BuiltInCurve{curves::back_family.out}};
constinit const Ease back_in_out{BuiltInCurve{curves::back_family.in_out}};
constinit const Ease elastic_in{BuiltInCurve{curves::elastic_family.in}};
constinit const Ease elastic_out{BuiltInCurve{curves::elastic_family.out}};
constinit const Ease elastic_in_out{BuiltInCurve{curves::elastic_family.in_out}};
constinit const Ease bounce_in{BuiltInCurve{curves::bounce_family.in}};
constinit const Ease bounce_out{BuiltInCurve{curves::bounce_family.out}};
constinit const Ease bounce_in_out{BuiltInCurve{curves::bounce_family.in_out}};

}  // namespace ease
}  // namespace puck
