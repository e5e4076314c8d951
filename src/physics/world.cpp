#include "physics/world.hpp"

#include "physics/solver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck::physics {
namespace {

/// In square points. A speck that turned more easily than this would upset the solver.
constexpr double least_gyration = 0.25;

/// Rounding in a turning parent must not make a body's shape anew in the solver in each tick.
bool is_like_stretch(const Transform& a, const Transform& b) {
    constexpr float tolerance = 1e-5f;
    return distance(a.x_axis, b.x_axis) <= tolerance * length(a.x_axis) &&
           distance(a.y_axis, b.y_axis) <= tolerance * length(a.y_axis);
}

bool is_same_form(const BodyOptions& a, const BodyOptions& b) {
    return a.shape == b.shape && a.type == b.type && a.category == b.category && a.collides_with == b.collides_with &&
           a.pinned == b.pinned;
}

Flight flight_of(const BodyOptions& options) {
    if (options.type != BodyType::dynamic) return options.type == BodyType::fixed ? Flight::fixed : Flight::kinematic;
    if (options.pinned) return Flight::pinned;
    return options.affected_by_gravity ? Flight::falling : Flight::floating;
}

void mark_placed(Body& body) {
    body.placed = true;
    body.resting = false;
    if (!body.is_free) body.stale |= body.role == Role::simulated ? stale::place : stale::role;
}

}  // namespace

World::World() = default;
World::~World() = default;

void World::set_gravity(Vec2 gravity) {
    if (std::exchange(gravity_, gravity) == gravity) return;
    ids_.for_each([this](BodyId id) {
        if (bodies_[id].resting) set_resting(id, false);
    });
}

void World::set_points_per_meter(float points) {
    points_per_meter_ = points;
    for (Body& body : bodies_) {
        update_mass(body);
        body.stale |= stale::settings;
    }
}

BodyId World::add(const BodyOptions& options, collision::ColliderId collider) {
    if (vacant_bodies_.empty()) {
        vacant_bodies_.push_back(static_cast<BodyId>(bodies_.size()));
        bodies_.emplace_back();
        ids_.grow_to(bodies_.size());
    }
    const BodyId id = vacant_bodies_.back();
    vacant_bodies_.pop_back();
    ids_.insert(id);

    Body& body = bodies_[id];
    body.exists = true;
    body.collider = collider;
    body.stale = stale::form;
    body.options.type = options.type;
    paces_are_stale_ |= top_rate_ != body.rate;
    set_options(id, options);

    if (collider != collision::ColliderId::none) {
        const auto index = static_cast<std::size_t>(collider);
        if (index >= body_of_collider_.size()) body_of_collider_.resize(index + 1, no_body);
        body_of_collider_[index] = id;
    }
    return id;
}

void World::retire(BodyId id) {
    Body& body = bodies_[id];
    while (!body.joints.empty()) {
        remove_joint(body.joints.back());
    }
    set_presence(id, body.rate, false, false);
    body.rate = body.pace = 0;
    paces_are_stale_ |= has_mixed_rates_;
    const auto collider = static_cast<std::size_t>(std::exchange(body.collider, collision::ColliderId::none));
    // One that is not retired as its collider goes may find that another has that id by now.
    if (collider < body_of_collider_.size() && body_of_collider_[collider] == id) body_of_collider_[collider] = no_body;
    if (!touches_taken_)
        std::erase_if(touches_, [id](const BodyTouch& touch) { return touch.a == id || touch.b == id; });
}

void World::remove(BodyId id) {
    retire(id);
    if (solver_) solver_->remove(id);
    bodies_[id] = {};
    ids_.erase(id);
    vacant_bodies_.push_back(id);
}

void World::set_options(BodyId id, const BodyOptions& options) {
    Body& body = bodies_[id];
    const bool is_new_form = !is_same_form(body.options, options);
    const bool is_new_spread =
        options.shape != body.options.shape || options.type != body.options.type || body.mass == 0;
    const bool is_new_mass = is_new_spread || options.density != body.options.density;
    paces_are_stale_ |= options.type != body.options.type;
    assemblies_are_stale_ |= options.type != body.options.type && !body.joints.empty();
    if (options.density != body.options.density) body.density = options.density;
    has_had_pinned_bodies_ |= options.pinned;
    body.options = options;
    body.options.mass.reset();
    body.linear_damping = options.linear_damping;
    body.flight = flight_of(options);
    if (is_new_spread) measure(body, body.origin());
    // A mass that is given at a scale of zero, before the node grows, is for a scale of one.
    const double area = body.area > 0 || !options.mass ? body.area : spread_of(options.shape, {}).area;
    if (options.mass && area > 0) {
        const double density = double{*options.mass} * points_per_meter_ * points_per_meter_ / area;
        body.density = std::clamp(density, 1e-30, 1e30);
        body.options.density = static_cast<float>(body.density);
    }
    if (is_new_mass) update_mass(body);
    if (options.mass) body.mass = std::clamp(*options.mass, min_mass, max_mass);

    if (options.type == BodyType::fixed) body.velocity = {};
    if (options.type == BodyType::fixed || (body.is_dynamic() && !body.can_turn())) body.spin = 0;
    body.resting = false;
    body.stale |= is_new_form ? stale::form : stale::settings;
}

