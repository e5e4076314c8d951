#pragma once

// Tests between two convex pieces that are in one space.

#include "geometry/pieces.hpp"

namespace puck::geometry {

/// How far apart two things are along `normal`, which points from the first to the second.
struct Gap {
    /// Negative when they overlap.
    float distance = 0;
    Vec2 normal{};
};

/// The widest gap in any direction, with `a` moved by `travel * time`: the distance, or the least depth of overlap.
Gap gap_between(const Piece& a, const Piece& b, Vec2 travel = {}, double time = 0);

/// How far the piece reaches along a direction of length 1.
float reach_along(const Piece& piece, Vec2 direction);

/// Midway between the places where the pieces face each other along `normal`.
Vec2 meeting_point(const Piece& a, const Piece& b, Vec2 normal);

}  // namespace puck::geometry
