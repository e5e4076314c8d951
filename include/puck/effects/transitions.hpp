#pragma once

#include <puck/scene/transition.hpp>

/// Ways to change scene, for the Director's `..._with` calls.
namespace puck::transition {

/// Fades the old scene to a colour, and the new one up from it.
Transition fade(Seconds duration, Color through = colors::black);
/// Slides the old scene away in `direction`, uncovering the new one.
Transition reveal(Direction direction, Seconds duration);

}  // namespace puck::transition
