#pragma once

#include "contacts/terrains.hpp"

#include <functional>
#include <limits>
#include <optional>

namespace puck::detail {

/// The search for a free place by a mover, an agent or a body that is inside something solid, however deep.
struct Dig {
    static constexpr float closed = std::numeric_limits<float>::infinity();
    /// For `cost_of`: a way through a wall of the room that the digger was in.
    static constexpr float cost_of_leaving_room = 1e5f;

    /// In the digger's own space, like the directions and the result.
    Vec2 start;
    /// Round the digger, at the start.
    Rect bounds;
    Transform to_world{};
    /// Of length 1, or zero in a view from above, where the map has no roof to stand on.
    Vec2 up{};
    /// What is solid to it.
    collision::Filter filter;

    /// How much farther along a direction it must at least go from a place: zero if it is free there, and `closed` if
    /// there is no way on.
    using Probe = std::function<float(Vec2 place, Vec2 direction)>;

    /// If set: how many times as long the way to a free place counts. `closed` rules it out.
    std::function<float(Vec2 place)> cost_of{};

    /// A near free place, on the map if it finds any there. Where new tiles have covered the digger, it passes no old
    /// one if it can help it. It digs straight shafts in all directions, and so costs some dozens of probes for a
    /// shallow place and at most some thousands for each shaft.
    std::optional<Vec2> free_place(Terrains& terrains, const Probe& probe) const;
};

}  // namespace puck::detail
