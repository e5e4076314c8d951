#pragma once

#include "breakout/arena.hpp"

namespace breakout {

/// Closes the arena on the left, the right and the top.
void add_walls(Scene& scene);

}  // namespace breakout
