#include "physics/contact_rules.hpp"

#include "physics/seams.hpp"
#include "physics/units.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace puck::physics {
namespace {

/// A bounce needs the speed that gravity gives in this many steps, or a dropped ball would never rest.
constexpr float steps_of_fall_to_bounce = 3;
/// In units a second: the least speed for a bounce where two bodies have just met, and where they already touched.
constexpr float least_first_bounce = 1 / points_per_unit;
constexpr float least_later_bounce = 64 / points_per_unit;
/// How far a body may have sunk into a one-way platform and still land on it, in units.
constexpr float landing_depth = 2 / points_per_unit;

ProxyTag tag_of(b2Fixture& fixture) {
    return ProxyTag::unpack(fixture.GetBody()->GetUserData().pointer);
}

bool is_simulated(const b2Fixture& fixture) {
    return fixture.GetBody()->GetType() == b2_dynamicBody;
}

float lowest_of_body(const b2Body& body, b2Vec2 direction) {
    const b2Vec2 own_direction = body.GetLocalVector(direction);
    float lowest = b2_maxFloat;
    for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        lowest = std::min(lowest, lowest_along(*fixture->GetShape(), own_direction) - fixture->GetShape()->m_radius);
    }
    return lowest + b2Dot(body.GetPosition(), direction);
}

bool was_pushing(const b2Manifold& manifold) {
    return std::any_of(manifold.points, manifold.points + manifold.pointCount,
                       [](const b2ManifoldPoint& point) { return point.normalImpulse > 0; });
}

}  // namespace

bool are_joined(const std::vector<Body>& bodies, const std::vector<Joint>& joints, BodyId a, BodyId b) {
    if (bodies[a].joints.size() > bodies[b].joints.size()) std::swap(a, b);
    return std::any_of(bodies[a].joints.begin(), bodies[a].joints.end(), [&](JointId id) {
        return !joints[id].settings.bodies_collide && (joints[id].a == b || joints[id].b == b);
    });
}

class ContactRules::Listener final : public b2ContactFilter, public b2ContactListener {
public:
    /// What one of Box2D's contacts gave in one call: either where it touched, or how hard. `a` is the lower id.
    struct Note {
        BodyId a;
        BodyId b;
        std::size_t order;
        Contact contact;
    };

    Listener(const std::vector<Body>& all_bodies, const std::vector<Joint>& all_joints)
        : bodies{&all_bodies}, joints{&all_joints} {}

    bool ShouldCollide(b2Fixture* first, b2Fixture* second) override {
        if (!is_simulated(*first)) std::swap(first, second);
        const ProxyTag mover = tag_of(*first);
        const ProxyTag other = tag_of(*second);
        const Body& a = (*bodies)[mover.body];
        const Body& b = (*bodies)[other.body];
        if (mover.body == other.body || !a.is_deflected_by(b)) return false;
        if (is_simulated(*second) && !b.is_deflected_by(a)) return false;
        if (other.is_twin && b.is_deflected_by(a)) return false;
        return !are_joined(*bodies, *joints, mover.body, other.body);
    }

    void PreSolve(b2Contact* contact, const b2Manifold* before) override {
        const bool with_obstacle = !is_simulated(*contact->GetFixtureA()) || !is_simulated(*contact->GetFixtureB());
        if (!is_simulated(*contact->GetFixtureA())) level_corner(*contact);
        if ((with_obstacle && is_seam(*contact)) || (conditions.any_one_way && passes_through(*contact, *before))) {
            contact->SetEnabled(false);
            return;
        }
        contact->SetRestitutionThreshold(before->pointCount > 0 ? later_bounce : first_bounce(*contact));
        if (is_sought(*contact)) note_place(*contact);
    }

    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulses) override {
        if (!is_sought(*contact)) return;
        const float sum = impulses->normalImpulses[0] + (impulses->count > 1 ? impulses->normalImpulses[1] : 0);
        note(*contact, {.impulse = sum * points_per_unit});
    }

    const std::vector<Body>* bodies;
    const std::vector<Joint>* joints;
    Conditions conditions;
    /// The speed that gravity gives towards a bounce, and the threshold for bodies that already touched.
    b2Vec2 fall{0, 0};
    float later_bounce = 0;
    std::vector<Note> notes;

