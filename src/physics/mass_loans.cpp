#include "physics/mass_loans.hpp"

#include "physics/contact_facts.hpp"
#include "physics/units.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>
#include <utility>

namespace puck::physics {
namespace {

/// The cosine of the widest angle at which a touch still stands in a load's way.
constexpr float least_opposition = 0.7f;
constexpr int most_layers = 32;
/// In points a second. A light body that comes at a heavy one faster than this strikes it, with its own mass.
constexpr float least_strike = 64;
/// Less is left alone, as setting a velocity keeps a body awake.
constexpr float least_slip = 1;

/// From `body` to the other, if the coming substep will find that they touch.
std::optional<Vec2> normal_of_touch(const b2Body& body, b2Contact& contact) {
    if (was_let_through(contact)) return std::nullopt;
    const b2Fixture& a = *contact.GetFixtureA();
    const b2Fixture& b = *contact.GetFixtureB();
    b2Manifold manifold;
    contact.Evaluate(&manifold, a.GetBody()->GetTransform(), b.GetBody()->GetTransform());
    if (manifold.pointCount == 0) return std::nullopt;
    b2WorldManifold placed;
    placed.Initialize(&manifold, a.GetBody()->GetTransform(), 0, b.GetBody()->GetTransform(), 0);
    return Vec2{placed.normal.x, placed.normal.y} * (a.GetBody() == &body ? 1 : -1);
}

// Box2D starts each substep with the last one's impulses. Those of a load that has gone would fling the body.
void forget_impulses(b2Body& body) {
    for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
        for (b2ManifoldPoint& point : edge->contact->GetManifold()->points) {
            point.normalImpulse = point.tangentImpulse = 0;
        }
    }
}

Vec2 slip_of(b2Joint& joint, const b2Body& heavy, const b2Body& light) {
    const b2Vec2 anchor = joint.GetAnchorB();
    const Vec2 slip =
        to_points(heavy.GetLinearVelocityFromWorldPoint(anchor) - light.GetLinearVelocityFromWorldPoint(anchor));
    b2Vec2 axis{0, 0};
    if (joint.GetType() == e_wheelJoint) axis = static_cast<b2WheelJoint&>(joint).GetLocalAxisA();
    if (joint.GetType() == e_prismaticJoint) axis = static_cast<b2PrismaticJoint&>(joint).GetLocalAxisA();
    const Vec2 free_way = normalized(to_points(joint.GetBodyA()->GetWorldVector(axis)));
    return slip - free_way * dot(slip, free_way);
}

bool is_light(const b2Body& body, float load) {
    return body.GetType() == b2_dynamicBody && outweighs(load, body.GetMass());
}

}  // namespace

void MassLoans::lend(std::span<b2Body* const> heavy, std::size_t body_count) {
    visits_.resize(body_count);
    former_bearers_.swap(bearers_);
    bearers_.clear();
    const std::uint64_t last_search = search_;
    for (b2Body* body : heavy) {
        if (body->IsAwake()) lend_from(*body);
    }
    for (b2Body* former : former_bearers_) {
        if (former->IsAwake() && visit_of(*former).held_in <= last_search) forget_impulses(*former);
    }
}

MassLoans::Visit& MassLoans::visit_of(b2Body& body) {
    return visits_[ProxyTag::unpack(body.GetUserData().pointer).body];
}

void MassLoans::lend_from(b2Body& heavy) {
    const float load = heavy.GetMass();
    ++search_;
    borrowers_.clear();
    for (const b2JointEdge* edge = heavy.GetJointList(); edge != nullptr; edge = edge->next) {
        b2Joint& joint = *edge->joint;
        b2Body& light = *edge->other;
        if (!is_light(light, load) || joint.GetType() == e_distanceJoint) continue;
        // A pin presses a wheel in any direction, and a leg only along itself.
        const bool is_pin = joint.GetType() == e_revoluteJoint || joint.GetType() == e_wheelJoint;
        const b2Vec2 arm = light.GetPosition() - joint.GetAnchorB();
        const bool is_leg = is_pin && arm.LengthSquared() * light.GetMass() > light.GetInertia();
        is_held({&light, is_pin && !is_leg, slip_of(joint, heavy, light)}, is_leg ? normalized(to_points(arm)) : Vec2{},
                load, 1);
    }
    for (const b2ContactEdge* edge = heavy.GetContactList(); edge != nullptr; edge = edge->next) {
        if (!is_light(*edge->other, load)) continue;
        const std::optional<Vec2> normal = normal_of_touch(heavy, *edge->contact);
        if (!normal) continue;
        const float own_speed = std::abs(dot(to_points(heavy.GetLinearVelocity()), *normal));
        if (-dot(to_points(edge->other->GetLinearVelocity()), *normal) > own_speed + least_strike) continue;
        is_held({edge->other}, *normal, load, 1);
    }

    // So the lender keeps more than half, and is at least three times as heavy as each.
    const float share = load / (2 + 2 * static_cast<float>(borrowers_.size()));
    float lent = 0;
    for (const auto& [body, turns_freely, slip] : borrowers_) {
        bearers_.push_back(body);
        const float own = body->GetMass();
        if (own >= share) {
            set_mass(*body, own, body->GetInertia());  // so that correct() passes through it
            continue;
        }
        lent += share - own;
        if (length(slip) > least_slip) {
            body->SetLinearVelocity(to_units(to_points(body->GetLinearVelocity()) + slip * (1 - own / share)));
        }
        set_mass(*body, share, body->GetInertia() * (turns_freely ? 1 : share / own));
    }
    if (!borrowers_.empty()) set_mass(heavy, load - lent, heavy.GetInertia(), true);
}

