#pragma once

// When the game puts a body elsewhere, its joints would pull it part of the way back. So what they hold goes along.

#include "physics/joint.hpp"

#include <span>
#include <vector>

namespace puck::physics {

/// A move of a body that takes no time, in the world's space.
struct Leap {
    BodyId body = no_body;
    Vec2 old_origin{};
    float old_angle = 0;
    Vec2 origin{};
    float angle = 0;
    /// Joints from this serial on were made after it.
    std::uint64_t later_joints = 0;
    /// It is one step of many, so what is joined to it trails behind, and does not keep its bearing.
    bool tows = false;
    /// Nothing is drawn or hit on the way.
    bool is_jump = false;
};

/// To the leaps that the game has made, adds those of the other bodies that their joints take along. Nothing follows
/// through a joint beyond which something is held in place. A mere turn may be dropped.
void add_followers(std::span<const Body> bodies, std::span<const Joint> joints, std::vector<Leap>& leaps);

}  // namespace puck::physics
