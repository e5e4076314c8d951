#include <puck/core/transform.hpp>

#include "core/require.hpp"
#include "core/trig.hpp"

#include <puck/core/math.hpp>

#include <algorithm>
#include <cmath>

namespace puck {
namespace {

// In double, so that the squares of very large and very small floats neither overflow nor vanish.
double precise_length(Vec2 v) {
    const double x = v.x;
    const double y = v.y;
    return std::sqrt(x * x + y * y);
}

}  // namespace

Angle wrapped(Angle angle) {
    return Angle::from_radians(std::remainder(unwound_radians(angle), 2 * pi));
}

float length(Vec2 v) {
    return static_cast<float>(precise_length(v));
}

float distance(Vec2 a, Vec2 b) {
    return length(b - a);
}

Vec2 normalized(Vec2 v) {
    const double size = precise_length(v);
    if (size == 0) return {};
    return {v.x / size, v.y / size};
}

Vec2 limited(Vec2 v, float max_length) {
    require_not_negative(max_length, "limited: the length");
    return length(v) > max_length ? normalized(v) * max_length : v;
}

Vec2 rotated(Vec2 v, Angle angle) {
    const Vec2 x_axis = unit_vector(angle);
    return x_axis * v.x + perpendicular(x_axis) * v.y;
}

Vec2 reflected(Vec2 v, Vec2 normal) {
    const Vec2 unit = normalized(normal);
    return v - unit * (2 * dot(v, unit));
}

float Angle::sine() const {
    return cos_sin(unwound_radians(*this)).y;
}

float Angle::cosine() const {
    return cos_sin(unwound_radians(*this)).x;
}

Vec2 unit_vector(Angle angle) {
    return cos_sin(unwound_radians(angle));
}

Angle angle_of(Vec2 v) {
    if (v == Vec2{}) return {};
    return Angle::from_radians(math::atan2(static_cast<double>(v.y), static_cast<double>(v.x)));
}

Vec2 clamped(Vec2 point, Rect area) {
    return {std::max(area.min.x, std::min(point.x, area.max.x)), std::max(area.min.y, std::min(point.y, area.max.y))};
}

Transform Transform::from(Vec2 position, Angle rotation, Vec2 scale) {
    const Vec2 along = rotation.precise_radians() == 0 ? Vec2{1, 0} : unit_vector(rotation);
    return {along * scale.x, perpendicular(along) * scale.y, position};
}

Rect Transform::bounds_of(Rect rect) const {
    const Vec2 half = rect.size() / 2;
    const Vec2 center = apply(rect.center());
    const Vec2 reach{std::abs(x_axis.x) * half.x + std::abs(y_axis.x) * half.y,
                     std::abs(x_axis.y) * half.x + std::abs(y_axis.y) * half.y};
    return {center - reach, center + reach};
}

std::optional<Transform> Transform::inverse() const {
    const float area = determinant();
    if (!std::isnormal(area)) return std::nullopt;
    Transform result{Vec2{y_axis.y, -x_axis.y} / area, Vec2{-y_axis.x, x_axis.x} / area, {}};
    result.origin = -result.apply_to_vector(origin);
    return result;
}

}  // namespace puck
