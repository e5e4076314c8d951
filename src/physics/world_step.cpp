// Decides what the solver needs to see, and moves the rest.

#include "physics/solver.hpp"
#include "physics/world.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace puck::physics {
namespace {

/// In seconds. A step that is shorter does nothing, and one that is longer is cut short.
constexpr float shortest_step = 1e-6f;
constexpr float longest_step = 1;
/// A body whose rate is less than this part of the fastest body's stands still.
constexpr float slowest_pace = 1e-3f;
/// In radians. Beyond it, whole turns are taken out of a body's angle.
constexpr float widest_angle = 8;
/// Kinds of body that have gone are forgotten this often, so that those that come and go do not remake the twins.
constexpr std::uint32_t steps_between_filter_reviews = 512;

int substeps_in(float seconds) {
    return seconds <= max_substep ? 1 : static_cast<int>(std::ceil(seconds / max_substep));
}

bool is_within_reach(const Body& body) {
    const Rect box = body.stretch.bounds_of(body.options.shape.bounds());
    return length(body.center) <= max_reach && length(box.min) <= max_reach && length(box.max) <= max_reach;
}

}  // namespace

void World::refresh_paces() {
    if (!std::exchange(paces_are_stale_, false)) return;
    const auto can_move = [](const Body& body) { return body.options.type != BodyType::fixed; };
    top_rate_ = 0;
    has_mixed_rates_ = false;
    ids_.for_each([&](BodyId id) {
        if (can_move(bodies_[id])) top_rate_ = std::max(top_rate_, bodies_[id].rate);
    });
    if (top_rate_ == 0) return;  // with everything paused, the solver keeps all as it is
    ids_.for_each([&](BodyId id) {
        Body& body = bodies_[id];
        const float part = can_move(body) ? body.rate / top_rate_ : 1;
        const float pace = part >= slowest_pace ? part : 0;
        has_mixed_rates_ |= part < 1 && body.rate > 0;
        if (std::exchange(body.pace, pace) != pace) body.stale |= stale::settings;
    });
}

float World::own_seconds(BodyId id, float seconds) {
    refresh_paces();
    return std::min(seconds * top_rate_, longest_step) * bodies_[id].pace;
}

float World::shove_of(BodyId id, float radius, float seconds) const {
    const Body& body = bodies_[id];
    if (!body.solid || !deflecting_.has(body.options.category)) return 0;
    const float own_way = (length(body.velocity) + std::abs(body.spin) * radius) * seconds * body.rate;
    const bool is_obstacle = body.role == Role::still || body.role == Role::driven;
    const bool is_driven = is_obstacle && body.placed && (body.stale & stale::place) == 0;
    return own_way + (is_driven ? solver_->lag_of(id, radius) : 0);
}

bool World::is_simulated(const Body& body) const {
    if (!body.is_dynamic() || !body.active || body.pace == 0) return false;
    const bool is_deflected = body.solid && !body.options.collides_with.empty();
    return (is_deflected || body.options.pinned || !body.joints.empty()) && is_within_reach(body);
}

Role World::role_for(const Body& body) const {
    if (is_simulated(body)) return Role::simulated;
    const bool deflects = body.solid && deflecting_.has(body.options.category);
    if (!body.active || (!deflects && body.joints.empty()) || !is_within_reach(body)) return Role::none;
    return body.options.type == BodyType::fixed && !body.ever_driven ? Role::still : Role::driven;
}

bool World::needs_twin(const Body& body) const {
    return body.solid && std::any_of(filters_.begin(), filters_.end(), [&](const Filter& other) {
               return other.collides_with.has(body.options.category) && !body.options.collides_with.has(other.category);
           });
}

void World::refresh_filters() {
    const bool is_review = ++steps_ % steps_between_filter_reviews == 0;
    if (is_review) {
        filters_.clear();
        deflecting_ = {};
    }
    bool changed = is_review;
    stale_bodies_.clear();
    ids_.for_each([&](BodyId id) {
        const Body& body = bodies_[id];
        if (body.stale == 0 && !is_review) return;
        stale_bodies_.push_back(id);
        const Filter filter{body.options.category, body.options.collides_with};
        if (!is_simulated(body) || std::find(filters_.begin(), filters_.end(), filter) != filters_.end()) return;
        filters_.push_back(filter);
        deflecting_ = deflecting_ | filter.collides_with;
        changed = true;
    });
    if (!changed) return;
    stale_bodies_.clear();
    ids_.for_each([this](BodyId id) { stale_bodies_.push_back(id); });
}

