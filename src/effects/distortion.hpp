#pragma once

#include <puck/effects/warp.hpp>

#include <variant>

namespace puck::effects {

/// A wave or a ripple that an action is running.
struct Distortion {
    std::variant<WaveOptions, RippleOptions> options;
    double duration = 0;
    /// The action's clock at the end of the tick.
    double time = 0;

    float amplitude() const;
    float wavelength() const;
    /// How far a point of the picture is moved, `lag` seconds before `time`.
    Vec2 shift(Vec2 point, double lag) const;
};

}  // namespace puck::effects
