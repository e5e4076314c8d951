#pragma once

// Between points and the solver's lengths.

#include <puck/core/vec2.hpp>

namespace puck::physics {

/// Box2D's tolerances are fixed in its own unit of length. This size of unit lets resting bodies sink a third of a
/// point and move 128 points a step, and as a power of two it converts exactly. It has no bearing on mass.
inline constexpr float points_per_unit = 64;
inline constexpr float square_points_per_unit = points_per_unit * points_per_unit;

/// Converts to any vector type of the solver's.
struct SolverVector {
    float x;
    float y;

    template <class Vector>
    operator Vector() const {
        return Vector{x, y};
    }
};

inline SolverVector to_units(Vec2 points) {
    return {points.x / points_per_unit, points.y / points_per_unit};
}

template <class Vector>
Vec2 to_points(const Vector& units) {
    return {units.x * points_per_unit, units.y * points_per_unit};
}

}  // namespace puck::physics
