#include "bodies/bodies.hpp"

#include "core/hash.hpp"
#include "core/require.hpp"
#include "tree/stage.hpp"

#include <puck/scene/inspection.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace puck::detail {
namespace {

using physics::BodyId;

Transform parent_transform(const NodeTable& nodes, Slot slot) {
    return slot == root_slot ? Transform{} : nodes.tree_transform(nodes.parent_of(slot));
}

/// Whether no ancestor is turned or scaled, so that the parent's directions are the world's.
bool has_upright_parent(const NodeTable& nodes, Slot slot) {
    while (slot != root_slot) {
        slot = nodes.parent_of(slot);
        if (nodes.now.rotation[slot] != 0 || nodes.now.scale[slot] != Vec2{1, 1}) return false;
    }
    return true;
}

bool have_same_axes(const Transform& a, const Transform& b) {
    return a.x_axis == b.x_axis && a.y_axis == b.y_axis;
}

/// At least its length, without a square root.
float rough_length(Vec2 vector) {
    return std::abs(vector.x) + std::abs(vector.y);
}

/// Lines have no mass.
BodyType possible_type(const BodyOptions& options) {
    const bool is_line = !options.shape.empty() && options.shape.area() == 0;
    return is_line && options.type == BodyType::dynamic ? BodyType::fixed : options.type;
}

}  // namespace

void Bodies::Link::follow(const Poses& poses, const Transform& parent) {
    position = poses.position[slot];
    rotation = poses.rotation[slot];
    scale = poses.scale[slot];
    if (!have_same_axes(std::exchange(frame, parent), parent)) {
        frame_angle = angle_of(frame.x_axis).radians();
        frame_size = length(frame.x_axis);
        handedness = frame.determinant() < 0 ? -1.0f : 1.0f;
        is_frame_invertible = frame.inverse().has_value();
        is_sheared = distance(perpendicular(frame.x_axis) * handedness, frame.y_axis) > 1e-5f * frame_size;
    }

    const Transform stretched = stretch();
    const float extent =
        rough_length(frame.apply(position)) + rough_length(stretched.x_axis) + rough_length(stretched.y_axis);
    is_finite = std::isfinite(4 * extent);
}

physics::Placement Bodies::Link::place_for(const physics::Body& body) {
    // The body's angle goes the short way, as an obstacle would otherwise whirl from 179 to -179 degrees.
    const double own = handedness * rotation;
    const double was = body.is_involved() ? body.angle : 0;
    const auto angle = static_cast<float>(was + std::remainder(frame_angle + own - was, 2 * std::numbers::pi));
    turns = body.winding + angle - frame_angle - own;
    return {frame.apply(position), angle, stretch()};
}

Transform Bodies::Link::stretch() const {
    if (!is_sheared) return {{frame_size * scale.x, 0}, {0, frame_size * handedness * scale.y}, {}};
    const Angle own = Angle::from_radians(rotation);
    const Transform unturn = Transform::from({}, -(Angle::from_radians(frame_angle) + own * handedness));
    return unturn * Transform{frame.x_axis, frame.y_axis, {}} * Transform::from({}, own, scale);
}

Bodies::Bodies(Stage& stage)
    : stage_{&stage}, contacts_{&stage.system<Contacts>()}, nodes_{&stage.nodes},
      stepped_jump_{stage.nodes.latest_jump()}, fields_{stage.nodes} {
    contacts_->dynamics = this;
    stage.listen(*this);
}

void Bodies::on_presence_change(Slot slot) {
    if (nodes_->record[slot].was_parked) note_switch(slot);
    // Tiles' bodies are not listed by slot, so a terrain has them all looked at.
    if (contacts_->terrains().has(slot)) note_switch(slot);
    if (nodes_->record[slot].has_body) read_space(body_of_slot_[slot]);
}

void Bodies::read_space(BodyId id) {
    const bool is_in_hud = contacts_->space_of(links_[id].slot) == collision::Space::hud;
    if (is_in_hud != world_[id].is_in_hud) world_.set_in_hud(id, is_in_hud);
}

void Bodies::on_releasing(std::span<const Slot> slots) {
    for (const Slot slot : slots) {
        if (nodes_->record[slot].has_body) release(slot);
    }
}

BodyId Bodies::link(Slot slot, const BodyOptions& options, collision::ColliderId collider) {
    const BodyId id = world_.add(options, collider);
    grow_to(links_, id + 1);
    links_[id] = {.slot = slot};
    read_space(id);
    read_pose(id, parent_transform(*nodes_, slot));
    return id;
}

