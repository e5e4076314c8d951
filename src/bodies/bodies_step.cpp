// The physics phase: from the nodes to the bodies, a step, and back.

#include "bodies/bodies.hpp"
#include "core/require.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace puck::detail {
namespace {

// In seconds. In less, as when physics stands still, a push could need more than the greatest acceleration.
constexpr float shortest_push = 2 * physics::max_speed / physics::max_acceleration;

}  // namespace

void Bodies::step(Seconds dt) {
    const auto seconds = static_cast<float>(std::min(dt.count() * speed, 1e6));
    const Mask sought = contacts_->sought();
    place_fields(dt);
    read_nodes();
    apply_pushes(seconds);
    if (!placed_fields_.empty() || had_fields_) apply_fields(seconds);
    prepare_terrains(seconds);
    world_.step(seconds, static_cast<float>(stage_->services.tick_duration.count()), sought,
                contacts_->handlers().has_unseen());
    ++next_step_;
    stepped_jump_ = nodes_->latest_jump();
    write_nodes();
    break_joints();
}

void Bodies::apply_pushes(float seconds) {
    for (const Push& push : pushes_) {
        if (!push.node || !push.node->has_body()) continue;
        const physics::BodyId id = body_of_slot_[detail::slot_of(*push.node)];
        const float own_seconds = world_.own_seconds(id, seconds);
        if (own_seconds >= shortest_push) {
            world_.set_resting(id, false);
            world_.accelerate(id, push.velocity / own_seconds, push.spin / own_seconds);
        } else {
            world_.set_velocity(id, world_[id].velocity + push.velocity);
            world_.set_spin(id, world_[id].spin + push.spin);
        }
    }
    pushes_.clear();
}

void Bodies::update_frame(BranchId branch) {
    Frame& frame = frames_[branch];
    const Slot slot = nodes_->branch_slot[branch];
    const Frame& above = frame_of(nodes_->branch[slot]);
    frame.is_moved_by_physics = above.is_moved_by_physics;
    frame.carrier = above.carrier;
    if (nodes_->record[slot].has_body) {
        const physics::Body& body = body_of(slot);
        const bool is_carried = body.hinge != physics::no_joint && above.carrier != physics::no_body;
        frame.is_moved_by_physics |= body.options.type != BodyType::fixed;
        if (body.is_dynamic() && !is_carried) frame.carrier = body_of_slot_[slot];
    }

    const Transform own = nodes_->now.transform(slot);
    frame.pass = pass_;
    frame.previous = std::exchange(frame.transform, slot == root_slot ? own : above.transform * own);
    if (frame.transform == frame.previous) return;
    frame.inverse = frame.transform.inverse().value_or(Transform{});
    frame.angle = angle_of(frame.transform.x_axis).radians();
}

void Bodies::read_nodes() {
    ++pass_;
    grow_to(frames_, nodes_->branch_slot.size());
    refresh_hinges();
    move_followers();
    world_.ids().for_each([this](physics::BodyId id) { read_node(id); });
    switches_changed_ = false;
    if (has_outside_rider()) {
        carry_cargo();
    } else {
        carry_obstacles();
    }
    cargo_.clear();
    departures_.clear();
    moved_obstacles_.clear();
}

void Bodies::read_node(physics::BodyId id) {
    Link& link = links_[id];
    const Frame& frame = frame_of(nodes_->branch[link.slot]);
    if (!link.is_current(nodes_->now, frame.transform)) read_pose(id, frame.transform);
    if (switches_changed_ || link.rate != nodes_->rate[link.slot]) read_presence(id);
    if (link.carrier != frame.carrier) world_.set_carrier(id, link.carrier = frame.carrier);
    if (link.placed_in != next_step_) return;
    const physics::Body& body = world_[id];
    if (body.placed && (!body.is_free || body.stale != 0)) note_placement(id);
}

void Bodies::note_placement(physics::BodyId id) {
    const Link& link = links_[id];
    const BranchId branch = nodes_->branch[link.slot];
    const Frame& frame = frames_[branch];
    const physics::Body& body = world_[id];
    const bool has_frame_moved = frame.transform != frame.previous;
    const bool jumps = nodes_->last_jump(link.slot) > stepped_jump_;
    if (jumps) world_.jump(id);
    if (!body.is_dynamic()) {
        const bool is_parent = nodes_->record[link.slot].own_branch != no_branch;
        if (!jumps && (has_frame_moved || is_parent)) moved_obstacles_.push_back(id);
    } else if ((jumps || has_frame_moved) && body.active &&
               (!body.options.collides_with.empty() || !body.joints.empty())) {
        note_carrier(branch);
        if (!jumps) cargo_.push_back(id);
    }
}

void Bodies::note_carrier(BranchId branch) {
    for (BranchId above = branch; above != above_root_branch; above = nodes_->branch[nodes_->branch_slot[above]]) {
        if (std::exchange(frames_[above].carried_in, pass_) == pass_) break;
    }
}

