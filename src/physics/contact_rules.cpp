#include "physics/contact_rules.hpp"

#include "physics/seams.hpp"
#include "physics/units.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace puck::physics {
namespace {

/// A bounce needs the speed that gravity gives in this many steps, or a dropped ball would never rest.
constexpr float steps_of_fall_to_bounce = 3;
/// Time in steps lets a bounce gain up to one step's fall. An imperfect one loses at least this many, or it could go on
/// for ever.
constexpr float steps_of_fall_lost = 1.25f;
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

/// How fast `body` and `other` close in along `outward`, at the manifold's point where that is fastest.
float closing_speed(const b2Contact& contact, const b2WorldManifold& manifold, const b2Body& body, const b2Body& other,
                    b2Vec2 outward) {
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
void let_through(b2Contact& contact) {
    contact.SetEnabled(false);
    contact.SetRestitutionThreshold(b2_maxFloat);
}

bool was_let_through(const b2Contact& contact) {
    return contact.GetRestitutionThreshold() == b2_maxFloat;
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
            let_through(*contact);
            return;
        }
        contact->ResetRestitution();
        if (before->pointCount > 0) {
            contact->SetRestitutionThreshold(later_bounce);
        } else {
            set_first_bounce(*contact);
        }
        if (is_sought(*contact)) note_place(*contact);
    }

    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulses) override {
        if (!is_sought(*contact)) return;
        const float sum = impulses->normalImpulses[0] + (impulses->count > 1 ? impulses->normalImpulses[1] : 0);
        const float pace = pace_of_pair(body_of(contact->GetFixtureA()), body_of(contact->GetFixtureB()));
        note(*contact, {.impulse = sum * points_per_unit / pace});
    }

    const std::vector<Body>* bodies;
    const std::vector<Joint>* joints;
    Conditions conditions;
    /// The threshold of a bounce for bodies that already touched.
    float later_bounce = 0;
    std::vector<Note> notes;
    /// Pairs that pushed each other until one was made anew, with the lower id first.
    std::vector<std::pair<BodyId, BodyId>> interrupted;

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

    /// The speed that gravity, fields and forces give a body in one step.
    b2Vec2 fall_of(b2Fixture* fixture) const {
        if (!is_simulated(*fixture)) return {0, 0};
        const Body& body = body_of(fixture);
        const Vec2 gravity = body.options.affected_by_gravity ? conditions.gravity : Vec2{};
        return to_units((gravity + body.acceleration) * (body.pace * body.pace * conditions.seconds));
    }

    // Only the part of that which presses the two together counts, so a slow ball still bounces off a wall.
    void set_first_bounce(b2Contact& contact) const {
        const b2Body& a = *contact.GetFixtureA()->GetBody();
        const b2Body& b = *contact.GetFixtureB()->GetBody();
        b2WorldManifold manifold;
        contact.GetWorldManifold(&manifold);
        const float pull = std::max({0.0f, b2Dot(fall_of(contact.GetFixtureA()), manifold.normal),
                                     -b2Dot(fall_of(contact.GetFixtureB()), manifold.normal)});
        const float threshold = least_first_bounce + steps_of_fall_to_bounce * pull;
        contact.SetRestitutionThreshold(threshold);
        if (contact.GetRestitution() >= 1) return;
        const float speed = std::max(closing_speed(contact, manifold, a, b, manifold.normal), threshold);
        contact.SetRestitution(std::min(contact.GetRestitution(), 1 - steps_of_fall_lost * pull / speed));
    }

    bool was_pushing(b2Contact& contact, const b2Manifold& before) const {
        if (before.pointCount > 0) return !was_let_through(contact);
        const BodyId a = tag_of(*contact.GetFixtureA()).body;
        const BodyId b = tag_of(*contact.GetFixtureB()).body;
        return std::ranges::count(interrupted, std::pair{std::min(a, b), std::max(a, b)}) > 0;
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
            if (was_pushing(contact, before)) return false;

            const float closing = closing_speed(contact, manifold, proxy, rider, outward);
            if (closing < -least_first_bounce) return true;
            const float surface = b2Dot(manifold.points[0], outward) - manifold.separations[0] / 2;
            const float allowed = landing_depth + closing * conditions.seconds;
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

void ContactRules::note_remaking(b2Body& proxy) {
    for (b2ContactEdge* edge = proxy.GetContactList(); edge != nullptr; edge = edge->next) {
        if (!edge->contact->IsTouching() || !edge->contact->IsEnabled()) continue;
        const BodyId a = tag_of(*edge->contact->GetFixtureA()).body;
        const BodyId b = tag_of(*edge->contact->GetFixtureB()).body;
        const std::vector<Body>& bodies = *listener_->bodies;
        if (!bodies[a].options.one_way && !bodies[b].options.one_way) continue;
        listener_->interrupted.emplace_back(std::min(a, b), std::max(a, b));
    }
}

void ContactRules::begin_step(const Conditions& conditions) {
    listener_->conditions = conditions;
    const float fall = length(conditions.gravity) * conditions.seconds / points_per_unit;
    listener_->later_bounce = std::max(least_later_bounce, steps_of_fall_to_bounce * fall);
    listener_->notes.clear();
}

void ContactRules::end_step(std::vector<BodyTouch>& touches) {
    using Note = Listener::Note;
    listener_->interrupted.clear();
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
