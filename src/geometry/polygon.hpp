#pragma once

// Simple polygons: checking, simplifying and splitting them.

#include "geometry/pieces.hpp"

#include <optional>
#include <span>
#include <vector>

namespace puck::geometry {

/// There must be a point.
Rect box_around(std::span<const Vec2> points);

/// Positive for an anticlockwise polygon.
double signed_area(std::span<const Vec2> corners);

/// Without the corners at which the polygon goes straight on. No corner may repeat the one before it.
std::vector<Vec2> without_straight_corners(std::span<const Vec2> corners);

/// The start of a side that crosses or touches another; none if the polygon is simple.
std::optional<Vec2> find_crossing(std::span<const Vec2> corners);

/// Keeps enough corners to stay within `tolerance` of all the others. The result may cross itself.
std::vector<Vec2> simplified(std::span<const Vec2> corners, float tolerance);

/// Appends convex pieces that exactly fill a simple anticlockwise polygon. The time is quadratic in the corners.
void split_into_pieces(std::span<const Vec2> corners, std::vector<Piece>& pieces);

}  // namespace puck::geometry
