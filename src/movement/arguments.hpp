#pragma once

#include <puck/scene/movement.hpp>

namespace puck::detail {

/// These throw Error for what move_and_slide and move_and_bounce cannot take.
void check_slide(Node& node, Vec2 velocity, Seconds dt, const SlideOptions& options);
void check_bounce(Node& node, Vec2 velocity, Seconds dt, const BounceOptions& options);

}  // namespace puck::detail
