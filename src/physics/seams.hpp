#pragma once

// Where obstacles lie flush, Box2D still sees each one's corners. These find the contacts that only that causes.

#include <box2d/box2d.h>

#include <functional>
#include <optional>

namespace puck::physics {

/// The least of `dot(point, direction)` over a shape's core, without its radius.
float lowest_along(const b2Shape& shape, b2Vec2 direction);

/// Whether two polygons meet only skin to skin beyond a corner, as a sliding box meets the next tile of a flat floor.
bool is_seam(const b2Contact& contact);

/// The side of a polygon that a ball is nearest to lying on, where it touches that side's end. In the world's space.
struct CornerSide {
    b2Vec2 normal;
    /// In line with the side, and past the gap that two skins leave between flush polygons.
    b2Vec2 beyond;
};

/// None unless the contact is between a polygon's corner and a circle.
std::optional<CornerSide> corner_side(const b2Contact& contact);
/// Whether a fixture has a side that carries that one on in a straight line.
bool continues(const CornerSide& side, const b2Fixture& next);

/// Whether a polygon has dipped into a flush joint, and meets a side that the neighbour hides.
bool meets_hidden_side(const b2Contact& contact, const std::function<bool(const CornerSide&)>& is_continued);

/// Where a polygon lies a little tilted across a flush joint, Box2D pushes it along its own normal, and so speeds it up
/// or slows it. This makes the contact push along the obstacle's. `is_continued` is asked about a polygon's corners.
void level_face(b2Contact& contact, const std::function<bool(const CornerSide&)>& is_continued);

}  // namespace puck::physics
