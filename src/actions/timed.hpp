#pragma once

// What the actions with a duration have in common.

#include "scene/action_spec.hpp"
#include "scene/services.hpp"

namespace puck::detail {

/// Moves a clock on, and gives what is left over once it has reached `duration`.
inline Leftover run_clock(double& elapsed, double seconds, double duration) {
    elapsed += seconds;
    if (duration > 0 && elapsed < duration - time_tolerance) return std::nullopt;
    return elapsed - duration;
}

/// From 0 to 1, and exactly 1 once the clock has run out.
inline float progress_of(double elapsed, double duration, const Leftover& leftover) {
    return leftover ? 1 : static_cast<float>(std::max(0.0, elapsed / duration));
}

}  // namespace puck::detail