void World::refresh_solver() {
    refresh_assemblies();
    refresh_filters();
    for (const BodyId id : stale_bodies_) {
        Body& body = bodies_[id];
        const bool has_jumped = (body.stale & stale::place) != 0;
        if (body.placed && !has_jumped && body.role == Role::still) body.ever_driven = true;
        const Role role = role_for(body);
        body.is_free = role == Role::none && body.deflecting_categories().empty() && !body.options.pinned &&
                       body.joints.empty() && !deflecting_.has(body.options.category);
        if (role != Role::none && !solver_) solver_ = std::make_unique<Solver>(bodies_, joints_);
        if (solver_) solver_->refresh(id, role, role == Role::simulated && needs_twin(body));
        body.stale = 0;
    }
    for (JointId id = 0; id < joints_.size(); ++id) {
        if (solver_ && joints_[id].serial != 0 && joints_[id].stale) solver_->refresh_joint(id);
    }
}

void World::integrate(Body& body, float seconds) const {
    const Vec2 acceleration = std::exchange(body.acceleration, {});
    const float spin_acceleration = std::exchange(body.spin_acceleration, 0);
    if (body.resting || body.flight == Flight::fixed || body.flight == Flight::pinned || seconds == 0) return;
    const int substeps = substeps_in(seconds);
    const float part = substeps == 1 ? seconds : seconds / static_cast<float>(substeps);
    for (int done = 0; done < substeps; ++done) {
        if (body.flight != Flight::kinematic) {
            const Vec2 pull = body.flight == Flight::falling ? gravity_ + acceleration : acceleration;
            body.velocity = within_max_speed(integrated(body.velocity, pull, body.linear_damping, part));
            if (body.spin != 0 || spin_acceleration != 0) {
                body.spin = integrated(body.spin, spin_acceleration, body.options.angular_damping, part);
                body.spin = std::clamp(body.spin, -max_spin, max_spin);
            }
        }
        body.center += body.velocity * part;
        body.angle += body.spin * part;
    }
    body.moved = body.velocity != Vec2{} || body.spin != 0;
}

void World::unwind(BodyId id) {
    Body& body = bodies_[id];
    const double turns = body.angle - std::remainder(body.angle, 2 * std::numbers::pi);
    body.winding += turns;
    body.angle = static_cast<float>(body.angle - turns);
    if (body.role != Role::none) solver_->unwind(id, turns);
}

void World::add_drifts(float seconds) {
    std::erase_if(carried_, [&](const Carriage& carriage) {
        const Body& body = bodies_[carriage.id];
        const float own_seconds = seconds * body.pace;
        return !body.exists || !is_simulated(body) || length(carriage.way) > max_speed * own_seconds ||
               std::abs(carriage.turn) > max_spin * own_seconds;
    });
    for (const auto& [id, way, turn] : carried_) {
        Body& body = bodies_[id];
        const float own_turn = body.can_turn() ? turn : 0;
        body.center -= way;
        body.angle -= own_turn;
        const float own_seconds = seconds * body.pace;
        body.drift += way / own_seconds;
        body.drift_spin += own_turn / own_seconds;
        body.velocity += way / own_seconds;
        body.spin += own_turn / own_seconds;
        // Damping is for its own motion alone.
        accelerate(id, body.drift * std::min(body.options.linear_damping, 1e6f),
                   double{body.drift_spin} * body.options.angular_damping);
        body.stale |= stale::place;
    }
}

void World::remove_drifts() {
    for (const Carriage& carriage : carried_) {
        Body& body = bodies_[carriage.id];
        body.velocity = within_max_speed(body.velocity - std::exchange(body.drift, {}));
        body.spin = std::clamp(body.spin - std::exchange(body.drift_spin, 0), -max_spin, max_spin);
        body.moved = true;
        body.stale |= stale::motion;
    }
    carried_.clear();
}

