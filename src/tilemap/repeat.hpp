#pragma once

#include "gfx/primitives.hpp"

#include <puck/core/rect.hpp>

namespace puck::tilemap {

/// Where the copies of a picture start along one axis.
struct Repeat {
    float first = 0;
    float step = 0;
    int count = 1;
};

/// Those in line with `once` that cover `low` to `high`.
Repeat repeat_over(float low, float high, Repeat once, float pixels_per_point);

/// The part of an upright quad that lies in a box.
gfx::Quad cut_to(const gfx::Quad& quad, Rect box);

}  // namespace puck::tilemap
