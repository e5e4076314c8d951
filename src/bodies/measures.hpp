#pragma once

// What the searches of terrains need to know of a body.

#include "physics/world.hpp"

namespace puck::detail {

inline float radius_of(const physics::Body& body) {
    const Rect box = body.stretch.bounds_of(body.options.shape.bounds()).moved(-body.center_offset);
    return length(box.center()) + length(box.size()) / 2;
}

/// From the anchor on `a`, or a drag's target, to that on `b`.
inline Vec2 span_of(const physics::World& world, const physics::Joint& joint) {
    const physics::Body& a = world[joint.a];
    const physics::Body& b = world[joint.b];
    const bool drags = joint.kind == physics::JointKind::drag;
    return b.place_of(joint.anchor_b) - (drags ? joint.settings.target : a.place_of(joint.anchor_a));
}

inline collision::Filter filter_for(const physics::Body& body, Mask mask) {
    return {mask, {}, body.is_in_hud ? collision::Space::hud : collision::Space::world};
}

}  // namespace puck::detail
