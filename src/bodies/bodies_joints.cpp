// The joints that a step makes and breaks by itself, and the bodies that joints take along.

#include "bodies/bodies.hpp"
#include "tree/stage.hpp"

#include <algorithm>
#include <utility>

namespace puck::detail {
namespace {

/// A body that is moved again within this many steps is being dragged. A pointer does not move in each of them.
constexpr std::uint32_t steps_of_drag = 10;

}  // namespace

// A pinned body whose parent has a body is joined to that one, as a wheel is to its cart.
void Bodies::refresh_hinges() {
    if (!world_.has_had_pinned_bodies()) return;
    world_.ids().for_each([this](physics::BodyId id) {
        if (world_[id].options.pinned || world_[id].hinge != physics::no_joint) refresh_hinge(id);
    });
}

void Bodies::refresh_hinge(physics::BodyId id) {
    const physics::Body& body = world_[id];
    const Slot slot = links_[id].slot;
    const bool is_pinned = body.options.pinned && body.is_dynamic() && !nodes_->record[slot].removed;
    const Slot parent = is_pinned ? nodes_->parent_of(slot) : root_slot;
    // The scene's body is its border, which a pinned body must still meet.
    const bool is_wanted = parent != root_slot && nodes_->record[parent].has_body;
    const Vec2 anchor = nodes_->now.position[slot];

    if (body.hinge != physics::no_joint) {
        const physics::Joint& hinge = world_.joints()[body.hinge];
        if (is_wanted && hinge.a == body_of_slot_[parent] && hinge.anchor_a == anchor) return;
        world_.remove_joint(body.hinge);
    }
    if (is_wanted) world_.add_joint({.a = body_of_slot_[parent], .b = id, .anchor_a = anchor, .is_hinge = true});
}

void Bodies::note_departure(physics::BodyId id) {
    const physics::Body& body = world_[id];
    if (body.joints.empty() || !body.is_dynamic()) return;
    if (std::exchange(links_[id].departed_in, next_step_) == next_step_) return;
    departures_.push_back(
        {{.body = id, .old_origin = body.origin(), .old_angle = body.angle, .later_joints = world_.next_joint_serial()},
         body.facing});
}

void Bodies::find_leaps() {
    for (const physics::Joint& joint : world_.joints()) {
        if (joint.serial == 0 || !world_[joint.a].is_dynamic() || !world_[joint.b].is_dynamic()) continue;
        current(links_[joint.a].slot);
        current(links_[joint.b].slot);
    }
    leaps_.clear();
    for (auto [leap, facing] : departures_) {
        Link& link = links_[leap.body];
        const physics::Body& body = world_[leap.body];
        if (body.joints.empty() || link.departed_in != next_step_) continue;
        leap.origin = body.origin();
        leap.angle = body.angle;
        if (body.facing != facing) leap.old_angle = body.angle;  // a flip is no turn
        leap.is_jump = nodes_->last_jump(link.slot) > stepped_jump_;
        const bool is_dragged = std::exchange(link.dragged_until, next_step_ + steps_of_drag) > next_step_;
        leap.tows = is_dragged && !leap.is_jump && distance(leap.origin, leap.old_origin) <= physics::max_shove;
        leaps_.push_back(leap);
    }
}

// It moves their nodes, as the game would have, so that all below those goes along too.
void Bodies::move_followers() {
    if (world_.joint_count() == 0) return;
    find_leaps();
    if (leaps_.empty()) return;
    physics::add_followers(world_.bodies(), world_.joints(), leaps_);

    // Ancestors go first, and what the game has placed is put back if it lies below a follower.
    // Deterministic: a body has one leap.
    std::ranges::sort(leaps_, {}, [this](const physics::Leap& leap) {
        return std::pair{nodes_->record[links_[leap.body].slot].depth, leap.body};
    });
    for (const physics::Leap& leap : leaps_) {
        const Link& link = links_[leap.body];
        const physics::Body& body = world_[current(link.slot)];
        const Vec2 position = link.frame.inverse().value_or(Transform{}).apply(leap.origin);
        const Angle turn = Angle::from_radians(leap.angle - body.angle) * link.handedness;
        if (!link.is_finite || !link.is_frame_invertible || !is_finite(position)) continue;
        if (body.origin() != leap.origin && body.hinge == physics::no_joint) nodes_->set_position(link.slot, position);
        if (body.angle != leap.angle) nodes_->set_rotation(link.slot, nodes_->rotation(link.slot) + turn);
        if (leap.is_jump) stage_->jump(link.slot);
    }
}

void Bodies::set_on_break(physics::JointId id, std::function<void()> callback) {
    grow_to(break_handlers_, id + 1);
    // Swapped out, as the old one's destructors may do anything.
    const BreakHandler old = std::exchange(break_handlers_[id], {world_.joints()[id].serial, std::move(callback)});
}

void Bodies::break_joints() {
    std::ranges::reverse(due_breaks_);
    for (physics::JointId id = 0; id < world_.joints().size(); ++id) {
        if (!world_.is_overloaded(id)) continue;
        if (id < break_handlers_.size() && break_handlers_[id].serial == world_.joints()[id].serial) {
            due_breaks_.push_back(std::exchange(break_handlers_[id], {}).callback);
        }
        world_.remove_joint(id);
    }
    std::ranges::reverse(due_breaks_);
}

void Bodies::report_breaks() {
    while (!due_breaks_.empty()) {
        const std::function<void()> callback = std::move(due_breaks_.back());
        due_breaks_.pop_back();
        if (callback) callback();
    }
    for (physics::JointId id = 0; id < break_handlers_.size(); ++id) {
        const bool is_stale = break_handlers_[id].callback && break_handlers_[id].serial != world_.joints()[id].serial;
        if (is_stale) set_on_break(id, nullptr);
    }
}

}  // namespace puck::detail
