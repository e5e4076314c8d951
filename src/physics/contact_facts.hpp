#pragma once

// What Puck reads from, and notes on, Box2D's bodies and contacts.

#include "physics/body.hpp"
#include "physics/units.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <cstdint>

namespace puck::physics {

/// A bounce with less restitution than this loses more than it could gain.
inline constexpr float lively_restitution = 0.9f;
/// In units a second: the least speed for a bounce where two bodies have just met, and where they already touched.
inline constexpr float least_first_bounce = 1 / points_per_unit;
inline constexpr float least_later_bounce = 64 / points_per_unit;

/// Which body a body of Box2D's stands for, as its user data.
struct ProxyTag {
    BodyId body = no_body;
    /// A twin follows a simulated body, as the obstacle for those that it deflects but is not deflected by.
    bool is_twin = false;

    std::uintptr_t packed() const { return std::uintptr_t{body} << 1 | (is_twin ? 1 : 0); }
    static ProxyTag unpack(std::uintptr_t data) { return {static_cast<BodyId>(data >> 1), (data & 1) != 0}; }
};

inline ProxyTag tag_of(b2Fixture& fixture) {
    return ProxyTag::unpack(fixture.GetBody()->GetUserData().pointer);
}

inline bool is_simulated(const b2Fixture& fixture) {
    return fixture.GetBody()->GetType() == b2_dynamicBody;
}

/// Calls `visit(fixture)` for what a query finds, until that returns false.
template <class Visit>
class AreaQuery final : public b2QueryCallback {
public:
    explicit AreaQuery(Visit visit) : visit_{visit} {}
    bool ReportFixture(b2Fixture* fixture) override { return visit_(*fixture); }

private:
    Visit visit_;
};

/// In a query, it finds only what the fixture pushes or is pushed by.
inline b2AABB filtered_box(const b2Fixture& fixture) {
    const b2AABB& box = fixture.GetAABB(0);
    return {box.lowerBound, box.upperBound, fixture.GetFilterData().categoryBits, fixture.GetFilterData().maskBits};
}

inline b2WorldManifold manifold_of(const b2Contact& contact) {
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    return manifold;
}

/// How fast `body` and `other` close in along `outward`, at the manifold's point where that is fastest.
inline float closing_speed(const b2Contact& contact, const b2WorldManifold& manifold, const b2Body& body,
                           const b2Body& other, b2Vec2 outward) {
    float fastest = -b2_maxFloat;
    for (int index = 0; index < contact.GetManifold()->pointCount; ++index) {
        const b2Vec2 point = manifold.points[index];
        const b2Vec2 relative =
            body.GetLinearVelocityFromWorldPoint(point) - other.GetLinearVelocityFromWorldPoint(point);
        fastest = std::max(fastest, b2Dot(relative, outward));
    }
    return fastest;
}

// Box2D switches a contact on again before each PreSolve. Its threshold for a bounce lasts, and so carries the mark.
inline void let_through(b2Contact& contact) {
    contact.SetEnabled(false);
    contact.SetRestitutionThreshold(b2_maxFloat);
}

inline bool was_let_through(const b2Contact& contact) {
    return contact.GetRestitutionThreshold() == b2_maxFloat;
}

}  // namespace puck::physics
