#pragma once

// What is drawn at a point. The points are in the world as Screen::viewer() shows it, after parallax.

#include "tree/stage.hpp"

#include <optional>

namespace puck::detail {

/// In the node's space; none if it has a scale of zero.
std::optional<Vec2> local_point(const Stage& stage, Slot slot, Vec2 seen_point);
/// Whether a group above the node cuts it off there.
bool is_clipped(const Stage& stage, Slot slot, Vec2 seen_point);

}  // namespace puck::detail
