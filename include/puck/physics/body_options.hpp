#pragma once

#include <puck/collision/category.hpp>
#include <puck/geometry/shape.hpp>

#include <optional>

namespace puck {

enum class BodyType {
    dynamic,    ///< Moved by gravity, forces and collisions.
    fixed,      ///< Has no velocity, and moves only when its node is placed.
    kinematic,  ///< Moves by its velocity and spin alone, and nothing stops it.
};

/// A collider that detects contacts as a hitbox does, and also pushes and is pushed.
struct BodyOptions {
    /// In the node's own space. If not given, it is the node's own box, and follows a sprite's size and anchor.
    Shape shape{};
    /// A segment, chain or loop has no mass, so `dynamic` gives a fixed body.
    BodyType type = BodyType::dynamic;
    /// What this is: usually one Category.
    Mask category = Category{0};
    /// The bodies that deflect this one. Each side decides for itself.
    Mask collides_with = Mask::all();
    /// What this reports contacts with, besides the pairs that have a handler. Either side's wish is enough.
    Mask contacts_with{};
    /// 0 to 100. A pair has the geometric mean of the two.
    float friction = 0.2f;
    /// The part of its speed that a bounce gives back, 0 to 10. A pair has the larger of the two.
    float restitution = 0.2f;
    /// Velocity and spin fall by this part of themselves each second.
    float linear_damping = 0.1f;
    float angular_damping = 0.1f;
    /// In kilograms a square metre.
    float density = 1;
    /// In kilograms. If given, it decides the density.
    std::optional<float> mass{};
    bool affected_by_gravity = true;
    /// Whether collisions, torques and joints can turn it. Without it, it has no spin.
    bool allows_rotation = true;
    /// Holds the node's position on its parent, and leaves it free to turn. If the parent has a body and is not the
    /// scene, the two act as if joined by a pin.
    bool pinned = false;
    /// Keeps it from jumping over dynamic bodies and hitboxes. Fixed and kinematic bodies stop it in any case.
    bool precise = false;
    /// A platform that is solid only to what lands on its upper side, where the node's y axis points.
    bool one_way = false;
    /// For electric and magnetic fields.
    float charge = 0;
    /// The categories of FieldNode that act on it.
    Mask fields = Mask::all();
};

}  // namespace puck
