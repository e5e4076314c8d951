#pragma once

// What the public getters make of spaces. Each gives the bits of the plain sum in floats. Where that overflows, it is
// done again in doubles, and stops at the largest float.

#include <puck/core/transform.hpp>

#include <optional>

namespace puck::detail {

bool is_finite_transform(const Transform& transform);

// The transform's own numbers may have overflowed.
Vec2 finite_point(const Transform& transform, Vec2 point);
Rect finite_bounds(const Transform& transform, Rect rect);
Transform finite_product(const Transform& outer, const Transform& inner);
/// The point that the transform maps to `point`. None if it flattens the plane.
std::optional<Vec2> finite_preimage(const Transform& transform, Vec2 point);

}  // namespace puck::detail
