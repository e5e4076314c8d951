#include "physics/solver.hpp"
#include "physics/units.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck::physics {
namespace {

/// In the solver's units. A reaction beyond this is on its way to infinity.
constexpr float runaway_reaction = 1e18f;

/// A motor, or friction as a motor that tries to stand still.
struct Drive {
    float speed;
    float strength;
};

/// With angles that count anticlockwise, also for a joint that is mirrored.
JointSettings settings_in_world(const Joint& joint) {
    JointSettings settings = joint.settings;
    if (joint.handedness() > 0 || joint.kind == JointKind::sliding) return settings;
    settings.motor_speed = -settings.motor_speed;
    if (joint.kind == JointKind::pin) {
        settings.lower = -joint.settings.upper;
        settings.upper = -joint.settings.lower;
    }
    return settings;
}

Drive drive_of(const JointSettings& settings, float pace) {
    if (settings.motor_strength == 0) return {0, settings.friction * pace * pace};
    return {settings.motor_speed * pace, settings.motor_strength * pace * pace};
}

/// So slow that Box2D would put its bodies to sleep.
bool has_slow_motor(const Joint& joint) {
    const bool slides = joint.kind == JointKind::sliding;
    const float tolerance = slides ? b2_linearSleepTolerance * points_per_unit : b2_angularSleepTolerance;
    const float speed = std::abs(joint.settings.motor_speed);
    return joint.settings.motor_strength > 0 && speed > 0 && speed <= 2 * tolerance;
}

/// Box2D has no setter for it, and a joint that is made anew forgets its load.
template <class Target>
void set_reference_angle(b2Joint& target, float angle) {
    struct Access : Target {
        using Target::m_referenceAngle;
    };
    static_cast<Target&>(target).*& Access::m_referenceAngle = angle;
}

template <class Target>
void tune_turning_motor(Target& target, Drive drive) {
    target.EnableMotor(drive.strength > 0);
    target.SetMotorSpeed(drive.speed);
    target.SetMaxMotorTorque(drive.strength / square_points_per_unit);
}

template <class Target>
void tune_limits(Target& target, const JointSettings& settings, float unit) {
    target.EnableLimit(settings.limited);
    target.SetLimits(settings.lower / unit, settings.upper / unit);
}

template <class Target>
void tune_spring(Target& target, const JointSettings& settings, float pace, decltype(b2LinearStiffness)* convert) {
    float stiffness = 0;
    float damping = 0;
    convert(stiffness, damping, settings.frequency * pace, settings.damping, target.GetBodyA(), target.GetBodyB());
    target.SetStiffness(stiffness);
    target.SetDamping(damping);
}

// Box2D's springs are implicit: a substep damps one as its stiffness times that time would. This takes that out again.
template <class Target>
void fit_spring(Target& target, const JointSettings& settings, float pace, bool is_slow, float substep) {
    tune_spring(target, settings, pace, b2LinearStiffness);
    const float implicit = target.GetStiffness() * substep;
    target.SetDamping(std::max(target.GetDamping(), is_slow ? implicit / 1000 : implicit) - implicit);
}

void tune_distance(b2DistanceJoint& target, const Joint& joint, float pace) {
    const float span = std::max(joint.settings.length / points_per_unit, b2_linearSlop);
    const bool is_rope = joint.kind == JointKind::rope;
    const bool is_rod = !is_rope && joint.settings.frequency == 0;
    target.SetLength(span);
    target.SetMinLength(0);
    target.SetMaxLength(is_rope || is_rod ? span : 4 * max_reach / points_per_unit);
    if (is_rod) target.SetMinLength(span);
    tune_spring(target, joint.settings, pace, b2LinearStiffness);
}

/// A mean over `window` seconds, after a step of `seconds` in which the reaction was `latest`. The solver makes up for
/// a swing's curve one substep late, so that impulse may stand for a time of up to `longest`: the one that fits is
/// taken.
Vec2 running_mean(Vec2 mean, Vec2 latest, float seconds, float longest, float window) {
    const Vec2 impulse = latest * seconds;
    const float size = length(mean);
    const float fitting = size > 0 ? std::clamp(dot(impulse, mean / size) / size, seconds, longest) : seconds;
    return mean + (impulse - mean * fitting) / window;
}

}  // namespace