void World::stand_still() {
    carried_.clear();
    ids_.for_each([this](BodyId id) {
        jump(id);
        bodies_[id].moved = false;
        bodies_[id].acceleration = {};
        bodies_[id].spin_acceleration = 0;
    });
}

void World::step(float seconds, float full_tick, Mask sought, bool notes_resting) {
    touches_.clear();
    touches_taken_ = false;
    refresh_paces();
    seconds = std::min(seconds * top_rate_, longest_step);
    has_stepped_ = seconds >= shortest_step;
    if (!has_stepped_) return stand_still();

    // The solver says nothing of bodies at rest, and a new handler must hear how hard they press.
    if (sought.has(~std::exchange(sought_, sought_ | sought))) {
        ids_.for_each([this](BodyId id) {
            if (bodies_[id].resting && bodies_[id].role == Role::simulated) set_resting(id, false);
        });
    }
    add_drifts(seconds);
    refresh_solver();
    ids_.for_each([&](BodyId id) {
        Body& body = bodies_[id];
        if (std::abs(body.angle) > widest_angle) unwind(id);
        body.moved = false;
        body.skipped = body.placed && body.role == Role::simulated;
        if (body.role != Role::simulated) {
            integrate(body, seconds * body.pace);
            if (body.role != Role::none) solver_->prepare(id, seconds);
        } else if (!solver_->prepare(id, seconds)) {
            const float own_seconds = seconds * body.pace;
            note_substep(body, gravity_, own_seconds / static_cast<float>(substeps_in(own_seconds)));
            integrate(body, own_seconds);
            body.skipped = true;
            body.stale |= stale::place;
        }
        body.placed = false;
    });
    const ContactRules::Conditions conditions{.gravity = gravity_, .sought = sought, .notes_resting = notes_resting};
    if (solver_ && !solver_->step(conditions, seconds, full_tick, touches_)) drop_solver();
    remove_drifts();
}

void World::drop_solver() {
    solver_.reset();
    for (Body& body : bodies_) {
        body.role = Role::none;
        body.stale |= stale::form;
    }
    for (Joint& joint : joints_) {
        joint.stale = true;
    }
}

std::vector<Vec2> World::contact_points() const {
    return solver_ ? solver_->contact_points() : std::vector<Vec2>{};
}

std::span<const collision::Touch> World::take_touches() {
    collider_touches_.clear();
    if (std::exchange(touches_taken_, true)) return {};
    for (const BodyTouch& touch : touches_) {
        const collision::ColliderId a = bodies_[touch.a].collider;
        const collision::ColliderId b = bodies_[touch.b].collider;
        if (a == collision::ColliderId::none || b == collision::ColliderId::none) continue;
        collider_touches_.push_back({a, b, touch.contact});
    }
    return collider_touches_;
}

bool World::decides(collision::ColliderId a, collision::ColliderId b) const {
    if (!has_stepped_ || !solver_) return false;
    const auto body_of = [this](collision::ColliderId collider) {
        const auto index = static_cast<std::size_t>(collider);
        return index < body_of_collider_.size() ? body_of_collider_[index] : no_body;
    };
    const BodyId first = body_of(a);
    const BodyId second = body_of(b);
    if (first == no_body || second == no_body) return false;
    const auto is_pushed = [](const Body& mover, const Body& other) {
        return mover.role == Role::simulated && other.role != Role::none && mover.is_deflected_by(other) &&
               (!mover.resting || other.moved);
    };
    const Body& x = bodies_[first];
    const Body& y = bodies_[second];
    if (!is_pushed(x, y) && !is_pushed(y, x)) return false;
    // Where the solver did not see all of a precise body's way, the shapes' own sweep must.
    if ((x.skipped || y.skipped) && (x.options.precise || y.options.precise) && !x.options.one_way &&
        !y.options.one_way)
        return false;
    return !are_attached(bodies_, joints_, first, second);
}

}  // namespace puck::physics