void World::measure(Body& body, Vec2 origin) const {
    const Spread spread = spread_of(body.options.shape, body.stretch);
    body.area = static_cast<float>(std::min(spread.area, 1e30));
    body.gyration = static_cast<float>(std::clamp(spread.gyration, least_gyration, 1e14));
    const bool is_near = length(spread.centroid) <= max_reach;
    body.center_offset = body.is_dynamic() && is_near ? spread.centroid : Vec2{};
    body.center = origin;
    body.center = body.point_at(body.center_offset);
}

void World::update_mass(Body& body) const {
    const double mass = body.density * body.area / points_per_meter_ / points_per_meter_;
    body.mass = static_cast<float>(std::clamp<double>(mass, min_mass, max_mass));
}

void World::place(BodyId id, const Placement& placement) {
    Body& body = bodies_[id];
    const double old_angle = body.total_angle();
    const Vec2 old_facing = body.facing;
    set_placement(body, placement);
    if (body.facing == old_facing) return;
    jump(id);  // a flip sweeps through nothing
    keep_joint_angles(id, old_angle, old_facing);
}

void World::set_placement(Body& body, const Placement& placement) const {
    const Vec2 old_center = body.center;
    const float old_angle = std::exchange(body.angle, placement.angle);
    if (body.stretch == placement.stretch || (body.is_involved() && is_like_stretch(body.stretch, placement.stretch))) {
        body.center = placement.origin;
        if (body.center_offset != Vec2{}) body.center = body.point_at(body.center_offset);
        if (body.center == old_center && body.angle == old_angle) return;
    } else {
        body.stretch = placement.stretch;
        if (body.stretch.x_axis.x != 0) body.facing.x = std::copysign(1.0f, body.stretch.x_axis.x);
        if (body.stretch.y_axis.y != 0) body.facing.y = std::copysign(1.0f, body.stretch.y_axis.y);
        measure(body, placement.origin);
        update_mass(body);
        body.stale |= stale::form;
    }
    mark_placed(body);
}

void World::move(BodyId id, Vec2 origin) {
    Body& body = bodies_[id];
    const Vec2 old_center = std::exchange(body.center, origin);
    if (body.center_offset != Vec2{}) body.center = body.point_at(body.center_offset);
    if (body.center != old_center) mark_placed(body);
}

void World::jump(BodyId id) {
    if (bodies_[id].placed) bodies_[id].stale |= stale::place;
}

void World::shift(BodyId id, const Transform& by) {
    if (bodies_[id].role == Role::still || bodies_[id].role == Role::driven) solver_->shift(id, by);
}

bool World::is_near(BodyId id, const std::function<bool(BodyId)>& test) const {
    return bodies_[id].role != Role::none && solver_->is_near(id, test);
}

void World::set_presence(BodyId id, float rate, bool active, bool solid) {
    Body& body = bodies_[id];
    if (std::exchange(body.rate, rate) != rate) paces_are_stale_ = true;
    if (active == body.active && solid == body.solid) return;
    body.active = active;
    body.solid = solid;
    body.resting = false;
    body.stale |= stale::form;
}

void World::set_carrier(BodyId id, BodyId carrier) {
    bodies_[id].carrier = carrier;
    bodies_[id].stale |= stale::partners;
}

void World::set_in_hud(BodyId id, bool is_in_hud) {
    bodies_[id].is_in_hud = is_in_hud;
    for (const JointId joint : bodies_[id].joints) {
        joints_[joint].stale = true;
        note_new_partners(joints_[joint]);
    }
    bodies_[id].stale |= stale::partners;
}

void World::set_velocity(BodyId id, Vec2 velocity) {
    Body& body = bodies_[id];
    if (body.flight == Flight::fixed || velocity == body.velocity) return;
    body.velocity = within_max_speed(velocity);
    body.substep = body.energy_owed = 0;
    set_resting(id, false);
}

void World::urge(BodyId id, Vec2 velocity) {
    Body& body = bodies_[id];
    const Vec2 before = body.velocity;
    set_velocity(id, velocity);
    if (body.role == Role::simulated) body.urges[0] += body.velocity - before;
}

void World::set_spin(BodyId id, double spin) {
    Body& body = bodies_[id];
    if ((body.options.type != BodyType::kinematic && !body.can_turn()) || spin == body.spin) return;
    body.spin = static_cast<float>(std::clamp<double>(spin, -max_spin, max_spin));
    set_resting(id, false);
}

void World::set_resting(BodyId id, bool resting) {
    Body& body = bodies_[id];
    body.resting = resting;
    if (body.role == Role::simulated) body.stale |= stale::motion;
    if (!resting) return;
    body.velocity = {};
    body.spin = 0;
}

void World::steer(BodyId id, Vec2 velocity, float seconds) {
    Body& body = bodies_[id];
    set_velocity(id, velocity * std::min(1 + seconds * body.options.linear_damping, 100.0f));
    body.acceleration = body.options.affected_by_gravity ? -gravity_ : Vec2{};
}

void World::accelerate(BodyId id, Vec2 acceleration, double spin_acceleration) {
    Body& body = bodies_[id];
    if (!body.is_dynamic()) return;
    body.acceleration = limited(body.acceleration + acceleration, max_acceleration);
    if (!body.can_turn()) return;
    const double sum = body.spin_acceleration + spin_acceleration;
    body.spin_acceleration = static_cast<float>(std::clamp<double>(sum, -max_acceleration, max_acceleration));
}

}  // namespace puck::physics