bool MassLoans::is_held(const Borrower& light, Vec2 direction, float load, int depth) {
    Visit& visit = visit_of(*light.body);
    if (visit.search == search_) return visit.held_in == search_;
    if (depth > most_layers) return false;
    visit.search = search_;
    for (const b2ContactEdge* edge = light.body->GetContactList(); edge != nullptr; edge = edge->next) {
        const std::optional<Vec2> normal = normal_of_touch(*light.body, *edge->contact);
        if (!normal || (direction != Vec2{} && dot(*normal, direction) < least_opposition)) continue;
        const Vec2 onward = direction != Vec2{} ? direction : *normal;
        if (!is_light(*edge->other, load) || is_held({edge->other}, onward, load, depth + 1)) visit.held_in = search_;
    }
    if (visit.held_in == search_) borrowers_.push_back(light);
    return visit.held_in == search_;
}

void MassLoans::set_mass(b2Body& body, float mass, float inertia, bool is_lender) {
    originals_.push_back({&body, body.GetMass(), body.GetInertia(), mass, is_lender});
    const b2MassData data{mass, {0, 0}, inertia};
    body.SetMassData(&data);
}

// The sum of the pushes on a body goes as its mass. From the lender down, each passes on what that leaves over to the
// contacts that are not settled yet.
void MassLoans::correct(std::span<Push> pushes) {
    if (pushes.empty()) return;
    sides_.clear();
    for (std::size_t index = 0; index < pushes.size(); ++index) {
        b2Contact& contact = *pushes[index].contact;
        if (!contact.IsTouching()) continue;
        const b2Vec2 normal = manifold_of(contact).normal;
        if (is_simulated(*contact.GetFixtureA()))
            sides_.push_back({tag_of(*contact.GetFixtureA()).body, index, {-normal.x, -normal.y}});
        if (is_simulated(*contact.GetFixtureB()))
            sides_.push_back({tag_of(*contact.GetFixtureB()).body, index, {normal.x, normal.y}});
    }
    // Deterministic: a push has one side for each body.
    std::ranges::sort(sides_, {}, [](const Side& side) { return std::pair{side.body, side.push}; });
    additions_.assign(pushes.size(), std::nullopt);
    settled_.clear();

    for (const auto& loan : originals_ | std::views::reverse) {
        for (; loan.is_lender && !settled_.empty(); settled_.pop_back()) {
            additions_[settled_.back()].reset();
        }
        // A wheel gets its load through its axle, and presses with all of it.
        if (!loan.is_lender && loan.body->GetJointList() != nullptr) continue;
        const auto sides =
            std::ranges::equal_range(sides_, ProxyTag::unpack(loan.body->GetUserData().pointer).body, {}, &Side::body);
        Vec2 missing;
        Vec2 open;
        for (const Side& side : sides) {
            const float added = additions_[side.push].value_or(0);
            const float solved = pushes[side.push].impulse - added;
            missing += side.normal * (solved * (loan.mass / loan.lent_mass - 1) - added);
            if (!additions_[side.push]) open += side.normal * solved;
        }
        const float size = length_squared(open);
        const float part = std::isnormal(size) ? std::clamp(dot(missing, open) / size, -0.5f, 1.0f) : 0;
        for (const Side& side : sides) {
            if (additions_[side.push] || !std::isfinite(part)) continue;
            pushes[side.push].impulse += additions_[side.push].emplace(pushes[side.push].impulse * part);
            settled_.push_back(side.push);
        }
    }
}

void MassLoans::repay() {
    for (; !originals_.empty(); originals_.pop_back()) {
        const Mass& original = originals_.back();
        const b2MassData data{original.mass, {0, 0}, original.inertia};
        original.body->SetMassData(&data);
    }
}

}  // namespace puck::physics
