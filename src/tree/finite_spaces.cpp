#include "tree/finite_spaces.hpp"

#include "core/require.hpp"
#include "tree/node_table.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace puck::detail {
namespace {

float narrowed_to_float(double value) {
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -largest, largest));
}

double widened_float(float value) {
    return kept_finite(value);
}

}  // namespace

bool is_finite_transform(const Transform& transform) {
    return is_finite(transform.x_axis) && is_finite(transform.y_axis) && is_finite(transform.origin);
}

Vec2 finite_point(const Transform& transform, Vec2 point) {
    if (const Vec2 plain = transform.apply(point); is_finite(plain)) return plain;
    const auto along = [&](float Vec2::* axis) {
        return narrowed_to_float(widened_float(transform.x_axis.*axis) * widened_float(point.x) +
                                 widened_float(transform.y_axis.*axis) * widened_float(point.y) +
                                 widened_float(transform.origin.*axis));
    };
    return {along(&Vec2::x), along(&Vec2::y)};
}

Rect finite_bounds(const Transform& transform, Rect rect) {
    if (const Rect plain = transform.bounds_of(rect); is_finite(plain.min) && is_finite(plain.max)) return plain;
    const Vec2 first = finite_point(transform, rect.min);
    Rect box{first, first};
    for (const Vec2 corner : {rect.max, Vec2{rect.min.x, rect.max.y}, Vec2{rect.max.x, rect.min.y}}) {
        const Vec2 point = finite_point(transform, corner);
        box = united(box, {point, point});
    }
    return box;
}

Transform finite_product(const Transform& outer, const Transform& inner) {
    if (const Transform plain = outer * inner; is_finite_transform(plain)) return plain;
    const Transform linear{outer.x_axis, outer.y_axis, {}};
    return {finite_point(linear, inner.x_axis), finite_point(linear, inner.y_axis), finite_point(outer, inner.origin)};
}

std::optional<Vec2> finite_preimage(const Transform& transform, Vec2 point) {
    if (const std::optional<Transform> inverse = transform.inverse()) {
        if (const Vec2 plain = inverse->apply(point); is_finite(plain)) return plain;
    }
    const auto [a, b] = std::pair{widened_float(transform.x_axis.x), widened_float(transform.x_axis.y)};
    const auto [c, d] = std::pair{widened_float(transform.y_axis.x), widened_float(transform.y_axis.y)};
    const double area = a * d - b * c;
    if (area == 0) return std::nullopt;
    const double x = widened_float(point.x) - widened_float(transform.origin.x);
    const double y = widened_float(point.y) - widened_float(transform.origin.y);
    return Vec2{narrowed_to_float((x * d - y * c) / area), narrowed_to_float((y * a - x * b) / area)};
}

}  // namespace puck::detail
