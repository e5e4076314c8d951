// The joints that a step makes and breaks by itself.

#include "bodies/bodies.hpp"

#include <algorithm>
#include <utility>

namespace puck::detail {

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
