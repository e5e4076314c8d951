#pragma once

#include <puck/core/rect.hpp>
#include <puck/core/vec2.hpp>

#include <optional>

namespace puck {

/// An affine map from one space to another, given by where it takes the two axes and the origin.
struct Transform {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 origin{};

    /// Scales, then rotates, then moves.
    static Transform from(Vec2 position, Angle rotation = {}, Vec2 scale = {1, 1});

    constexpr Vec2 apply(Vec2 point) const { return apply_to_vector(point) + origin; }
    /// Like apply(), without the move: for directions and offsets.
    constexpr Vec2 apply_to_vector(Vec2 vector) const { return x_axis * vector.x + y_axis * vector.y; }
    /// The smallest axis-aligned rectangle that holds the mapped `rect`.
    Rect bounds_of(Rect rect) const;

    /// The factor by which areas grow; negative when the map mirrors.
    constexpr float determinant() const { return cross(x_axis, y_axis); }
    /// The map that undoes this one; none when this one flattens the plane (a scale of zero).
    std::optional<Transform> inverse() const;

    /// The map that applies `inner`, then `outer`.
    friend constexpr Transform operator*(const Transform& outer, const Transform& inner) {
        return {outer.apply_to_vector(inner.x_axis), outer.apply_to_vector(inner.y_axis), outer.apply(inner.origin)};
    }
    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

}  // namespace puck
