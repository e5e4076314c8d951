#pragma once

#include <puck/scene/joint.hpp>

namespace puck {

/// A view of a scene's physics, from Scene::physics(). It is safe to keep, and throws Error once the scene has gone.
class Physics {
public:
    /// In points a second squared. It starts at (0, -1470): 9.8 metres of 150 points.
    Vec2 gravity() const;
    void set_gravity(Vec2 gravity) const;
    /// Multiplies the speed that bodies inherit from their nodes: 0.5 is half speed, and 0 pauses them.
    float speed() const;
    void set_speed(float speed) const;
    /// What turns an area and a density into a mass; 150 at first. Bodies keep their densities.
    float points_per_meter() const;
    void set_points_per_meter(float points) const;

    int body_count() const;
    int joint_count() const;

    // Joints. Each throws Error unless it is given two different nodes of this scene that have bodies.

    PinJoint add_pin_joint(Node& a, Node& b, Vec2 anchor) const;
    /// Welds the two together.
    Joint add_fixed_joint(Node& a, Node& b, Vec2 anchor) const;
    SpringJoint add_spring_joint(Node& a, Node& b, Vec2 anchor_a, Vec2 anchor_b,
                                 const SpringOptions& options = {}) const;
    SlidingJoint add_sliding_joint(Node& a, Node& b, Vec2 anchor, Vec2 axis) const;
    /// If no length is given, it is the distance between the anchors.
    RopeJoint add_rope_joint(Node& a, Node& b, Vec2 anchor_a, Vec2 anchor_b, std::optional<float> length = {}) const;
    /// The axle is at the wheel's centre of mass.
    WheelJoint add_wheel_joint(Node& vehicle, Node& wheel, const WheelOptions& options = {}) const;
    /// Takes hold of the body at `point`, which is also the first target.
    DragJoint add_drag_joint(Node& node, Vec2 point, const DragOptions& options = {}) const;

private:
    friend class Scene;

    explicit Physics(Ref<Node> scene) : scene_{scene} {}

    Ref<Node> scene_;
};

}  // namespace puck