bool Bodies::has_outside_rider() const {
    const std::function<bool(physics::BodyId)> is_outsider = [this](physics::BodyId id) {
        return !std::ranges::binary_search(cargo_, id);
    };
    const auto has_one = [&](physics::BodyId id) { return world_.is_near(id, is_outsider); };
    return !cargo_.empty() && (std::ranges::any_of(moved_obstacles_, has_one) || std::ranges::any_of(cargo_, has_one));
}

// What rides on a ferry must feel it move. So its obstacles are driven, and its cargo gets its speed for the step.
void Bodies::carry_cargo() {
    for (const physics::BodyId id : cargo_) {
        const Frame& frame = frames_[nodes_->branch[links_[id].slot]];
        const Vec2 center = world_[id].center;
        const Vec2 way = center - frame.previous.apply(frame.inverse.apply(center));
        const float turn = wrapped(Angle::from_radians(frame.angle) - angle_of(frame.previous.x_axis)).radians();
        const bool is_flip = !(frame.transform.determinant() * frame.previous.determinant() > 0);
        if (!is_flip && length(way) <= physics::max_shove && std::abs(turn) <= physics::max_shove_turn) {
            world_.carry(id, way, turn);
        }
    }
}

// With no rider from outside, a parent takes its dynamic bodies along by a jump, which is exact. Its own body and the
// obstacles below it must jump too, or a level that scrolls would drag and throw what stands in it.
void Bodies::carry_obstacles() {
    for (const physics::BodyId id : moved_obstacles_) {
        const BranchId below = nodes_->record[links_[id].slot].own_branch;
        if (below != no_branch && frames_[below].carried_in == pass_ &&
            frames_[below].transform != frames_[below].previous) {
            world_.jump(id);
            continue;
        }
        BranchId above = nodes_->branch[links_[id].slot];
        while (above != above_root_branch && frames_[above].carried_in != pass_) {
            above = nodes_->branch[nodes_->branch_slot[above]];
        }
        const Frame& carrier = frames_[above];
        const std::optional<Transform> back = carrier.previous.inverse();
        if (carrier.transform == carrier.previous || !back) continue;
        const Frame& own = frames_[nodes_->branch[links_[id].slot]];
        const Transform by = carrier.transform * *back;
        const bool moves_by_itself = links_[id].moved_in == next_step_ ||
                                     distance(by.apply(own.previous.origin), own.transform.origin) > 0.01f ||
                                     distance(by.apply_to_vector(own.previous.x_axis), own.transform.x_axis) > 1e-4f;
        if (moves_by_itself) {
            world_.shift(id, by);
        } else {
            world_.jump(id);
        }
    }
}

void Bodies::write_nodes() {
    nested_.clear();
    world_.ids().for_each([this](physics::BodyId id) {
        const physics::Body& body = world_[id];
        const BranchId branch = nodes_->branch[links_[id].slot];
        if (frames_[branch].is_moved_by_physics && body.is_dynamic()) {
            nested_.push_back(id);
        } else if (body.moved) {
            write_pose(id, frames_[branch]);
        }
    });

    // A dynamic body stays where it is in the world when physics moves an ancestor, so ancestors go first.
    const auto depth = [this](physics::BodyId id) { return nodes_->record[links_[id].slot].depth; };
    const auto is_higher = [&](physics::BodyId a, physics::BodyId b) {
        return std::pair{depth(a), a} < std::pair{depth(b), b};
    };
    if (!std::is_sorted(nested_.begin(), nested_.end(), is_higher)) {
        std::sort(nested_.begin(), nested_.end(), is_higher);  // Deterministic: ids break ties.
    }
    ++pass_;
    for (const physics::BodyId id : nested_) {
        const Link& link = links_[id];
        const BranchId branch = nodes_->branch[link.slot];
        const physics::Body& body = world_[id];
        const Frame& frame = frame_of(branch);
        const bool is_left_behind = frame.transform != link.frame && !body.is_nailed() && body.rate != 0;
        if (body.moved || is_left_behind) write_pose(id, frame);
    }
}

void Bodies::write_pose(physics::BodyId id, const Frame& frame) {
    Link& link = links_[id];
    const physics::Body& body = world_[id];
    const bool is_pinned = body.flight == physics::Flight::pinned;
    const Vec2 position = is_pinned ? link.position : frame.inverse.apply(body.origin());
    if (!is_finite(position)) return;
    if (frame.is_moved_by_physics && frame.transform != link.frame && !body.is_nailed()) {
        const double turn = frame.angle - link.frame_angle;
        link.turns += std::remainder(turn, 2 * std::numbers::pi) - turn;
        link.frame = frame.transform;
        link.frame_angle = frame.angle;
        link.frame_size = length(frame.transform.x_axis);
    }
    link.position = position;
    nodes_->set_position(link.slot, position);
    if (body.is_free && body.spin == 0 && !frame.is_moved_by_physics) return;  // nothing can have turned it

    const auto rotation = static_cast<float>(link.handedness * (body.total_angle() - link.turns - link.frame_angle));
    if (body.spin == 0 && rotation == link.rotation) return;
    nodes_->spin_to(link.slot, rotation);
    nodes_->unwind(link.slot);
    link.rotation = nodes_->now.rotation[link.slot];
    link.turns += link.handedness * (double{rotation} - link.rotation);
}

}  // namespace puck::detail
