#pragma once

#include "physics/body.hpp"

class b2Body;

namespace puck::physics {

/// Gives `target`, whose origin is the body's centre, the body's shape and material. Any shape is safe: what is too
/// thin or small for Box2D is thickened.
void add_fixtures(const Body& body, b2Body& target);

}  // namespace puck::physics
