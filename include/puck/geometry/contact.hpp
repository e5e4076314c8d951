#pragma once

#include <puck/core/vec2.hpp>

namespace puck {

/// Where and when two things touch, in the world's space.
struct Contact {
    /// Midway between the two surfaces; where two flat sides meet, the middle of the part that they share.
    Vec2 point{};
    /// Of length 1, pointing from the first thing to the second.
    Vec2 normal{};
    /// How far the second must move along `normal` to come free; zero at the moment of a precise impact. For concave
    /// shapes and masks it counts only the parts that overlap now.
    float depth = 0;
    /// How far through the tick they met, 0 to 1. It is 1 unless one of the two is precise.
    float time = 1;
    /// How hard two bodies pushed each other apart in this tick, in kg pt/s. Zero for a hitbox, and in an end.
    float impulse = 0;
};

}  // namespace puck
