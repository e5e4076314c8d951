#pragma once

// Actions for bodies and fields. Each throws Error when it runs on a node that has no body, or is not a FieldNode.
// Forces and points are in the world's space, as for Body. The reverse of a push is the opposite push.

#include <puck/core/vec2.hpp>
#include <puck/scene/action.hpp>

namespace puck::act {

/// Pushes steadily for the whole time.
Action apply_force(Vec2 force, Seconds duration);
Action apply_force(Vec2 force, Vec2 point, Seconds duration);
Action apply_torque(float torque, Seconds duration);

/// Spreads the impulse over the time, or gives it at once.
Action apply_impulse(Vec2 impulse, Seconds duration = {});
Action apply_impulse(Vec2 impulse, Vec2 point, Seconds duration = {});
Action apply_angular_impulse(float impulse, Seconds duration = {});

Action mass_to(float mass, Seconds duration);
Action charge_to(float charge, Seconds duration);
/// For a FieldNode.
Action strength_to(float strength, Seconds duration);

}  // namespace puck::act