void Solver::refresh_joint(JointId id) {
    if (id >= joint_proxies_.size()) joint_proxies_.resize(joints_->size());
    Joint& joint = (*joints_)[id];
    joint.stale = false;
    const Role a = (*bodies_)[joint.a].role;
    const Role b = (*bodies_)[joint.b].role;
    const bool is_parted = (*bodies_)[joint.a].is_in_hud != (*bodies_)[joint.b].is_in_hud;
    if (is_parted || a == Role::none || b == Role::none || (a != Role::simulated && b != Role::simulated)) {
        remove_joint(id);
        joint.force = joint.mean_force = {};
        joint.torque = joint.mean_torque = 0;
        return;
    }
    if (joint_proxies_[id] == nullptr) joint_proxies_[id] = create_joint(joint);
    if (joint_proxies_[id] != nullptr) tune_joint(joint, *joint_proxies_[id]);
}

void Solver::remove_joint(JointId id) {
    if (id >= joint_proxies_.size() || joint_proxies_[id] == nullptr) return;
    world_->DestroyJoint(std::exchange(joint_proxies_[id], nullptr));
}

b2Joint* Solver::create_joint(const Joint& joint) {
    const Vec2 arm_a = (*bodies_)[joint.a].arm_to(joint.anchor_a);
    const Vec2 arm_b = (*bodies_)[joint.b].arm_to(joint.anchor_b);
    if (!(length(arm_a) + length(arm_b) <= max_reach)) return nullptr;
    const Vec2 axis = joint.axis * (*bodies_)[joint.a].facing;

    const auto create_from = [&](auto definition) {
        definition.bodyA = joint.kind == JointKind::drag ? ground_ : proxies_[joint.a].main;
        definition.bodyB = proxies_[joint.b].main;
        definition.collideConnected = true;  // ContactRules decides, for twins too
        if constexpr (requires { definition.localAnchorA; }) {
            definition.localAnchorA = to_units(arm_a);
            definition.localAnchorB = to_units(arm_b);
        } else {
            definition.target = definition.bodyB->GetWorldPoint(to_units(arm_b));
        }
        if constexpr (requires { definition.localAxisA; }) definition.localAxisA.Set(axis.x, axis.y);
        return world_->CreateJoint(&definition);
    };
    switch (joint.kind) {
    case JointKind::pin:
        return create_from(b2RevoluteJointDef{});
    case JointKind::fixed:
        return create_from(b2WeldJointDef{});
    case JointKind::sliding:
        return create_from(b2PrismaticJointDef{});
    case JointKind::wheel:
        return create_from(b2WheelJointDef{});
    case JointKind::drag:
        return create_from(b2MouseJointDef{});
    case JointKind::spring:
    case JointKind::rope:
        break;
    }
    return create_from(b2DistanceJointDef{});
}

void Solver::tune_joint(const Joint& joint, b2Joint& target) {
    const JointSettings settings = settings_in_world(joint);
    const float pace = pace_of_pair((*bodies_)[joint.a], (*bodies_)[joint.b]);
    const Drive drive = drive_of(settings, pace);
    const auto rest_angle =
        static_cast<float>(joint.rest_angle - (*bodies_)[joint.b].winding + (*bodies_)[joint.a].winding);
    switch (joint.kind) {
    case JointKind::pin:
        set_reference_angle<b2RevoluteJoint>(target, rest_angle);
        tune_limits(static_cast<b2RevoluteJoint&>(target), settings, 1);
        tune_turning_motor(static_cast<b2RevoluteJoint&>(target), drive);
        break;
    case JointKind::fixed:
        set_reference_angle<b2WeldJoint>(target, rest_angle);
        tune_spring(static_cast<b2WeldJoint&>(target), settings, pace, b2AngularStiffness);
        break;
    case JointKind::sliding: {
        auto& slider = static_cast<b2PrismaticJoint&>(target);
        set_reference_angle<b2PrismaticJoint>(target, rest_angle);
        tune_limits(slider, settings, points_per_unit);
        slider.EnableMotor(drive.strength > 0);
        slider.SetMotorSpeed(drive.speed / points_per_unit);
        slider.SetMaxMotorForce(drive.strength / points_per_unit);
        break;
    }
    case JointKind::wheel:
        tune_limits(static_cast<b2WheelJoint&>(target), settings, points_per_unit);
        tune_turning_motor(static_cast<b2WheelJoint&>(target), drive);
        tune_spring(static_cast<b2WheelJoint&>(target), settings, pace, b2LinearStiffness);
        break;
    case JointKind::drag: {
        auto& mouse = static_cast<b2MouseJoint&>(target);
        tune_spring(mouse, settings, pace, b2LinearStiffness);
        mouse.SetMaxForce(drive.strength / points_per_unit);
        mouse.SetTarget(to_units(settings.target));
        break;
    }
    case JointKind::spring:
    case JointKind::rope:
        tune_distance(static_cast<b2DistanceJoint&>(target), joint, pace);
        break;
    }
    target.GetBodyA()->SetAwake(true);
    target.GetBodyB()->SetAwake(true);
}

