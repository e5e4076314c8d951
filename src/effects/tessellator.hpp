#pragma once

// Polygons of any kind, which may touch and cross, made simple. Both calls allocate.

#include "effects/loops.hpp"

#include <cstdint>

namespace puck::effects {

/// Which points are inside, by the number of times that the loops go round them anticlockwise.
enum class Winding { odd, nonzero, positive };

/// Replaces `out` with loops that do not cross and that have the inside on their left.
void find_boundary(const Loops& loops, Winding winding, Loops& out);

struct Triangulation {
    /// The places where edges cross. Their indices follow those of the loops' own points.
    std::vector<Vec2> crossings;
    std::vector<std::uint32_t> indices;
};

/// Replaces `out` with triangles that cover the inside once.
void triangulate(const Loops& loops, Winding winding, Triangulation& out);

}  // namespace puck::effects
