#pragma once

#include <puck/geometry/shape.hpp>

namespace puck::physics {

/// How a shape's area is spread.
struct Spread {
    double area = 0;
    Vec2 centroid{};
    /// The mean square distance from the centroid: the inertia for each unit of mass.
    double gyration = 0;
};

/// Of the shape as `stretch` maps it.
Spread spread_of(const Shape& shape, const Transform& stretch);

}  // namespace puck::physics
