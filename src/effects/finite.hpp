#pragma once

#include <algorithm>
#include <limits>

namespace puck::effects {

/// The nearest float that is finite.
inline float finite_float(double value) {
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -largest, largest));
}

}  // namespace puck::effects
