// Decides how many substeps a step needs, and takes them.

#include "core/require.hpp"
#include "physics/contact_facts.hpp"
#include "physics/solver.hpp"
#include "physics/units.hpp"

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace puck::physics {
namespace {

constexpr int velocity_iterations = 8;
/// While a light body bears a heavy one, or a stack takes a landing.
constexpr int loaded_velocity_iterations = 64;
constexpr int position_iterations = 3;
/// Both kinds are multiplied by this while joints need more substeps than they can have.
constexpr int strained_iteration_factor = 4;
constexpr float max_substeps = 32;
/// In points. A blow stops a body within a substep, while what is joined to it or rides on its twin goes on: this
/// is how far that may go.
constexpr float max_impact_travel = 1.5f;
/// The same for a heavy body that comes down on a light one.
constexpr float max_crush_travel = 4;
/// A stack bears the landing of a body that is up to this many times as heavy as its own, with no help.
constexpr float least_crushing_ratio = 1.25f;
/// In seconds: how long a stack takes to absorb a landing.
constexpr float landing_time = 0.11f;

/// Whether it moves by no more than `part` of what lets Box2D put a body to sleep.
bool is_nearly_still(const Body& body, float part) {
    return length(body.velocity) <= part * b2_linearSleepTolerance * points_per_unit &&
           std::abs(body.spin) <= part * b2_angularSleepTolerance;
}

void age_urges(Body& body) {
    body.urges = {Vec2{}, body.urges[0], body.urges[1], body.urges[2]};
}

bool touches_anything(const b2Body& proxy) {
    for (const b2ContactEdge* edge = proxy.GetContactList(); edge != nullptr; edge = edge->next) {
        if (edge->contact->IsTouching()) return true;
    }
    return false;
}

/// Whether it is one of a few bodies that lie on each other. In a pile, those beside a body hold it in place.
bool is_in_stack(const b2Body& proxy) {
    std::array<const b2Body*, 16> members{&proxy};
    std::size_t count = 1;
    for (std::size_t next = 0; next < count; ++next) {
        for (const b2ContactEdge* edge = members[next]->GetContactList(); edge != nullptr; edge = edge->next) {
            if (!edge->contact->IsTouching() || edge->other->GetType() != b2_dynamicBody) continue;
            if (std::ranges::find(members, edge->other) != members.end()) continue;
            if (count == members.size()) return false;
            members[count++] = edge->other;
        }
    }
    return count > 1;
}

b2AABB swept_box(const b2Fixture& fixture, b2Vec2 way, b2Vec2 margin) {
    b2AABB box = filtered_box(fixture);
    box.lowerBound += b2Min(way, {0, 0}) - margin;
    box.upperBound += b2Max(way, {0, 0}) + margin;
    return box;
}

/// In points: how far the two close in on each other in `seconds`, if they are apart and will then have hit.
float closing_travel(const b2Fixture& a, const b2Fixture& b, float seconds) {
    const b2Vec2 way = seconds * (a.GetBody()->GetLinearVelocity() - b.GetBody()->GetLinearVelocity());
    if (way.Length() * points_per_unit <= max_impact_travel) return 0;
    b2DistanceInput input;
    input.proxyA.Set(a.GetShape(), 0);
    input.proxyB.Set(b.GetShape(), 0);
    input.transformA = a.GetBody()->GetTransform();
    input.transformB = b.GetBody()->GetTransform();
    input.useRadii = false;
    b2SimplexCache cache{};
    b2DistanceOutput gap;
    b2Distance(&gap, &cache, &input);
    const float closing = dot(to_points(way), normalized(to_points(gap.pointB - gap.pointA)));
    const float clearance = (gap.distance - input.proxyA.m_radius - input.proxyB.m_radius) * points_per_unit;
    return clearance > 0 && closing > clearance ? closing : 0;
}

/// The longest of those, between the body and what `counts`.
template <class Counts>
float impact_travel(b2Body& proxy, float seconds, const Counts& counts) {
    float longest = 0;
    for (const b2ContactEdge* edge = proxy.GetContactList(); edge != nullptr; edge = edge->next) {
        const b2Contact& contact = *edge->contact;
        if (contact.IsTouching() || !counts(*edge->other)) continue;
        longest = std::max(longest, closing_travel(*contact.GetFixtureA(), *contact.GetFixtureB(), seconds));
    }
    // Box2D does not always have a contact for what lies a step ahead.
    const b2Vec2 way = seconds * proxy.GetLinearVelocity();
    if (way.Length() * points_per_unit <= max_impact_travel) return longest;
    b2ContactFilter& filter = *proxy.GetWorld()->GetContactManager().m_contactFilter;
    for (b2Fixture* own = proxy.GetFixtureList(); own != nullptr; own = own->GetNext()) {
        AreaQuery look{[&](b2Fixture& other) {
            if (filter.ShouldCollide(own, &other) && counts(*other.GetBody())) {
                longest = std::max(longest, closing_travel(*own, other, seconds));
            }
            return true;
        }};
        proxy.GetWorld()->QueryAABB(&look, swept_box(*own, way, {0, 0}));
    }
    return longest;
}

}  // namespace

// Worked out only in a step that has a fast body.
float Solver::longest_travel(float seconds) {
    if (longest_travel_) return *longest_travel_;
    float longest = max_shove;
    for (const Body& body : *bodies_) {
        if (body.role != Role::none) longest = std::max(longest, length(body.velocity) * body.pace * seconds);
    }
    return longest_travel_.emplace(longest);
}

bool Solver::is_alone(const Proxy& proxy, Vec2 travel, float seconds) {
    bool alone = proxy.main->GetJointList() == nullptr;
    AreaQuery look{[&](const b2Fixture& fixture) {
        const b2Body& near = *fixture.GetBody();
        const bool may_push = near.GetType() == b2_dynamicBody || proxy.main->GetType() == b2_dynamicBody;
        if (may_push && &near != proxy.main && &near != proxy.twin) alone = false;
        return alone;
    }};
    // The margin is for what comes to meet it.
    const b2Vec2 margin = to_units(Vec2{1, 1} * longest_travel(seconds));
    for (const b2Fixture* own = proxy.main->GetFixtureList(); own != nullptr && alone; own = own->GetNext()) {
        world_->QueryAABB(&look, swept_box(*own, to_units(travel), margin));
    }
    return alone;
}

bool Solver::prepare(BodyId id, float seconds) {
    Body& body = (*bodies_)[id];
    const Proxy& proxy = proxies_[id];
    any_one_way_ |= body.options.one_way;
    if (body.role != Role::simulated) {
        if (body.role == Role::driven) drive(body, proxy, seconds);
        return true;
    }

    if (proxy.pin != nullptr) proxy.pin->SetLinearVelocity(to_units(body.drift * body.pace));
    if (proxy.twin != nullptr) twinned_.push_back(id);
    // Box2D judges by the speeds that it sees, which are lower for a body at a slower pace.
    if (body.pace < 1) proxy.main->SetSleepingAllowed(is_nearly_still(body, 1));
    // What floats alone does not jitter, so its slow motion is real.
    const bool floats = proxy.main->GetContactList() == nullptr && proxy.main->GetJointList() == nullptr;
    if (floats && !is_nearly_still(body, 0.01f)) proxy.main->SetAwake(true);

    const float own_seconds = seconds * body.pace;
    const Vec2 travel = (body.velocity + body.acceleration * own_seconds) * own_seconds;
    const float turn = std::abs(body.spin) * own_seconds;
    if (length_squared(travel) > max_shove * max_shove || turn > max_shove_turn) {
        // What has fallen off the level must not make every step dearer.
        if (is_alone(proxy, travel, seconds)) {
            age_urges(body);
            return false;
        }
        substeps_wanted_ = std::max({substeps_wanted_, length(travel) / max_shove, turn / max_shove_turn});
    }
    if (proxy.main->GetJointList() != nullptr || (proxy.twin != nullptr && proxy.twin->GetContactList() != nullptr)) {
        const float way = impact_travel(*proxy.main, seconds, [](const b2Body&) { return true; });
        substeps_wanted_ = std::max(substeps_wanted_, way / max_impact_travel);
    }
    least_mass_ = std::min(least_mass_, body.mass);
    simulated_.push_back(id);
    if (body.acceleration != Vec2{} || body.spin_acceleration != 0) forced_.push_back(id);
    return true;
}

void Solver::drive(Body& body, const Proxy& proxy, float seconds) {
    Vec2 travel;
    float turn = 0;
    if (body.moved || body.placed) {
        travel = body.center - to_points(proxy.main->GetPosition());
        turn = body.angle - proxy.main->GetAngle();
    }
    const float substeps = std::max(length(travel) / max_shove, std::abs(turn) / max_shove_turn);
    if (substeps > 1) {
        // Placed far away at once, it would fling whatever lay between.
        const bool is_leap = distance(travel, body.velocity * (seconds * body.pace)) > max_shove ||
                             std::abs(turn - body.spin * seconds * body.pace) > max_shove_turn;
        if (is_leap || substeps > max_substeps || is_alone(proxy, travel, seconds)) {
            if (length(body.center) <= max_reach) apply_place(body, proxy);
            body.skipped = true;
            travel = {};
            turn = 0;
        } else {
            substeps_wanted_ = std::max(substeps_wanted_, substeps);
        }
    }
    proxy.main->SetLinearVelocity(to_units(travel / seconds));
    proxy.main->SetAngularVelocity(turn / seconds);
    // Box2D would put an obstacle that creeps to sleep, with what it carries.
    body.is_driven = travel != Vec2{} || turn != 0;
    if (body.is_driven) proxy.main->SetAwake(true);
}

// One that comes down on a light body must not be deep in it before the solver sees them touch.
void Solver::find_heavy_bodies(float seconds) {
    heavy_.clear();
    for (const BodyId id : simulated_) {
        if (!outweighs((*bodies_)[id].mass, least_mass_)) continue;
        b2Body& heavy = *heavy_.emplace_back(proxies_[id].main);
        const float own_way = heavy.GetLinearVelocity().Length() * points_per_unit * seconds;
        if (own_way <= max_crush_travel) continue;
        const float way = impact_travel(heavy, seconds, [&](const b2Body& other) {
            return other.GetType() == b2_dynamicBody && outweighs(heavy.GetMass(), other.GetMass()) &&
                   touches_anything(other);
        });
        substeps_wanted_ = std::max(substeps_wanted_, std::min(way, own_way) / max_crush_travel);
    }
}

// One that is only somewhat heavier would squeeze a stack's members out sideways.
void Solver::find_landings(float seconds) {
    landing_seconds_ = std::max(landing_seconds_ - seconds, 0.0f);
    const auto way_of = [seconds](const b2Body& proxy) {
        return proxy.GetLinearVelocity().Length() * points_per_unit * seconds;
    };
    for (const BodyId id : simulated_) {
        if ((*bodies_)[id].mass <= least_crushing_ratio * least_mass_) continue;
        b2Body& proxy = *proxies_[id].main;
        if (way_of(proxy) <= max_crush_travel) continue;
        const float way = impact_travel(proxy, seconds, [&](const b2Body& other) {
            return other.GetType() == b2_dynamicBody && proxy.GetMass() > least_crushing_ratio * other.GetMass() &&
                   way_of(other) <= max_impact_travel && is_in_stack(other);
        });
        if (way == 0) continue;
        substeps_wanted_ = std::max(substeps_wanted_, way / max_crush_travel);
        landing_seconds_ = landing_time;
    }
}

Substeps Solver::plan_substeps(Vec2 gravity, float seconds) {
    find_heavy_bodies(seconds);
    find_landings(seconds);
    linkages_.find(simulated_, gravity);
    const float for_speed = std::min(std::max(substeps_wanted_, seconds / max_substep), max_substeps);
    const int count = std::max(static_cast<int>(std::ceil(for_speed)), linkages_.substeps_for(seconds));
    const Substeps substeps{count, seconds / static_cast<float>(count), gravity};

    prepare_joints(substeps.seconds);
    for (const Linkage& linkage : linkages_.all()) {
        for (const BodyId id : linkages_.members(linkage)) {
            const float mass = linkages_.mass_of(id, linkage, substeps.seconds);
            const float gyration = linkages_.gyration_of(id, linkage, substeps.seconds, mass);
            apply_mass((*bodies_)[id], mass, gyration, *proxies_[id].main);
        }
    }
    return substeps;
}

void Solver::conserve_energy(const Substeps& substeps) {
    Impacts& impacts = rules_.impacts();
    for (const BodyId id : simulated_) {
        Body& body = (*bodies_)[id];
        note_substep(body, substeps.gravity, substeps.seconds * body.pace);
        if (impacts.is_deadened(id)) body.energy_owed = 0;
    }
    for (const BodyId id : impacts.bounced()) {
        linkages_.include(id);  // a bounce may have woken it
    }
    for (const Linkage& linkage : linkages_.all()) {
        impacts.add(linkage, linkages_.members(linkage));
    }
    for (const Impacts::Group& group : impacts.find_groups()) {
        stepped_.clear();
        for (const BodyId id : group.members) {
            stepped_.push_back({&(*bodies_)[id], proxies_[id].main});
        }
        conserve(stepped_, group.traits, substeps);
    }
}

bool Solver::step(ContactRules::Conditions conditions, float seconds, float full_tick,
                  std::vector<BodyTouch>& touches) {
    const Substeps substeps = plan_substeps(conditions.gravity, seconds);
    conditions.seconds = substeps.seconds;
    conditions.any_one_way = any_one_way_;
    rules_.begin_step(conditions);
    world_->SetGravity(to_units(conditions.gravity));
    const int factor = linkages_.are_strained() ? strained_iteration_factor : 1;
    bool is_sound = true;
    for (int done = 0; is_sound && done < substeps.count; ++done) {
        pass_knocks(substeps.seconds);
        before_substep();
        loans_.lend(heavy_, bodies_->size());
        rules_.begin_substep(loans_);
        world_->Step(conditions.seconds,
                     loans_.any() || landing_seconds_ > 0 ? loaded_velocity_iterations : velocity_iterations * factor,
                     position_iterations * factor);
        rules_.end_substep(loans_);
        loans_.repay();
        read_joints(conditions.seconds, done);
        is_sound = std::none_of(simulated_.begin(), simulated_.end(), [this](BodyId id) { return has_run_away(id); });
    }
    average_reactions(substeps, full_tick);
    if (is_sound) {
        rules_.end_step(touches);
        conserve_energy(substeps);
    }
    for (const BodyId id : simulated_) {
        if (!is_sound && has_run_away(id)) {
            give_up_on((*bodies_)[id]);
        } else {
            read_back(id);
        }
    }

    simulated_.clear();
    forced_.clear();
    twinned_.clear();
    substeps_wanted_ = 1;
    least_mass_ = max_mass;
    longest_travel_.reset();
    had_one_way_ = std::exchange(any_one_way_, false);
    return is_sound;
}

// Joints that contradict each other can make the solver's numbers grow without end. The test fails for NaN too.
bool Solver::has_run_away(BodyId id) const {
    constexpr float wildest_turn = 1e4f;
    constexpr float wildest_place = 2 * max_reach / points_per_unit;
    const b2Body& proxy = *proxies_[id].main;
    return !(proxy.GetPosition().LengthSquared() <= wildest_place * wildest_place &&
             std::abs(proxy.GetAngle() - (*bodies_)[id].angle) <= wildest_turn &&
             std::isfinite(proxy.GetLinearVelocity().LengthSquared() + proxy.GetAngularVelocity()));
}

void Solver::give_up_on(Body& body) {
    body.velocity = body.acceleration = {};
    body.spin = body.spin_acceleration = 0;
    for (const JointId joint : body.joints) {
        (*joints_)[joint].torn = true;
    }
}

std::vector<Vec2> Solver::contact_points() const {
    std::vector<Vec2> points;
    for (const b2Contact* contact = world_->GetContactList(); contact != nullptr; contact = contact->GetNext()) {
        if (!contact->IsTouching() || !contact->IsEnabled()) continue;
        const b2WorldManifold manifold = manifold_of(*contact);
        for (int i = 0; i < contact->GetManifold()->pointCount; ++i) {
            points.push_back(to_points(manifold.points[i]));
        }
    }
    return points;
}

void Solver::pass_knocks(float substep) {
    for (const Linkage& linkage : linkages_.all()) {
        for (const Knock& knock : knocks_.pass_from(*proxies_[linkages_.members(linkage).front()].main, substep)) {
            rules_.note_knock(knock);
        }
    }
}

void Solver::before_substep() {
    for (const BodyId id : forced_) {
        const Body& body = (*bodies_)[id];
        b2Body& proxy = *proxies_[id].main;
        const float scale = body.pace * body.pace;
        proxy.ApplyForceToCenter(to_units(body.acceleration * (proxy.GetMass() * scale)), false);
        proxy.ApplyTorque(body.spin_acceleration * proxy.GetInertia() * scale, false);
    }
    for (const BodyId id : twinned_) {
        const b2Body& main = *proxies_[id].main;
        b2Body& twin = *proxies_[id].twin;
        const float error =
            b2Distance(main.GetPosition(), twin.GetPosition()) + b2Abs(main.GetAngle() - twin.GetAngle());
        if (error > 0) twin.SetTransform(main.GetPosition(), main.GetAngle());
        if (error > b2_linearSlop) twin.SetAwake(true);
        twin.SetLinearVelocity(main.GetLinearVelocity());
        twin.SetAngularVelocity(main.GetAngularVelocity());
    }
}

void Solver::read_back(BodyId id) {
    Body& body = (*bodies_)[id];
    const b2Body& proxy = *proxies_[id].main;
    const Vec2 center = to_points(proxy.GetPosition());
    const Vec2 velocity = to_points(proxy.GetLinearVelocity()) / body.pace;
    const float spin = proxy.GetAngularVelocity() / body.pace;
    body.acceleration = {};
    body.spin_acceleration = 0;
    age_urges(body);
    body.moved = center != body.center || proxy.GetAngle() != body.angle;
    body.center = center;
    body.angle = proxy.GetAngle();
    body.velocity = velocity;
    body.spin = spin;
    body.resting = !proxy.IsAwake();
    if (is_too_fast(velocity) || std::abs(spin) > max_spin) {
        body.velocity = limited(velocity, max_speed);
        body.spin = std::clamp(spin, -max_spin, max_spin);
        body.stale |= stale::motion;
    }
    if (length_squared(center) > max_reach * max_reach) body.stale |= stale::role;
}

}  // namespace puck::physics
