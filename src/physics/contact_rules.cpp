#include "physics/contact_rules.hpp"

#include "physics/contact_facts.hpp"
#include "physics/energy.hpp"
#include "physics/knocks.hpp"
#include "physics/mass_loans.hpp"
#include "physics/one_way.hpp"
#include "physics/seams.hpp"
#include "physics/units.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace puck::physics {
namespace {

/// A bounce needs the speed that gravity gives in this many steps, or a dropped ball would never rest.
constexpr float steps_of_fall_to_bounce = 3;
/// Time in steps lets a bounce gain up to one step's fall. An imperfect one loses at least this many, or it could go on
/// for ever.
constexpr float steps_of_fall_lost = 1.25f;

/// With a joint, or with anything but through this contact.
bool is_in_touch(const b2Body& body, const b2Contact& except) {
    for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
        if (edge->contact != &except && edge->contact->IsTouching()) return true;
    }
    return body.GetJointList() != nullptr;
}

bool are_joined(const std::vector<Body>& bodies, const std::vector<Joint>& joints, BodyId a, BodyId b) {
    if (bodies[a].joints.size() > bodies[b].joints.size()) std::swap(a, b);
    return std::any_of(bodies[a].joints.begin(), bodies[a].joints.end(), [&](JointId id) {
        return !joints[id].settings.bodies_collide && (joints[id].a == b || joints[id].b == b);
    });
}

}  // namespace

bool are_attached(const std::vector<Body>& bodies, const std::vector<Joint>& joints, BodyId a, BodyId b) {
    if (are_joined(bodies, joints, a, b)) return true;
    // An obstacle that pushed its own carrier, or a wheel of that, would drive it along for ever.
    if (bodies[a].is_dynamic()) std::swap(a, b);
    const BodyId carrier = bodies[a].carrier;
    if (bodies[a].is_dynamic() || carrier == no_body) return false;
    return b == carrier || (bodies[b].hinge != no_joint && bodies[b].carrier == carrier) ||
           (bodies[b].assembly != no_body && bodies[b].assembly == bodies[carrier].assembly);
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
        : bodies{&all_bodies}, joints{&all_joints}, one_way{all_bodies} {}

    bool ShouldCollide(b2Fixture* first, b2Fixture* second) override {
        if (!is_simulated(*first)) std::swap(first, second);
        const ProxyTag mover = tag_of(*first);
        const ProxyTag other = tag_of(*second);
        const Body& a = (*bodies)[mover.body];
        const Body& b = (*bodies)[other.body];
        if (mover.body == other.body || !a.is_deflected_by(b)) return false;
        if (is_simulated(*second) && !b.is_deflected_by(a)) return false;
        if (other.is_twin && b.is_deflected_by(a)) return false;
        return !are_attached(*bodies, *joints, mover.body, other.body);
    }

    void PreSolve(b2Contact* contact, const b2Manifold* before) override {
        const bool with_obstacle = !is_simulated(*contact->GetFixtureA()) || !is_simulated(*contact->GetFixtureB());
        if (!is_simulated(*contact->GetFixtureA())) level_corner(*contact);
        const auto is_flush = [&](const CornerSide& side) { return is_continued(*contact, side); };
        if ((with_obstacle && (is_seam(*contact) || meets_hidden_side(*contact, is_flush))) ||
            (conditions.any_one_way && one_way.lets_pass(*contact, *before, conditions.seconds))) {
            let_through(*contact);
            return;
        }
        contact->ResetRestitution();
        if (with_obstacle) level_face(*contact, is_flush);
        if (before->pointCount > 0 || (with_obstacle && slides_onto(*contact))) {
            const float fall =
                std::max(fall_of(contact->GetFixtureA()).Length(), fall_of(contact->GetFixtureB()).Length());
            const float least = fall == 0 && contact->GetRestitution() == 1 ? least_first_bounce : least_later_bounce;
            contact->SetRestitutionThreshold(std::max(least, steps_of_fall_to_bounce * fall));
        } else {
            set_first_bounce(*contact);
        }
        if (with_obstacle && is_pressed(*contact)) contact->SetRestitution(0);
        if (is_sought(*contact)) note_place(*contact);
    }

    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulses) override {
        impacts.add(*contact, *impulses);
        const float sum = impulses->normalImpulses[0] + (impulses->count > 1 ? impulses->normalImpulses[1] : 0);
        if (sum == 0) return;
        if (!is_simulated(*contact->GetFixtureA()) || !is_simulated(*contact->GetFixtureB())) note_support(*contact);
        if (has_loans && !conditions.sought.empty()) {
            pushes.push_back({contact, sum});
        } else {
            note_impulse(*contact, sum);
        }
    }

    void note_impulse(b2Contact& contact, float impulse) {
        if (!is_sought(contact)) return;
        const float pace = pace_of_pair(body_of(contact.GetFixtureA()), body_of(contact.GetFixtureB()));
        note(contact, {.impulse = impulse * points_per_unit / pace});
    }

    void note_knock(const Knock& knock) {
        impacts.add(*knock.contact, {.normalImpulses = {knock.impulse}, .tangentImpulses = {}, .count = 1});
        if (is_sought(*knock.contact)) note(*knock.contact, knock.place);
        note_impulse(*knock.contact, knock.impulse);
    }

    void note_resting(b2World& world) {
        for (b2Contact* contact = world.GetContactList(); contact != nullptr; contact = contact->GetNext()) {
            const bool rests =
                !contact->GetFixtureA()->GetBody()->IsAwake() && !contact->GetFixtureB()->GetBody()->IsAwake();
            if (rests && contact->IsTouching() && contact->IsEnabled() && is_sought(*contact)) note_place(*contact);
        }
    }

    const std::vector<Body>* bodies;
    const std::vector<Joint>* joints;
    OneWayRules one_way;
    Impacts impacts;
    Conditions conditions;
    std::vector<Note> notes;
    /// While mass is lent, impulses wait here to be corrected.
    bool has_loans = false;
    std::vector<Push> pushes;
    std::uint64_t step = 1;

