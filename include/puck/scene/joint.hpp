#pragma once

// Joints are made by Physics. Anchors and axes are given in the world's space, and then move with their bodies.
// While both bodies are mirrored from how they were joined, so is the joint: its angles and motor count clockwise.

#include <puck/core/vec2.hpp>
#include <puck/scene/ref.hpp>

#include <cstdint>
#include <functional>
#include <optional>

namespace puck {

namespace detail {
struct JointAccess;
}

/// A handle to a joint. Dropping it does not remove the joint, and it is safe to keep for ever. It tests false once the
/// joint has been removed or has broken, or either body has gone; then all but remove() throws Error.
class Joint {
public:
    Joint() = default;

    explicit operator bool() const;
    /// Harmless twice.
    void remove() const;

    /// A drag joint has one node, which both give.
    Ref<Node> node_a() const;
    Ref<Node> node_b() const;
    /// Where it holds each body now. A drag joint's first anchor is its target.
    Vec2 anchor_a() const;
    Vec2 anchor_b() const;
    /// Joined bodies pass through each other, unless this is set.
    bool bodies_collide() const;
    void set_bodies_collide(bool collide) const;

    /// What it did to the second body in the last tick; in slow motion, in as much time as that is at full speed.
    Vec2 reaction_force() const;
    float reaction_torque() const;
    /// It breaks when its reaction is more than this. Infinity, as at first, is never.
    void set_break_force(float force) const;
    void set_break_torque(float torque) const;
    /// Calls `callback`, in place of any before, when it has broken: after that tick's contact handlers.
    void on_break(std::function<void()> callback) const;

private:
    friend struct detail::JointAccess;

    Ref<Node> scene_;
    std::uint32_t index_ = 0;
    std::uint64_t serial_ = 0;
};

/// A hinge.
class PinJoint : public Joint {
public:
    /// How far the second body has turned against the first since they were joined.
    Angle angle() const;
    void set_limits(Angle lower, Angle upper) const;
    void remove_limits() const;
    /// Turns the second body by `speed` a second, with at most this torque. A torque of zero switches it off.
    void set_motor(Angle speed, float max_torque) const;
    /// Resists turning with this torque while the motor is off.
    void set_friction(float torque) const;
};

/// Pulls two anchors towards a set distance.
class SpringJoint : public Joint {
public:
    float length() const;
    void set_length(float length) const;
    /// As in SpringOptions.
    void set_spring(float frequency, float damping) const;
};

/// Lets the second body slide along an axis of the first, without turning.
class SlidingJoint : public Joint {
public:
    /// How far along the axis the second body has moved since they were joined.
    float offset() const;
    void set_limits(float lower, float upper) const;
    void remove_limits() const;
    /// Moves the second body by `speed` points a second, with at most this force. A force of zero switches it off.
    void set_motor(float speed, float max_force) const;
    /// Resists sliding with this force while the motor is off.
    void set_friction(float force) const;
};

/// Keeps two anchors within a distance.
class RopeJoint : public Joint {
public:
    float length() const;
    void set_length(float length) const;
};

/// Lets a wheel turn, and ride on a spring along an axis of its vehicle.
class WheelJoint : public Joint {
public:
    /// How far along the axis the wheel has moved since it was joined.
    float offset() const;
    void set_limits(float lower, float upper) const;
    void remove_limits() const;
    /// As for a PinJoint. A clockwise, negative speed drives to the right.
    void set_motor(Angle speed, float max_torque) const;
    void set_friction(float torque) const;
    void set_spring(float frequency, float damping) const;
};

/// Pulls a point of one body towards a target, such as the pointer. Removing it throws the body.
class DragJoint : public Joint {
public:
    Vec2 target() const;
    void set_target(Vec2 target) const;
};

struct SpringOptions {
    /// Swings a second, up to 1,000, whatever the masses. Zero makes a rigid rod.
    float frequency = 0;
    /// 0 swings on, and 1 just stops without a swing; up to 100.
    float damping = 0;
    /// If not given, the distance between the anchors.
    std::optional<float> length{};
};

struct WheelOptions {
    /// The way in which the suspension moves.
    Vec2 axis{0, 1};
    /// As in SpringOptions, but zero is no spring: the wheel slides freely.
    float frequency = 4;
    float damping = 0.7f;
};

struct DragOptions {
    /// As in SpringOptions, but above zero.
    float frequency = 5;
    float damping = 0.7f;
    /// If not given, enough to accelerate the body by 100,000 points a second squared.
    std::optional<float> max_force{};
};

}  // namespace puck