void Bodies::unlink(BodyId id) {
    world_.remove(id);
    links_[id].slot = no_slot;
}

void Bodies::set_body(Slot slot, const BodyOptions& options) {
    NodeRecord& record = nodes_->record[slot];
    const bool had_body = record.has_body;
    BodyOptions own = options;
    if (!record.removed) {
        record.has_body = false;  // so that the body hears of all the changes at once, below
        contacts_->set_collider(slot, {.shape = options.shape,
                                       .category = options.category,
                                       .contacts_with = options.contacts_with,
                                       .precise = options.precise,
                                       .one_way = options.one_way});
        own.shape = contacts_->colliders().shape(nodes_->collider[slot]);
    }
    record.has_body = true;
    own.type = possible_type(own);
    if (!had_body) {
        grow_to(body_of_slot_, nodes_->capacity());
        body_of_slot_[slot] = link(slot, own, nodes_->collider[slot]);
        count_ += record.removed ? 0 : 1;
        set_velocity(slot, nodes_->velocity[slot]);
        nodes_->set_velocity(slot, {});
    }
    // Also for a new body, whose mass is for the scale that it has now.
    if (had_body || own.mass) world_.set_options(current(slot), own);
}

void Bodies::follow_collider(Slot slot) {
    const BodyId id = body_of_slot_[slot];
    const collision::World& colliders = contacts_->colliders();
    const collision::ColliderId collider = nodes_->collider[slot];
    BodyOptions options = world_[id].options;
    options.shape = colliders.shape(collider);
    options.category = colliders.category(collider);
    options.precise = colliders.precise(collider);
    options.one_way = nodes_->record[slot].one_way;
    options.type = possible_type(options);
    const BodyOptions& old = world_[id].options;
    const bool is_same = options.shape == old.shape && options.category == old.category &&
                         options.precise == old.precise && options.one_way == old.one_way;
    if (is_same) return;  // a change wakes it, and an animated sprite asks at each frame
    world_.set_options(id, options);
}

void Bodies::detach(Slot slot) {
    --count_;
    const BodyId id = body_of_slot_[slot];
    if (!nodes_->record[slot].removed) {
        nodes_->set_velocity(slot, velocity(slot));
        release(slot);
    } else {
        world_.retire(id);
    }
}

void Bodies::release(Slot slot) {
    unlink(body_of_slot_[slot]);
    nodes_->record[slot].has_body = false;
}

BodyId Bodies::add_solid(Slot owner, BodyOptions options, bool is_outline) {
    options.type = BodyType::fixed;
    const BodyId id = link(owner, options, collision::ColliderId::none);
    if (is_outline) world_.make_outline(id);
    // It is made after this step's nodes were read, and must not push its carrier even once.
    grow_to(frames_, nodes_->branch_slot.size());
    world_.set_carrier(id, links_[id].carrier = frame_of(nodes_->branch[owner]).carrier);
    return id;
}

BodyId Bodies::current(Slot slot) {
    const BodyId id = body_of_slot_[slot];
    const Transform frame = parent_transform(*nodes_, slot);
    if (!links_[id].is_current(nodes_->now, frame)) read_pose(id, frame);
    return id;
}

physics::Body Bodies::snapshot(Slot slot) const {
    physics::Body body = body_of(slot);
    Link link = links_[body_of_slot_[slot]];
    const Transform frame = parent_transform(*nodes_, slot);
    if (link.is_current(nodes_->now, frame)) return body;
    link.follow(nodes_->now, frame);
    if (link.is_finite) world_.set_placement(body, link.place_for(body));
    return body;
}

float Bodies::handedness(Slot slot) const {
    return parent_transform(*nodes_, slot).determinant() < 0 ? -1 : 1;
}

void Bodies::read_pose(BodyId id, const Transform& frame) {
    Link& link = links_[id];
    const Vec2 position = nodes_->now.position[link.slot];
    const bool has_basis = link.has_basis(nodes_->now);
    if (!has_basis || position != link.position) link.moved_in = next_step_;
    link.placed_in = next_step_;
    if (!world_.joints().empty()) note_departure(id);

    // The usual change, by an action or a layer that scrolls, needs no angles.
    const Vec2 origin = frame.apply(position);
    if (has_basis && link.is_finite && !link.is_sheared && have_same_axes(frame, link.frame) &&
        rough_length(origin) <= physics::max_reach) {
        link.position = position;
        link.frame = frame;
        return world_.move(id, origin);
    }
    link.follow(nodes_->now, frame);
    read_presence(id);
    if (link.is_finite) world_.place(id, link.place_for(world_[id]));
}

