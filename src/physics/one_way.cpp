#include "physics/one_way.hpp"

#include "physics/contact_facts.hpp"
#include "physics/seams.hpp"
#include "physics/units.hpp"

#include <box2d/b2_distance.h>

#include <algorithm>

namespace puck::physics {
namespace {

/// How far a body may have sunk into a platform and still land on it, in units.
constexpr float landing_depth = 2 / points_per_unit;
/// In units a second. One that rises faster than this is on its way through.
constexpr float least_rise = 1 / points_per_unit;

}  // namespace

bool OneWayRules::is_one_way(b2Fixture& fixture) const {
    return (*bodies_)[tag_of(fixture).body].options.one_way;
}

bool OneWayRules::has_platform(b2Contact& contact) const {
    return is_one_way(*contact.GetFixtureA()) || is_one_way(*contact.GetFixtureB());
}

void OneWayRules::note_remaking(BodyId id, b2Body& proxy, b2Vec2 center) {
    float sunk = 0;
    for (b2ContactEdge* edge = proxy.GetContactList(); edge != nullptr; edge = edge->next) {
        b2Contact& contact = *edge->contact;
        if (!contact.IsTouching() || was_let_through(contact) || !has_platform(contact)) continue;
        const b2WorldManifold manifold = manifold_of(contact);
        for (int index = 0; index < contact.GetManifold()->pointCount; ++index) {
            sunk = std::max(sunk, -manifold.separations[index]);
        }
    }
    for (const b2Fixture* fixture = proxy.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        b2DistanceProxy core;
        core.Set(fixture->GetShape(), 0);
        for (int index = 0; index < core.GetVertexCount(); ++index) {
            old_corners_.push_back({id, center + proxy.GetWorldVector(core.GetVertex(index)), core.m_radius - sunk});
        }
    }
}

void OneWayRules::note_placement(b2Body& proxy) const {
    for (b2ContactEdge* edge = proxy.GetContactList(); edge != nullptr; edge = edge->next) {
        if (has_platform(*edge->contact)) let_through(*edge->contact);
    }
}

bool OneWayRules::lets_pass(b2Contact& contact, const b2Manifold& before, float seconds) const {
    b2Fixture& a = *contact.GetFixtureA();
    b2Fixture& b = *contact.GetFixtureB();
    const bool was_held = before.pointCount > 0 && !was_let_through(contact);
    return (is_one_way(a) && passes(contact, a, b, was_held, seconds)) ||
           (is_one_way(b) && passes(contact, b, a, was_held, seconds));
}

bool OneWayRules::passes(b2Contact& contact, b2Fixture& platform, b2Fixture& rider, bool was_held,
                         float seconds) const {
    const b2WorldManifold manifold = manifold_of(contact);
    const b2Vec2 outward = &platform == contact.GetFixtureA() ? manifold.normal : -manifold.normal;
    const Vec2 up = normalized((*bodies_)[tag_of(platform).body].stretch.y_axis);
    if (b2Dot(outward, platform.GetBody()->GetWorldVector({up.x, up.y})) < 0.5f) return true;
    if (was_held) return false;

    const float closing = closing_speed(contact, manifold, *platform.GetBody(), *rider.GetBody(), outward);
    // A new shape may reach into the platform as the body rebounds from it, and would be too deep a step later.
    const bool is_remade = std::ranges::count(old_corners_, tag_of(rider).body, &OldCorner::body) > 0;
    if (closing < -least_rise && !is_remade) return true;
    const float surface = b2Dot(manifold.points[0], outward) - manifold.separations[0] / 2;
    return feet_of(rider, outward) < surface - landing_depth - std::max(closing, 0.0f) * seconds;
}

float OneWayRules::feet_of(b2Fixture& rider, b2Vec2 up) const {
    const b2Body& proxy = *rider.GetBody();
    const b2Vec2 own_up = proxy.GetLocalVector(up);
    float lowest = b2_maxFloat;
    for (const b2Fixture* fixture = proxy.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        lowest = std::min(lowest, lowest_along(*fixture->GetShape(), own_up) - fixture->GetShape()->m_radius);
    }
    lowest += b2Dot(proxy.GetPosition(), up);

    float old_lowest = b2_maxFloat;
    for (const OldCorner& corner : old_corners_) {
        if (corner.body == tag_of(rider).body)
            old_lowest = std::min(old_lowest, b2Dot(corner.point, up) - corner.reach);
    }
    return old_lowest == b2_maxFloat ? lowest : std::max(lowest, old_lowest);
}

}  // namespace puck::physics
