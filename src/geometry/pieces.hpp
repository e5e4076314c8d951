#pragma once

// What a Shape is made of, for physics and the debug overlay.

#include <puck/geometry/path.hpp>
#include <puck/geometry/shape.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace puck::geometry {

/// Box2D's limit.
inline constexpr std::size_t max_piece_corners = 8;

/// A convex part of a shape: a point, segment or anticlockwise polygon, thickened by an ellipse. So a circle is one
/// corner with a rounding, a capsule is two, and a chain's link is two without. Polygons are never rounded.
struct Piece {
    std::array<Vec2, max_piece_corners> corners{};
    std::size_t count = 0;
    /// The ellipse is `round_x * cos(t) + round_y * sin(t)`; both are zero for a sharp piece.
    Vec2 round_x{};
    Vec2 round_y{};

    std::span<const Vec2> points() const { return {corners.data(), count}; }
    bool rounded() const { return round_x != Vec2{} || round_y != Vec2{}; }
    /// The rounding's radius (zero if sharp), or none if it is not a circle.
    std::optional<float> radius() const;

    /// Still anticlockwise if `transform` mirrors.
    Piece transformed(const Transform& transform) const;
    Rect bounds() const;
    float area() const;
};

std::size_t piece_count(const Shape& shape);
/// In the shape's own space. Allocates nothing.
Piece piece_at(const Shape& shape, std::size_t index);
/// The shape's segments, chains and loops, whose links are also its sharp pieces of two corners.
std::span<const Polyline> chains_of(const Shape& shape);

/// Appends the lines that draw the shape's edge, two points for each. Seams between pieces are left out.
void append_edge_lines(const Shape& shape, const Transform& transform, std::vector<Vec2>& lines);

}  // namespace puck::geometry
