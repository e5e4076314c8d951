#pragma once

// How time passes for a body, and how one moves that nothing deflects. These are the same sums as Box2D's, so that a
// body flies the same way whoever moves it. They have no branches, for vectorised loops.

#include <puck/core/vec2.hpp>

#include <cmath>

namespace puck::physics {

/// A longer step is cut into several.
inline constexpr float substep_seconds = 1.0f / 50;

/// A step runs at the rate of the fastest body.
struct StepTime {
    /// What that body gets. Zero if the step does nothing.
    float seconds = 0;
    float top_rate = 1;
};

/// A rate as a part of the fastest body's. A body that is very much slower stands still.
inline float pace_for(float rate, float top_rate) {
    constexpr float slowest_pace = 1e-3f;
    const float part = rate / top_rate;
    return part >= slowest_pace ? part : 0;
}

/// A whole number, at least 1.
inline float substeps_for(float seconds) {
    const float needed = std::ceil(seconds / substep_seconds);
    return needed > 1 ? needed : 1;
}

inline Vec2 velocity_after(Vec2 velocity, Vec2 acceleration, float damping, float seconds) {
    return (velocity + acceleration * seconds) * (1 / (1 + seconds * damping));
}

inline float spin_after(float spin, float acceleration, float damping, float seconds) {
    return (spin + acceleration * seconds) / (1 + seconds * damping);
}

}  // namespace puck::physics
