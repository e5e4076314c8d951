#include <puck/scene/joint.hpp>

#include "bodies/bodies.hpp"
#include "bodies/joint_access.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "tree/stage.hpp"

#include <algorithm>

namespace puck {
namespace detail {
namespace {

Bodies& bodies_of_live(const Joint& handle) {
    Bodies* bodies = JointAccess::bodies_of(handle);
    if (bodies == nullptr)
        fail("Joint: it has gone, or was never set; test it with `if (joint)` where that can happen");
    return *bodies;
}

}  // namespace

JointAccess::JointAccess(const Joint& handle) : bodies{bodies_of_live(handle)}, id{handle.index_} {}

Bodies* JointAccess::bodies_of(const Joint& handle) {
    if (!handle.scene_) return nullptr;
    Bodies& bodies = stage_of(*handle.scene_).system<detail::Bodies>();
    return bodies.world().joints()[handle.index_].serial == handle.serial_ ? &bodies : nullptr;
}

void JointAccess::bind(Joint& handle, Ref<Node> scene, physics::JointId id, std::uint64_t serial) {
    handle.scene_ = scene;
    handle.index_ = id;
    handle.serial_ = serial;
}

void require_valid_spring(float frequency, float damping) {
    require_within(frequency, 0, 1000, "Joint: the frequency");
    require_within(damping, 0, 100, "Joint: the damping");
}

void require_valid_joint_length(float length) {
    require_within(length, 0, physics::max_reach, "Joint: the length");
}

void require_valid_anchor(Vec2 point) {
    if (!(length(point) <= physics::max_reach)) refuse("Joint: a point", point, "within 10,000,000 of the origin");
}

float checked_strength(float strength, const char* what) {
    if (!(strength >= 0)) refuse(what, strength, "zero or more");
    return std::min(strength, 1e16f);
}

}  // namespace detail

namespace {

using detail::JointAccess;
using physics::JointSettings;

const physics::Joint& record_of(const Joint& handle) {
    const JointAccess joint{handle};
    return joint.bodies.world().joints()[joint.id];
}

template <class Change>
void change_joint(const Joint& handle, const Change& change) {
    const JointAccess joint{handle};
    JointSettings settings = joint->settings;
    change(settings);
    joint.bodies.world().set_joint_settings(joint.id, settings);
}

template <class Value>
void set_joint_value(const Joint& handle, Value JointSettings::* setting, Value value) {
    change_joint(handle, [&](JointSettings& settings) { settings.*setting = value; });
}

void set_joint_limits(const Joint& handle, float lower, float upper) {
    require_within(lower, -physics::max_reach, physics::max_reach, "Joint: the lower limit");
    require_within(upper, lower, physics::max_reach, "Joint: the upper limit");
    change_joint(handle, [&](JointSettings& settings) {
        settings.limited = true;
        settings.lower = lower;
        settings.upper = upper;
    });
}

void set_joint_motor(const Joint& handle, float speed, float max_speed, float strength) {
    require_finite(speed, "Joint: the motor's speed");
    change_joint(handle, [&](JointSettings& settings) {
        settings.motor_speed = std::clamp(speed, -max_speed, max_speed);
        settings.motor_strength = detail::checked_strength(strength, "Joint: the motor's strength");
    });
}

void set_joint_friction(const Joint& handle, float friction) {
    set_joint_value(handle, &JointSettings::friction, detail::checked_strength(friction, "Joint: the friction"));
}

void set_joint_spring(const Joint& handle, float frequency, float damping) {
    detail::require_valid_spring(frequency, damping);
    set_joint_value(handle, &JointSettings::frequency, frequency);
    set_joint_value(handle, &JointSettings::damping, damping);
}

void set_joint_length(const Joint& handle, float length) {
    detail::require_valid_joint_length(length);
    set_joint_value(handle, &JointSettings::length, length);
}

float offset_along_axis(const Joint& handle) {
    const JointAccess joint{handle};
    const physics::Body first = joint.snapshot(joint->a);
    const Vec2 axis = rotated(joint->axis * first.facing, Angle::from_radians(first.angle));
    return dot(handle.anchor_b() - handle.anchor_a(), axis);
}

}  // namespace

Joint::operator bool() const {
    return JointAccess::bodies_of(*this) != nullptr;
}

void Joint::remove() const {
    if (detail::Bodies* bodies = JointAccess::bodies_of(*this)) bodies->world().remove_joint(index_);
}

Ref<Node> Joint::node_a() const {
    const JointAccess joint{*this};
    return detail::stage_of(*scene_).node(joint.bodies.slot_of(joint->a));
}

Ref<Node> Joint::node_b() const {
    const JointAccess joint{*this};
    return detail::stage_of(*scene_).node(joint.bodies.slot_of(joint->b));
}

Vec2 Joint::anchor_a() const {
    const JointAccess joint{*this};
    if (joint->kind == physics::JointKind::drag) return joint->settings.target;
    const physics::Body body = joint.snapshot(joint->a);
    return body.place_of(joint->anchor_a);
}

Vec2 Joint::anchor_b() const {
    const JointAccess joint{*this};
    const physics::Body body = joint.snapshot(joint->b);
    return body.place_of(joint->anchor_b);
}

bool Joint::bodies_collide() const {
    return record_of(*this).settings.bodies_collide;
}

void Joint::set_bodies_collide(bool collide) const {
    set_joint_value(*this, &JointSettings::bodies_collide, collide);
}

Vec2 Joint::reaction_force() const {
    return record_of(*this).mean_force;
}

float Joint::reaction_torque() const {
    return record_of(*this).mean_torque;
}

void Joint::set_break_force(float force) const {
    if (!(force >= 0)) refuse("Joint::set_break_force: the force", force, "zero or more");
    set_joint_value(*this, &JointSettings::break_force, force);
}

void Joint::set_break_torque(float torque) const {
    if (!(torque >= 0)) refuse("Joint::set_break_torque: the torque", torque, "zero or more");
    set_joint_value(*this, &JointSettings::break_torque, torque);
}

void Joint::on_break(std::function<void()> callback) const {
    JointAccess{*this}.bodies.set_on_break(index_, std::move(callback));
}

Angle PinJoint::angle() const {
    const JointAccess joint{*this};
    // A flip that the next step has yet to take in will leave the joint's angle as it is.
    const auto angle_of_body = [&](physics::BodyId id) {
        const physics::Body& known = joint.bodies.world()[id];
        const physics::Body now = joint.snapshot(id);
        return now.facing == known.facing ? now.total_angle() : known.total_angle();
    };
    return Angle::from_radians(joint->angle_for(angle_of_body(joint->a), angle_of_body(joint->b)));
}

void PinJoint::set_limits(Angle lower, Angle upper) const {
    set_joint_limits(*this, lower.radians(), upper.radians());
}

void PinJoint::remove_limits() const {
    set_joint_value(*this, &JointSettings::limited, false);
}

void PinJoint::set_motor(Angle speed, float max_torque) const {
    set_joint_motor(*this, speed.radians(), physics::max_spin, max_torque);
}

void PinJoint::set_friction(float torque) const {
    set_joint_friction(*this, torque);
}

float SpringJoint::length() const {
    return record_of(*this).settings.length;
}

void SpringJoint::set_length(float length) const {
    set_joint_length(*this, length);
}

void SpringJoint::set_spring(float frequency, float damping) const {
    set_joint_spring(*this, frequency, damping);
}

float SlidingJoint::offset() const {
    return offset_along_axis(*this);
}

void SlidingJoint::set_limits(float lower, float upper) const {
    set_joint_limits(*this, lower, upper);
}

void SlidingJoint::remove_limits() const {
    set_joint_value(*this, &JointSettings::limited, false);
}

void SlidingJoint::set_motor(float speed, float max_force) const {
    set_joint_motor(*this, speed, physics::max_speed, max_force);
}

void SlidingJoint::set_friction(float force) const {
    set_joint_friction(*this, force);
}

float RopeJoint::length() const {
    return record_of(*this).settings.length;
}

void RopeJoint::set_length(float length) const {
    set_joint_length(*this, length);
}

float WheelJoint::offset() const {
    return offset_along_axis(*this);
}

void WheelJoint::set_limits(float lower, float upper) const {
    set_joint_limits(*this, lower, upper);
}

void WheelJoint::remove_limits() const {
    set_joint_value(*this, &JointSettings::limited, false);
}

void WheelJoint::set_motor(Angle speed, float max_torque) const {
    set_joint_motor(*this, speed.radians(), physics::max_spin, max_torque);
}

void WheelJoint::set_friction(float torque) const {
    set_joint_friction(*this, torque);
}

void WheelJoint::set_spring(float frequency, float damping) const {
    set_joint_spring(*this, frequency, damping);
}

Vec2 DragJoint::target() const {
    return record_of(*this).settings.target;
}

void DragJoint::set_target(Vec2 target) const {
    detail::require_valid_anchor(target);
    set_joint_value(*this, &JointSettings::target, target);
}

}  // namespace puck
