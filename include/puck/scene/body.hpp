#pragma once

#include <puck/physics/body_options.hpp>
#include <puck/scene/ref.hpp>

#include <cstdint>

namespace puck {

namespace detail {
struct BodyAccess;
}

/// A view of a node's body, from Node::body(). It is safe to keep, and each call throws Error once the node has no
/// body. The velocity is the node's; the shape, category, `contacts_with`, `precise` and `one_way` are in
/// Node::collider(). BodyOptions describes the properties.
///
/// Forces and points are in the world's space. A force is in kg pt/s², an impulse in kg pt/s, and a torque and an
/// angular impulse in those times points. They do nothing to a body that is not dynamic.
class Body {
public:
    /// Lasts for the next physics step.
    void apply_force(Vec2 force) const;
    void apply_force(Vec2 force, Vec2 point) const;
    void apply_torque(float torque) const;
    /// Changes the velocity at once.
    void apply_impulse(Vec2 impulse) const;
    void apply_impulse(Vec2 impulse, Vec2 point) const;
    void apply_angular_impulse(float impulse) const;

    /// The turn in a second, in the parent's space as Node::velocity() is.
    Angle spin() const;
    void set_spin(Angle spin) const;
    /// Of the part of the body that is at `point`, in the world's space.
    Vec2 velocity_at(Vec2 point) const;
    /// A body that has come to rest costs almost nothing until something wakes it. Setting it stops the body.
    bool is_resting() const;
    void set_resting(bool resting) const;

    /// In kilograms. Mass is density times area: setting either changes the other, and the density is what stays
    /// when the shape or the scale changes.
    float mass() const;
    void set_mass(float mass) const;
    float density() const;
    void set_density(float density) const;
    /// In square points, with the node's scale.
    float area() const;
    /// About the centre of mass, in kg pt².
    float inertia() const;
    /// In the world's space. A body that is not dynamic turns about its node's position, and gives that.
    Vec2 center_of_mass() const;

    BodyType type() const;
    void set_type(BodyType type) const;
    Mask collides_with() const;
    void set_collides_with(Mask mask) const;
    float friction() const;
    void set_friction(float friction) const;
    float restitution() const;
    void set_restitution(float restitution) const;
    float linear_damping() const;
    void set_linear_damping(float damping) const;
    float angular_damping() const;
    void set_angular_damping(float damping) const;
    bool is_affected_by_gravity() const;
    void set_affected_by_gravity(bool affected) const;
    bool allows_rotation() const;
    void set_allows_rotation(bool allows) const;
    bool is_pinned() const;
    void set_pinned(bool pinned) const;
    float charge() const;
    void set_charge(float charge) const;
    Mask fields() const;
    void set_fields(Mask mask) const;

private:
    friend class Node;
    friend struct detail::BodyAccess;

    explicit Body(const Node& node);

    // Not a Ref to the node itself, whose body stays readable until the end of the tick in which it is removed.
    Ref<Node> scene_;
    std::uint32_t slot_;
    std::uint64_t node_id_;
};

}  // namespace puck