void Solver::prepare_joints(float substep) {
    for (JointId id = 0; id < joint_proxies_.size(); ++id) {
        const Joint& joint = (*joints_)[id];
        b2Joint* proxy = joint_proxies_[id];
        if (proxy == nullptr) continue;
        if (has_slow_motor(joint)) {
            proxy->GetBodyA()->SetAwake(true);
            proxy->GetBodyB()->SetAwake(true);
        }
        if (joint.settings.frequency == 0 || joint.kind == JointKind::drag) continue;
        const float pace = pace_of_pair((*bodies_)[joint.a], (*bodies_)[joint.b]);
        const bool is_slow = spring_rate(*bodies_, joint) * substep <= 1.01f * max_spring_phase;
        if (joint.kind == JointKind::wheel) {
            JointSettings stiffened = joint.settings;
            stiffened.frequency *= stiffening_of(*bodies_, joint);
            stiffened.damping *= stiffening_of(*bodies_, joint);
            fit_spring(static_cast<b2WheelJoint&>(*proxy), stiffened, pace, is_slow, substep);
        } else {
            fit_spring(static_cast<b2DistanceJoint&>(*proxy), joint.settings, pace, is_slow, substep);
        }
    }
}

// A reaction is the mean over the step.
void Solver::read_joints(float substep, int substeps_before) {
    const float share = 1 / static_cast<float>(substeps_before + 1);
    for (JointId id = 0; id < joint_proxies_.size(); ++id) {
        b2Joint* proxy = joint_proxies_[id];
        // Box2D leaves part of a joint unset until it has solved it.
        if (proxy == nullptr || (!proxy->GetBodyA()->IsAwake() && !proxy->GetBodyB()->IsAwake())) continue;
        Joint& joint = (*joints_)[id];
        const b2Vec2 force = proxy->GetReactionForce(1 / substep);
        const float torque = proxy->GetReactionTorque(1 / substep);
        if (std::abs(force.x) + std::abs(force.y) + std::abs(torque) < runaway_reaction) {
            const float pace = pace_of_pair((*bodies_)[joint.a], (*bodies_)[joint.b]);
            joint.force = joint.force * (1 - share) + to_points(force) * (share / (pace * pace));
            joint.torque = joint.torque * (1 - share) + torque * square_points_per_unit * (share / (pace * pace));
        } else {
            joint.torn = true;
        }
    }
}

// A blow has the same impulse in slow motion, and would count as a far greater force in a short step.
void Solver::average_reactions(const Substeps& substeps, float full_tick) {
    for (JointId id = 0; id < joint_proxies_.size(); ++id) {
        if (joint_proxies_[id] == nullptr) continue;
        Joint& joint = (*joints_)[id];
        const float substep = substeps.seconds * pace_of_pair((*bodies_)[joint.a], (*bodies_)[joint.b]);
        const float seconds = substep * static_cast<float>(substeps.count);
        const float longest = std::max(seconds, std::min(std::exchange(joint.substep, substep), full_tick));
        if (seconds > 0.999f * full_tick) {
            joint.mean_force = joint.force;
            joint.mean_torque = joint.torque;
        } else {
            joint.mean_force = running_mean(joint.mean_force, joint.force, seconds, longest, full_tick);
            joint.mean_torque = running_mean({joint.mean_torque, 0}, {joint.torque, 0}, seconds, longest, full_tick).x;
        }
    }
}

}  // namespace puck::physics