private:
    /// A direction in which an obstacle has pushed a body.
    struct Support {
        b2Vec2 normal{0, 0};
        std::uint64_t step = 0;

        bool is_along(b2Vec2 other) const { return b2Dot(normal, other) > 0.99f; }
    };

    /// By body: room for a floor and a wall.
    std::vector<std::array<Support, 2>> supports_;

    /// For a contact with an obstacle: the other's supports, and the direction in which it is pushed.
    std::pair<std::array<Support, 2>&, b2Vec2> supports_in(b2Contact& contact) {
        const bool a_moves = is_simulated(*contact.GetFixtureA());
        const b2Vec2 normal = manifold_of(contact).normal;
        supports_.resize(bodies->size());
        return {supports_[tag_of(*(a_moves ? contact.GetFixtureA() : contact.GetFixtureB())).body],
                a_moves ? -normal : normal};
    }

    void note_support(b2Contact& contact) {
        const auto [own, normal] = supports_in(contact);
        const bool takes_first = own[0].is_along(normal) || (!own[1].is_along(normal) && own[0].step <= own[1].step);
        own[takes_first ? 0 : 1] = {normal, step};
    }

    /// A body that slides on to the next piece of a surface has not just met it.
    bool slides_onto(b2Contact& contact) {
        const auto [own, normal] = supports_in(contact);
        return (own[0].step + 1 >= step && own[0].is_along(normal)) ||
               (own[1].step + 1 >= step && own[1].is_along(normal));
    }

    /// Whether the game gives a body its speed into an obstacle again and again. Bounces would then shake it.
    bool is_pressed(b2Contact& contact) const {
        const bool a_moves = is_simulated(*contact.GetFixtureA());
        const Body& body = body_of(a_moves ? contact.GetFixtureA() : contact.GetFixtureB());
        // A bounce may take it so far that it is back only in every second step.
        const Vec2 lately = body.urges[0] + body.urges[1];
        const Vec2 earlier = body.urges[2] + body.urges[3];
        if (lately == Vec2{} || earlier == Vec2{}) return false;
        const b2WorldManifold manifold = manifold_of(contact);
        const Vec2 inward = Vec2{manifold.normal.x, manifold.normal.y} * (a_moves ? 1 : -1);
        const float given = std::min(dot(lately, inward), dot(earlier, inward)) * body.pace;
        const float closing = closing_speed(contact, manifold, *contact.GetFixtureA()->GetBody(),
                                            *contact.GetFixtureB()->GetBody(), manifold.normal);
        return closing > 0 && given > 0.75f * closing * points_per_unit;
    }

    const Body& body_of(b2Fixture* fixture) const { return (*bodies)[tag_of(*fixture).body]; }

    /// Whether another obstacle near the contact's simulated body carries on a side of this one.
    bool is_continued(b2Contact& contact, const CornerSide& side) const {
        const bool a_moves = is_simulated(*contact.GetFixtureA());
        b2Fixture* const own = a_moves ? contact.GetFixtureB() : contact.GetFixtureA();
        b2Body& mover = *(a_moves ? contact.GetFixtureA() : contact.GetFixtureB())->GetBody();
        for (b2ContactEdge* edge = mover.GetContactList(); edge != nullptr; edge = edge->next) {
            b2Fixture* const first = edge->contact->GetFixtureA();
            b2Fixture* const next = first->GetBody() == &mover ? edge->contact->GetFixtureB() : first;
            if (next == own || is_simulated(*next) || !continues(side, *next)) continue;
            if (!body_of(next).options.one_way || body_of(own).options.one_way) return true;
        }
        return false;
    }

    /// A ball that meets the joint of two flush obstacles must bounce as off one, and not off a corner.
    void level_corner(b2Contact& contact) const {
        const std::optional<CornerSide> side = corner_side(contact);
        if (!side || !is_continued(contact, *side)) return;
        contact.GetManifold()->localNormal = contact.GetFixtureA()->GetBody()->GetLocalVector(side->normal);
    }

    /// The speed that gravity, fields and forces give a body in one step.
    b2Vec2 fall_of(b2Fixture* fixture) const {
        if (!is_simulated(*fixture)) return {0, 0};
        const Body& body = body_of(fixture);
        return to_units(body.pull(conditions.gravity) * (body.pace * body.pace * conditions.seconds));
    }

    // Only the part of that which presses the two together counts, so a slow ball still bounces off a wall.
    void set_first_bounce(b2Contact& contact) const {
        const b2Body& a = *contact.GetFixtureA()->GetBody();
        const b2Body& b = *contact.GetFixtureB()->GetBody();
        const b2WorldManifold manifold = manifold_of(contact);
        const float a_towards = b2Dot(fall_of(contact.GetFixtureA()), manifold.normal);
        const float b_towards = -b2Dot(fall_of(contact.GetFixtureB()), manifold.normal);
        // One that is held up does not fall away from the other.
        const bool is_held = is_in_touch(a_towards > b_towards ? b : a, contact);
        const float pull = std::max(0.0f, is_held ? std::max(a_towards, b_towards) : a_towards + b_towards);
        const float threshold = least_first_bounce + steps_of_fall_to_bounce * pull;
        contact.SetRestitutionThreshold(threshold);
        if (contact.GetRestitution() >= 1) return;
        const float speed = std::max(closing_speed(contact, manifold, a, b, manifold.normal), threshold);
        contact.SetRestitution(std::min(contact.GetRestitution(), 1 - steps_of_fall_lost * pull / speed));
    }

    bool is_sought(b2Contact& contact) const {
        if (conditions.sought.empty()) return false;
        return conditions.sought.has(body_of(contact.GetFixtureA()).options.category |
                                     body_of(contact.GetFixtureB()).options.category);
    }

    void note_place(b2Contact& contact) {
        const b2WorldManifold manifold = manifold_of(contact);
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
    : world_{&world}, listener_{std::make_unique<Listener>(bodies, joints)} {
    world.SetContactFilter(listener_.get());
    world.SetContactListener(listener_.get());
}

ContactRules::~ContactRules() = default;

OneWayRules& ContactRules::one_way() {
    return listener_->one_way;
}

Impacts& ContactRules::impacts() {
    return listener_->impacts;
}

void ContactRules::begin_step(const Conditions& conditions) {
    listener_->conditions = conditions;
    ++listener_->step;
    listener_->notes.clear();
    listener_->impacts.clear(listener_->bodies->size());
}

void ContactRules::note_knock(const Knock& knock) {
    listener_->note_knock(knock);
}

void ContactRules::begin_substep(const MassLoans& loans) {
    listener_->has_loans = loans.any();
}

void ContactRules::end_substep(MassLoans& loans) {
    loans.correct(listener_->pushes);
    for (const Push& push : listener_->pushes) {
        listener_->note_impulse(*push.contact, push.impulse);
    }
    listener_->pushes.clear();
}

void ContactRules::end_step(std::vector<BodyTouch>& touches) {
    using Note = Listener::Note;
    listener_->one_way.end_step();
    if (listener_->conditions.notes_resting) listener_->note_resting(*world_);
    std::vector<Note>& notes = listener_->notes;
    // Deterministic: `order` breaks ties.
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
