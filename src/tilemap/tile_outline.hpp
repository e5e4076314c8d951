#pragma once

// Merges the shapes of neighbouring tiles into the edge of what they cover together.

#include "geometry/pieces.hpp"

#include <array>
#include <functional>
#include <span>
#include <vector>

namespace puck::tilemap {

/// A polygon or a line of a tile.
struct OutlinePart {
    geometry::Piece piece;
    /// Sides are joined only within a material.
    int material = 0;
    /// A part that is not wanted is there only as a neighbour.
    bool is_wanted = false;
    /// A one-way part can be stood on whatever lies on it.
    bool keeps_top = false;
};

/// A straight side, with the solid on its left.
struct OutlineSide {
    /// Where the outline comes from, the side's two ends, and where the outline goes on to.
    std::array<Vec2, 4> points;
    int material = 0;
};

/// Whether a side of the first material is no longer an edge where the second lies against it.
using IsHiddenBy = std::function<bool(int, int)>;

/// The sides of the wanted parts that lie against no other. Costs the square of the number of parts.
std::vector<OutlineSide> merged_outline(std::span<const OutlinePart> parts, const IsHiddenBy& is_hidden_by);

}  // namespace puck::tilemap
