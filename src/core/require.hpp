#pragma once

// Argument checks. `what` names the call and the argument: "Node::set_position: the position".

#include <puck/core/color.hpp>
#include <puck/core/rect.hpp>
#include <puck/core/time.hpp>

#include <cmath>
#include <limits>

namespace puck {

/// Throws Error: "<what> is <value>, but must be <rule>".
[[noreturn]] void refuse(const char* what, double value, const char* rule);
[[noreturn]] void refuse(const char* what, Vec2 value, const char* rule);

inline bool is_finite(Vec2 v) {
    return std::isfinite(v.x) && std::isfinite(v.y);
}

inline void require_finite(double value, const char* what) {
    if (!std::isfinite(value)) refuse(what, value, "a finite number");
}

inline void require_finite(Vec2 value, const char* what) {
    if (!is_finite(value)) refuse(what, value, "finite");
}

inline void require_finite(Angle value, const char* what) {
    if (std::abs(value.precise_radians()) <= std::numeric_limits<float>::max()) return;
    refuse(what, value.radians(), "a finite number");
}

inline void require_finite(Color value, const char* what) {
    require_finite(value.r + value.g + value.b + value.a, what);
}

inline void require_positive(double value, const char* what) {
    if (!std::isfinite(value) || value <= 0) refuse(what, value, "above zero");
}

inline void require_positive(Vec2 value, const char* what) {
    if (!is_finite(value) || value.x <= 0 || value.y <= 0) refuse(what, value, "above zero on both axes");
}

inline void require_not_negative(double value, const char* what) {
    if (!std::isfinite(value) || value < 0) refuse(what, value, "zero or more");
}

inline void require_not_negative(Vec2 value, const char* what) {
    if (!is_finite(value) || value.x < 0 || value.y < 0) refuse(what, value, "zero or more on both axes");
}

inline void require_not_negative(Seconds value, const char* what) {
    require_not_negative(value.count(), what);
}

void require_positive(Seconds value, const char* what);
void require_within(double value, double low, double high, const char* what);
/// Finite, with `min` at or below `max`.
void require_valid(Rect value, const char* what);

}  // namespace puck
