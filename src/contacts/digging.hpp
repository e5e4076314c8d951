#pragma once

#include "contacts/terrains.hpp"

#include <functional>
#include <optional>

namespace puck::detail {

/// The search for a free place by a mover, an agent or a body that is inside something solid, however deep.
struct Dig {
    /// In the digger's own space, like the directions and the result.
    Vec2 start;
    Transform to_world{};
    /// Of length 1. It goes this way, against it or across it, and of two equal ways prefers this one.
    Vec2 up{0, 1};
    /// One more direction to try, if not zero.
    Vec2 slant{};
    /// What is solid to it.
    collision::Filter filter;

    /// How much farther along a direction it must at least go from a place: zero if it is free there, and infinite if
    /// there is no way on.
    using Probe = std::function<float(Vec2 place, Vec2 direction)>;

    /// The nearest free place, though one on the map comes before a nearer one beyond its edge. It costs a probe for
    /// each step that far in each direction.
    std::optional<Vec2> free_place(Terrains& terrains, const Probe& probe) const;
};

}  // namespace puck::detail