void Bodies::read_presence(BodyId id) {
    Link& link = links_[id];
    link.rate = nodes_->rate[link.slot];
    read_space(id);
    const NodeRecord& record = nodes_->record[link.slot];
    const bool can_move = link.is_finite && link.is_frame_invertible;
    // A rate can overflow, being a product of speeds.
    const float rate = can_move && link.rate > 0 ? std::min(link.rate, 1e30f) : 0;
    const bool active = !record.parked && !record.removed && link.is_finite;
    const bool solid = !record.collider_off;
    const physics::Body& body = world_[id];
    if (rate != body.rate || active != body.active || solid != body.solid) world_.set_presence(id, rate, active, solid);
}

// Both count what has yet to be given, or a game that sets what it has read would take that away.
Vec2 Bodies::world_velocity(Slot slot) const {
    const physics::Body& body = body_of(slot);
    if (!has_push(slot) || !body.is_dynamic()) return body.velocity;
    return physics::within_max_speed(body.velocity + pushes_[push_index_[slot]].velocity);
}

float Bodies::world_spin(Slot slot) const {
    const physics::Body& body = body_of(slot);
    if (!has_push(slot) || !body.can_turn()) return body.spin;
    const double sum = body.spin + pushes_[push_index_[slot]].spin;
    return static_cast<float>(std::clamp<double>(sum, -physics::max_spin, physics::max_spin));
}

Vec2 Bodies::velocity(Slot slot) const {
    const Vec2 in_world = world_velocity(slot);
    if (has_upright_parent(*nodes_, slot)) return in_world;
    const Vec2 own = parent_transform(*nodes_, slot).inverse().value_or(Transform{}).apply_to_vector(in_world);
    return {kept_finite(own.x), kept_finite(own.y)};
}

bool Bodies::has_push(Slot slot) const {
    return !pushes_.empty() && slot < push_index_.size() && push_index_[slot] < pushes_.size() &&
           pushes_[push_index_[slot]].node.get() == &stage_->node(slot);
}

// What is set replaces all that came before, also what has yet to be given.
void Bodies::set_velocity(Slot slot, Vec2 velocity) {
    if (!has_upright_parent(*nodes_, slot)) {
        const Transform frame = parent_transform(*nodes_, slot);
        if (frame.inverse()) velocity = frame.apply_to_vector(limited(velocity, 1e15f));
        if (!is_finite(velocity)) return;
    }
    world_.urge(body_of_slot_[slot], velocity);
    if (Push* push = push_of(slot)) push->velocity = {};
}

void Bodies::set_spin(Slot slot, double spin) {
    world_.set_spin(body_of_slot_[slot], spin * handedness(slot));
    if (Push* push = push_of(slot)) push->spin = 0;
}

void Bodies::set_resting(Slot slot, bool resting) {
    world_.set_resting(body_of_slot_[slot], resting);
    if (resting && has_push(slot)) *push_of(slot) = {};
}

void Bodies::describe(Slot slot, Inspection& show) const {
    show("world_velocity", body_of(slot).velocity)("spin_radians", body_of(slot).spin);
    const Body body = nodes_->record[slot].node->body();
    const auto with = [&body](auto setter) { return std::bind_front(setter, body); };
    constexpr std::array types{"dynamic", "fixed", "kinematic"};
    show.group("body", [&] {
        show("type", types.at(static_cast<std::size_t>(body.type())));
        show("collides_with", body.collides_with(), with(&Body::set_collides_with));
        show("spin", body.spin(), with(&Body::set_spin));
        show("mass", body.mass(), with(&Body::set_mass));
        show("friction", body.friction(), with(&Body::set_friction));
        show("restitution", body.restitution(), with(&Body::set_restitution));
        show("linear_damping", body.linear_damping(), with(&Body::set_linear_damping));
        show("angular_damping", body.angular_damping(), with(&Body::set_angular_damping));
        show("affected_by_gravity", body.is_affected_by_gravity(), with(&Body::set_affected_by_gravity));
        show("allows_rotation", body.allows_rotation(), with(&Body::set_allows_rotation));
        show("resting", body.is_resting(), with(&Body::set_resting));
    });
}

void Bodies::hash(Slot slot, Hasher& hasher) const {
    hasher.add(body_of(slot).velocity);
    hasher.add(body_of(slot).spin);
}

}  // namespace puck::detail
