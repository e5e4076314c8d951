#pragma once

#include "support/tile_yard.hpp"

#include <puck/scene/movement.hpp>

namespace puck::testing {

inline constexpr Seconds slide_tick{1.0 / 60};
inline HitboxOptions solid_box() {
    return {.category = tile_kinds::ground};
}

inline constexpr SlideOptions from_above{.solid = tile_kinds::ground};

}  // namespace puck::testing
