#pragma once

// Exact tests between placed shapes. None allocates, and an empty shape meets nothing.

#include <puck/geometry/contact.hpp>
#include <puck/geometry/shape.hpp>

#include <optional>

namespace puck::geometry {

/// Shapes this near, in points, count as touching, so that rounding does not part sides that meet exactly.
inline constexpr float touch_tolerance = 1e-3f;

/// A shape where a transform puts it. An argument, not to be kept.
struct Placed {
    const Shape& shape;
    const Transform& transform;
};

/// A shape on its way between two placements. Its origin goes in a straight line while it turns the short way round
/// and changes scale evenly. A change of mirroring is a jump at the start. An argument, not to be kept.
struct Moving {
    const Shape& shape;
    const Transform& from;
    const Transform& to;
};

/// Where a ray or a cast shape first meets a shape.
struct Hit {
    Vec2 point{};
    /// Out of the surface that was hit.
    Vec2 normal{};
    /// How far along the way, 0 to 1.
    float fraction = 0;
};

/// The nearest points of two shapes.
struct Nearest {
    /// Zero when they overlap.
    float distance = 0;
    Vec2 on_a{};
    Vec2 on_b{};
};

/// The smallest axis-aligned rectangle that holds the shape.
Rect bounds(Placed placed);
bool contains(Placed placed, Vec2 point);

bool intersects(Placed a, Placed b);
/// Has a value exactly when intersects() is true, and costs more.
std::optional<Contact> overlap(Placed a, Placed b);
/// The first touch on the way. Its time is 0 if they overlap from the start. Like the casts, it may miss a graze that
/// only the tolerance makes a touch.
std::optional<Contact> sweep(Moving a, Moving b);

/// A ray that starts in or on the shape does not hit it.
std::optional<Hit> ray_cast(Vec2 from, Vec2 to, Placed target);
/// Slides `mover` by `offset`. Parts that touch at the start are a hit only if the move takes them deeper, so a shape
/// can slide along a wall or leave it.
std::optional<Hit> shape_cast(Placed mover, Vec2 offset, Placed target);

std::optional<Nearest> nearest(Placed a, Placed b);
std::optional<Nearest> nearest(Vec2 point, Placed b);

}  // namespace puck::geometry
