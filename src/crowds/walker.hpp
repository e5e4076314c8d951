#pragma once

#include <puck/collision/category.hpp>
#include <puck/core/vec2.hpp>

#include <cstdint>

namespace puck::detail {

/// In radii. It bounds the part of a map that one walker has searched.
inline constexpr float longest_walker_step = 1000;

/// An agent during one step, in the world's space or the screen's.
struct Walker {
    Vec2 position{};
    /// How far it would go if nothing were in the way.
    Vec2 step{};
    /// The length of one at its top speed.
    float top_step = 0;
    /// Its middle as other agents see it is this far off. So no two are in the same place, or meet exactly head on.
    Vec2 lean{};
    float radius = 0;
    float weight = 0;
    /// The part of an overlap with its equal that it gives way by. Zero if it is not to be moved.
    float give = 0;
    Mask flocks{};
    Mask solid{};
};

}  // namespace puck::detail
