#include <puck/core/math.hpp>

#include <puck_libm.h>

#include <algorithm>

namespace puck::math {
namespace {

template <class Real>
Real interpolated(Real from, Real to, Real t) {
    // Across zero the difference may overflow, and this form is exact at both ends.
    if ((from <= 0 && to >= 0) || (from >= 0 && to <= 0)) return t * to + (1 - t) * from;
    if (t == 1) return to;
    const Real value = from + t * (to - from);
    return (t > 1) == (to > from) ? std::max(to, value) : std::min(to, value);
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is the function that is defined
#define PUCK_FROM_LIBM(name)                                                                                           \
    float name(float x) {                                                                                              \
        return puck_##name##f(x);                                                                                      \
    }                                                                                                                  \
    double name(double x) {                                                                                            \
        return puck_##name(x);                                                                                         \
    }
// NOLINTEND(bugprone-macro-parentheses)
PUCK_FROM_LIBM(sin)
PUCK_FROM_LIBM(cos)
PUCK_FROM_LIBM(tan)
PUCK_FROM_LIBM(asin)
PUCK_FROM_LIBM(acos)
PUCK_FROM_LIBM(atan)
PUCK_FROM_LIBM(exp)
PUCK_FROM_LIBM(exp2)
PUCK_FROM_LIBM(expm1)
PUCK_FROM_LIBM(log)
PUCK_FROM_LIBM(log2)
PUCK_FROM_LIBM(log10)
PUCK_FROM_LIBM(cbrt)
PUCK_FROM_LIBM(tanh)
#undef PUCK_FROM_LIBM

float atan2(float y, float x) {
    return puck_atan2f(y, x);
}
double atan2(double y, double x) {
    return puck_atan2(y, x);
}

float pow(float base, float exponent) {
    return puck_powf(base, exponent);
}
double pow(double base, double exponent) {
    return puck_pow(base, exponent);
}

float hypot(float x, float y) {
    return puck_hypotf(x, y);
}
double hypot(double x, double y) {
    return puck_hypot(x, y);
}

float lerp(float from, float to, float t) {
    return interpolated(from, to, t);
}
double lerp(double from, double to, double t) {
    return interpolated(from, to, t);
}

}  // namespace puck::math