private:
    const Body& body_of(b2Fixture* fixture) const { return (*bodies)[tag_of(*fixture).body]; }

    /// A ball that meets the joint of two flush obstacles must bounce as off one, and not off a corner.
    void level_corner(b2Contact& contact) const {
        const std::optional<CornerSide> side = corner_side(contact);
        if (!side) return;
        b2Fixture* const own = contact.GetFixtureA();
        for (b2ContactEdge* edge = contact.GetFixtureB()->GetBody()->GetContactList(); edge; edge = edge->next) {
            b2Fixture* const next = edge->contact->GetFixtureA();
            if (next == own || is_simulated(*next) || !continues(*side, *next)) continue;
            if (body_of(next).options.one_way && !body_of(own).options.one_way) continue;
            contact.GetManifold()->localNormal = own->GetBody()->GetLocalVector(side->normal);
            return;
        }
    }

    // Only the part of gravity that presses the two together counts, so a slow ball still bounces off a wall.
    float first_bounce(b2Contact& contact) const {
        const float weight = std::max(contact.GetFixtureA()->GetBody()->GetGravityScale(),
                                      contact.GetFixtureB()->GetBody()->GetGravityScale());
        b2WorldManifold manifold;
        contact.GetWorldManifold(&manifold);
        return least_first_bounce + weight * std::abs(b2Dot(fall, manifold.normal));
    }

    bool passes_through(b2Contact& contact, const b2Manifold& before) const {
        b2Fixture* a = contact.GetFixtureA();
        b2Fixture* b = contact.GetFixtureB();
        if (!body_of(a).options.one_way && !body_of(b).options.one_way) return false;
        b2WorldManifold manifold;
        contact.GetWorldManifold(&manifold);
        const auto lets_pass = [&](b2Fixture* platform, const b2Body& rider, b2Vec2 outward) {
            const Body& body = body_of(platform);
            if (!body.options.one_way) return false;
            const b2Body& proxy = *platform->GetBody();
            const Vec2 up = normalized(body.stretch.y_axis);
            if (b2Dot(outward, proxy.GetWorldVector({up.x, up.y})) < 0.5f) return true;
            if (was_pushing(before)) return false;

            const b2Vec2 point = manifold.points[0];
            const b2Vec2 closing =
                proxy.GetLinearVelocityFromWorldPoint(point) - rider.GetLinearVelocityFromWorldPoint(point);
            if (b2Dot(closing, outward) < -least_first_bounce) return true;
            const float surface = b2Dot(point, outward) - manifold.separations[0] / 2;
            const float allowed = landing_depth + b2Dot(closing, outward) * conditions.seconds;
            return lowest_of_body(rider, outward) < surface - allowed;
        };
        return lets_pass(a, *b->GetBody(), manifold.normal) || lets_pass(b, *a->GetBody(), -manifold.normal);
    }

    bool is_sought(b2Contact& contact) const {
        if (conditions.sought.empty()) return false;
        return conditions.sought.has(body_of(contact.GetFixtureA()).options.category |
                                     body_of(contact.GetFixtureB()).options.category);
    }

    void note_place(b2Contact& contact) {
        b2WorldManifold manifold;
        contact.GetWorldManifold(&manifold);
        const int last = contact.GetManifold()->pointCount - 1;
        const float separation = std::min(manifold.separations[0], manifold.separations[last]);
        note(contact, {.point = to_points(0.5f * (manifold.points[0] + manifold.points[last])),
                       .normal = {manifold.normal.x, manifold.normal.y},
                       .depth = std::max(0.0f, -separation * points_per_unit)});
    }

    void note(b2Contact& contact, Contact found) {
        const BodyId a = tag_of(*contact.GetFixtureA()).body;
        const BodyId b = tag_of(*contact.GetFixtureB()).body;
        if (a > b) found.normal = -found.normal;
        notes.push_back({std::min(a, b), std::max(a, b), notes.size(), found});
    }
};

ContactRules::ContactRules(const std::vector<Body>& bodies, const std::vector<Joint>& joints, b2World& world)
    : listener_{std::make_unique<Listener>(bodies, joints)} {
    world.SetContactFilter(listener_.get());
    world.SetContactListener(listener_.get());
}

ContactRules::~ContactRules() = default;

void ContactRules::begin_step(const Conditions& conditions) {
    listener_->conditions = conditions;
    listener_->fall = to_units(conditions.gravity * (steps_of_fall_to_bounce * conditions.seconds));
    listener_->later_bounce = std::max(least_later_bounce, listener_->fall.Length());
    listener_->notes.clear();
}

void ContactRules::end_step(std::vector<BodyTouch>& touches) {
    using Note = Listener::Note;
    std::vector<Note>& notes = listener_->notes;
    std::sort(notes.begin(), notes.end(),
              [](const Note& x, const Note& y) { return std::tie(x.a, x.b, x.order) < std::tie(y.a, y.b, y.order); });

    for (auto next = notes.begin(); next != notes.end();) {
        const Note& first = *next;
        Contact sum;
        int places = 0;
        for (; next != notes.end() && next->a == first.a && next->b == first.b; ++next) {
            const Contact& part = next->contact;
            sum.impulse += part.impulse;
            // Pieces on one flat side share a point. A touch elsewhere adds only its impulse.
            if (places == 0) sum.normal = part.normal;
            if (dot(part.normal, sum.normal) < 0.99f) continue;
            sum.point = lerp(sum.point, part.point, 1 / static_cast<float>(++places));
            sum.depth = std::max(sum.depth, part.depth);
        }
        if (places > 0) touches.push_back({first.a, first.b, sum});
    }
}

}  // namespace puck::physics
