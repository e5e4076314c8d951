#include "physics/solver.hpp"
#include "physics/world.hpp"

#include <cmath>
#include <utility>

namespace puck::physics {

JointId World::add_joint(const Joint& joint) {
    if (vacant_joints_.empty()) {
        vacant_joints_.push_back(static_cast<JointId>(joints_.size()));
        joints_.emplace_back();
    }
    const JointId id = vacant_joints_.back();
    vacant_joints_.pop_back();
    joints_[id] = joint;
    joints_[id].serial = next_joint_serial_++;

    joints_[id].place_in_a = static_cast<std::uint32_t>(bodies_[joint.a].joints.size());
    joints_[id].place_in_b = static_cast<std::uint32_t>(bodies_[joint.b].joints.size());
    bodies_[joint.a].joints.push_back(id);
    if (joint.b != joint.a) bodies_[joint.b].joints.push_back(id);
    note_new_partners(joint);
    if (joint.is_hinge) {
        bodies_[joint.b].hinge = id;
        bodies_[joint.b].stale |= stale::form;
        ++hinge_count_;
    }
    return id;
}

void World::note_new_partners(const Joint& joint) {
    for (const BodyId body : {joint.a, joint.b}) {
        bodies_[body].stale |= stale::partners;
        bodies_[body].resting = false;
    }
    assemblies_are_stale_ = true;
}

void World::refresh_assemblies() {
    if (!std::exchange(assemblies_are_stale_, false)) return;
    ids_.for_each([this](BodyId id) {
        Body& body = bodies_[id];
        body.assembly = no_body;
        if (body.is_dynamic() || body.carrier == no_body) return;
        // A joint that is far from its carrier may change what it passes through.
        const Body& carrier = bodies_[body.carrier];
        if (!carrier.joints.empty() || (carrier.stale & stale::partners) != 0) body.stale |= stale::partners;
    });
    std::vector<BodyId> unvisited;
    ids_.for_each([&](BodyId first) {
        const auto reach = [&](BodyId id) {
            if (bodies_[id].assembly != no_body || !bodies_[id].is_dynamic()) return;
            bodies_[id].assembly = first;
            unvisited.push_back(id);
        };
        if (!bodies_[first].joints.empty()) reach(first);
        while (!unvisited.empty()) {
            const BodyId id = unvisited.back();
            unvisited.pop_back();
            for (const JointId joint : bodies_[id].joints) {
                if (!joints_[joint].settings.bodies_collide) reach(joints_[joint].other_than(id));
            }
        }
    });
}

// A flip is no turn, though it may add half a turn to the body's angle: the same transform splits in two ways.
void World::keep_joint_angles(BodyId flipped, double old_angle, Vec2 old_facing) {
    const Body& body = bodies_[flipped];
    const bool is_mirroring = body.facing.x * body.facing.y != old_facing.x * old_facing.y;
    const auto old_angle_of = [&](BodyId id) { return id == flipped ? old_angle : bodies_[id].total_angle(); };
    for (const JointId id : body.joints) {
        Joint& joint = joints_[id];
        const double kept = joint.angle_for(old_angle_of(joint.a), old_angle_of(joint.b));
        if (is_mirroring && joint.a == flipped) joint.is_a_mirrored = !joint.is_a_mirrored;
        if (is_mirroring && joint.b == flipped) joint.is_b_mirrored = !joint.is_b_mirrored;
        joint.rest_angle = bodies_[joint.b].total_angle() - bodies_[joint.a].total_angle() - joint.handedness() * kept;
    }
}

void World::remove_joint(JointId id) {
    if (solver_) solver_->remove_joint(id);
    const auto take_from = [this](BodyId body, std::uint32_t place) {
        std::vector<JointId>& joints = bodies_[body].joints;
        Joint& last = joints_[joints[place] = joints.back()];
        (last.a == body ? last.place_in_a : last.place_in_b) = place;
        joints.pop_back();
    };
    take_from(joints_[id].a, joints_[id].place_in_a);
    if (joints_[id].b != joints_[id].a) take_from(joints_[id].b, joints_[id].place_in_b);
    note_new_partners(joints_[id]);
    if (joints_[id].is_hinge) {
        bodies_[joints_[id].b].hinge = no_joint;
        bodies_[joints_[id].b].stale |= stale::form;
        --hinge_count_;
    }
    joints_[id] = {};
    vacant_joints_.push_back(id);
}

void World::set_joint_settings(JointId id, const JointSettings& settings) {
    Joint& joint = joints_[id];
    if (settings.bodies_collide != joint.settings.bodies_collide) note_new_partners(joint);
    if (std::exchange(joint.settings, settings) != settings) joint.stale = true;
}

bool World::is_overloaded(JointId id) const {
    const Joint& joint = joints_[id];
    return joint.torn || length(joint.mean_force) > joint.settings.break_force ||
           std::abs(joint.mean_torque) > joint.settings.break_torque;
}

}  // namespace puck::physics
