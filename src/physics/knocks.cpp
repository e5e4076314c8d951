#include "physics/knocks.hpp"

#include "physics/contact_facts.hpp"
#include "physics/units.hpp"

#include <box2d/box2d.h>

#include <algorithm>

namespace puck::physics {
namespace {

/// Bodies that are jammed together would knock for ever. Box2D settles what is left.
constexpr std::size_t most_knocks = 1024;
/// A knock needs the speed that leaning on each other gives two pendulums in this time, or they would never rest.
constexpr float seconds_of_leaning = 0.5f;

/// A change of a body's velocity and spin.
struct Response {
    b2Vec2 velocity;
    float spin;

    float along(b2Vec2 direction, b2Vec2 arm) const { return b2Dot(velocity + b2Cross(spin, arm), direction); }
};

/// Its only joint is a pin, rod, rope or spring, to something that it cannot move.
bool is_pendulum(const b2Body& body) {
    const b2JointEdge* edge = body.GetJointList();
    if (body.GetType() != b2_dynamicBody || edge == nullptr || edge->next != nullptr) return false;
    const b2JointType type = edge->joint->GetType();
    return edge->other->GetType() != b2_dynamicBody && (type == e_revoluteJoint || type == e_distanceJoint);
}

Response free_response(const b2Body& body, b2Vec2 impulse, b2Vec2 arm) {
    return {(1 / body.GetMass()) * impulse, body.GetInertia() > 0 ? b2Cross(arm, impulse) / body.GetInertia() : 0};
}

/// Of a pendulum to an impulse at `arm` from its centre, with its joint's answer.
Response response_of(b2Body& body, b2Vec2 impulse, b2Vec2 arm) {
    b2Joint& joint = *body.GetJointList()->joint;
    const b2Vec2 anchor = (joint.GetBodyA() == &body ? joint.GetAnchorA() : joint.GetAnchorB()) - body.GetPosition();
    if (joint.GetType() == e_revoluteJoint) {
        if (body.GetInertia() == 0) return {{0, 0}, 0};
        const float inertia = body.GetInertia() + body.GetMass() * anchor.LengthSquared();
        const float spin = b2Cross(arm - anchor, impulse) / inertia;
        return {b2Cross(spin, -anchor), spin};
    }
    const Response free = free_response(body, impulse, arm);
    b2Vec2 line = joint.GetAnchorB() - joint.GetAnchorA();
    const bool is_taut = line.Normalize() > static_cast<b2DistanceJoint&>(joint).GetMaxLength() - b2_linearSlop;
    if (!is_taut || line.LengthSquared() < 0.5f) return free;
    const Response pulled = free_response(body, line, anchor);
    const float pull = free.along(line, anchor) / pulled.along(line, anchor);
    return {free.velocity - pull * pulled.velocity, free.spin - pull * pulled.spin};
}

/// What gravity and forces give the point of an impulse of 1, along it, by the body's response to that.
float acceleration_of(const Body& body, const b2Body& proxy, Response response) {
    const b2Vec2 pull = to_units(body.pull(to_points(proxy.GetWorld()->GetGravity())) * (body.pace * body.pace));
    return proxy.GetMass() * b2Dot(pull, response.velocity);
}

/// As if the impulse had come `seconds` ago.
void give(b2Body& body, Response response, float impulse, float seconds) {
    const b2Vec2 velocity = impulse * response.velocity;
    const float spin = impulse * response.spin;
    body.SetLinearVelocity(body.GetLinearVelocity() + velocity);
    body.SetAngularVelocity(body.GetAngularVelocity() + spin);
    body.SetTransform(body.GetPosition() + seconds * velocity, body.GetAngle() + seconds * spin);
}

}  // namespace

std::span<const Knock> Knocks::pass_from(b2Body& start, float substep) {
    knocks_.clear();
    if (!is_pendulum(start)) return {};
    struck_.assign(1, &start);
    for (std::size_t next = 0; next < struck_.size() && knocks_.size() < most_knocks; ++next) {
        b2Body* const body = struck_[next];
        for (const b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next) {
            if (is_pendulum(*edge->other) && knock(*edge->contact, substep)) {
                struck_.insert(struck_.end(), {edge->other, body});
            }
        }
    }
    return knocks_;
}

bool Knocks::knock(b2Contact& contact, float substep) {
    b2Fixture& first = *contact.GetFixtureA();
    b2Fixture& second = *contact.GetFixtureB();
    const float restitution = b2MixRestitution(first.GetRestitution(), second.GetRestitution());
    if (restitution < lively_restitution) return false;
    const Body& body_a = (*bodies_)[tag_of(first).body];
    const Body& body_b = (*bodies_)[tag_of(second).body];
    if (body_a.options.one_way || body_b.options.one_way) return false;

    b2Body& a = *first.GetBody();
    b2Body& b = *second.GetBody();
    b2Manifold manifold;
    contact.Evaluate(&manifold, a.GetTransform(), b.GetTransform());
    if (manifold.pointCount == 0) return false;
    b2WorldManifold placed;
    placed.Initialize(&manifold, a.GetTransform(), first.GetShape()->m_radius, b.GetTransform(),
                      second.GetShape()->m_radius);
    const int last = manifold.pointCount - 1;
    const b2Vec2 point = 0.5f * (placed.points[0] + placed.points[last]);
    const b2Vec2 normal = placed.normal;
    const float closing =
        b2Dot(a.GetLinearVelocityFromWorldPoint(point) - b.GetLinearVelocityFromWorldPoint(point), normal);
    if (closing < least_first_bounce) return false;

    const Response of_a = response_of(a, -normal, point - a.GetPosition());
    const Response of_b = response_of(b, normal, point - b.GetPosition());
    const float give_way = of_b.along(normal, point - b.GetPosition()) - of_a.along(normal, point - a.GetPosition());
    // Joints that take nearly all of a blow would make the least error a huge impulse.
    if (!(give_way * std::max(a.GetMass(), b.GetMass()) > 0.01f)) return false;
    const float parting = acceleration_of(body_a, a, of_a) + acceleration_of(body_b, b, of_b);
    if (closing < least_first_bounce - parting * seconds_of_leaning) return false;
    const float impulse = (1 + restitution) * closing / give_way;
    // It is dated back to when they met. Otherwise each blow would push the whole row on a little, and set it swinging.
    const float depth = std::max(0.0f, -std::min(placed.separations[0], placed.separations[last]));
    const float seconds = std::min(depth / closing, substep);
    give(a, of_a, impulse, seconds);
    give(b, of_b, impulse, seconds);
    contact.SetRestitution(restitution);
    knocks_.push_back({&contact, {.point = to_points(point), .normal = {normal.x, normal.y}}, impulse});
    return true;
}

}  // namespace puck::physics
