#pragma once

// Actions that change a node's transform and alpha, at an even pace.
//
// A "by" action adds its change to whatever else happens to the node, so several add up. A "to" action reads where to
// start from when it begins, and ends exactly at its target, whatever else happened.

#include <puck/core/vec2.hpp>
#include <puck/scene/action.hpp>

namespace puck::act {

Action move_by(Vec2 offset, Seconds duration);
Action move_to(Vec2 position, Seconds duration);
Action move_to_x(float x, Seconds duration);
Action move_to_y(float y, Seconds duration);

Action rotate_by(Angle angle, Seconds duration);
/// Goes by the numbers: from 350 to 10 degrees is most of a turn clockwise.
Action rotate_to(Angle angle, Seconds duration);
/// Turns to the same direction the short way round.
Action rotate_to_shortest(Angle angle, Seconds duration);

/// Multiplies the scale. A factor of zero throws Error, as nothing could undo it: use scale_to.
Action scale_by(Vec2 factor, Seconds duration);
Action scale_by(float factor, Seconds duration);
Action scale_to(Vec2 scale, Seconds duration);
Action scale_to(float scale, Seconds duration);
Action scale_to_x(float x, Seconds duration);
Action scale_to_y(float y, Seconds duration);
/// For a Camera, whose scale is the inverse of its zoom.
Action zoom_to(float zoom, Seconds duration);

Action fade_by(float change, Seconds duration);
Action fade_to(float alpha, Seconds duration);
/// To an alpha of 1, and of 0. Each is the other's reverse.
Action fade_in(Seconds duration);
Action fade_out(Seconds duration);

}  // namespace puck::act
