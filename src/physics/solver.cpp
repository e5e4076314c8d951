// Makes Box2D's bodies, and keeps them as the World's are.

#include "physics/solver.hpp"

#include "core/require.hpp"
#include "physics/contact_facts.hpp"
#include "physics/one_way.hpp"
#include "physics/units.hpp"

#include <box2d/box2d.h>

#include <cmath>
#include <utility>

namespace puck::physics {
namespace {

// Box2D fills a global table when it makes its first contact, with no lock. This has one thread do that for all.
std::unique_ptr<b2World> make_box2d_world() {
    [[maybe_unused]] static const bool table_is_filled = [] {
        const auto world = std::make_unique<b2World>(b2Vec2{0, 0});
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        b2CircleShape circle;
        circle.m_radius = 1;
        world->CreateBody(&definition)->CreateFixture(&circle, 1);
        world->CreateBody(&definition)->CreateFixture(&circle, 1);
        world->Step(0, 1, 1);
        return true;
    }();
    return std::make_unique<b2World>(b2Vec2{0, 0});
}

b2Body* make_bare_body(b2World& world, Vec2 position) {
    b2BodyDef definition;
    definition.type = b2_kinematicBody;
    definition.position = to_units(position);
    return world.CreateBody(&definition);
}

void apply_material(const Body& body, b2Body& proxy) {
    for (b2Fixture* fixture = proxy.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        fixture->SetFriction(body.options.friction);
        fixture->SetRestitution(body.options.restitution);
    }
    for (b2ContactEdge* edge = proxy.GetContactList(); edge != nullptr; edge = edge->next) {
        edge->contact->ResetFriction();
        edge->contact->ResetRestitution();
        edge->other->SetAwake(true);
    }
}

void refilter(b2Body* proxy) {
    if (proxy == nullptr) return;
    for (b2Fixture* fixture = proxy->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        fixture->Refilter();
    }
}

}  // namespace

Solver::Solver(std::vector<Body>& bodies, std::vector<Joint>& joints)
    : bodies_{&bodies}, joints_{&joints}, world_{make_box2d_world()}, rules_{bodies, joints, *world_},
      linkages_{bodies, joints}, knocks_{bodies}, ground_{make_bare_body(*world_, {})} {}

Solver::~Solver() = default;

void Solver::refresh(BodyId id, Role role, bool needs_twin) {
    if (id >= proxies_.size()) proxies_.resize(bodies_->size());
    Body& body = (*bodies_)[id];
    Proxy& proxy = proxies_[id];
    if (role == Role::driven && body.role == Role::still) {
        proxy.main->SetType(b2_kinematicBody);  // where it was, so that its first move pushes too
        body.role = role;
    }
    if (role != body.role || (body.stale & stale::form) != 0) remake(id, role);
    if (role == Role::none) return;
    if (!needs_twin) destroy(proxy.twin);
    if (needs_twin && proxy.twin == nullptr) proxy.twin = create(id, Role::driven, true);

    if ((body.stale & stale::settings) != 0) apply_settings(body, proxy);
    if ((body.stale & stale::place) != 0) apply_place(body, proxy);
    if ((body.stale & stale::partners) != 0) {
        refilter(proxy.main);
        refilter(proxy.twin);
        if (role == Role::simulated)
            apply_mass(body, body.mass, body.gyration, *proxy.main);  // it may be a link no more
    }
    if (role == Role::simulated && (body.stale & ~stale::role) != 0) {
        proxy.main->SetLinearVelocity(to_units(body.velocity * body.pace));
        proxy.main->SetAngularVelocity(body.spin * body.pace);
        proxy.main->SetAwake(!body.resting);
    }
}

void Solver::remake(BodyId id, Role role) {
    Body& body = (*bodies_)[id];
    Proxy& proxy = proxies_[id];
    // An obstacle that changes on its way goes on from where it was, and so still pushes and carries.
    const bool goes_on =
        role == Role::driven && body.role == Role::driven && body.placed && (body.stale & stale::place) == 0;
    const b2Vec2 old_position = goes_on ? proxy.main->GetPosition() : b2Vec2{0, 0};
    const float old_angle = goes_on ? proxy.main->GetAngle() : 0;
    if (had_one_way_ && role == Role::simulated && body.role == Role::simulated) {
        const Vec2 old_center =
            body.origin() + rotated(proxy.center_offset, Angle::from_radians(proxy.main->GetAngle()));
        rules_.one_way().note_remaking(id, *proxy.main, to_units(old_center));
    }
    remove(id);
    body.role = role;
    body.is_driven = false;
    if (role == Role::none) return;

    proxy.main = create(id, role, false);
    proxy.center_offset = body.center_offset;
    if (goes_on) proxy.main->SetTransform(old_position, old_angle);
    body.stale = stale::settings | stale::motion;
    if (role == Role::simulated && body.is_nailed()) {
        proxy.pin = make_bare_body(*world_, body.origin());
        b2RevoluteJointDef pin;
        pin.Initialize(proxy.pin, proxy.main, proxy.pin->GetPosition());
        world_->CreateJoint(&pin);
    }
}

void Solver::remove(BodyId id) {
    if (id >= proxies_.size()) return;
    for (const JointId joint : (*bodies_)[id].joints) {
        remove_joint(joint);
        (*joints_)[joint].stale = true;
    }
    destroy(proxies_[id].main);
    destroy(proxies_[id].twin);
    destroy(proxies_[id].pin);
}

b2Body* Solver::create(BodyId id, Role role, bool is_twin) {
    const Body& body = (*bodies_)[id];
    b2BodyDef definition;
    definition.type = role == Role::simulated ? b2_dynamicBody : b2_kinematicBody;
    if (role == Role::still) definition.type = b2_staticBody;
    definition.position = to_units(body.center);
    definition.angle = body.angle;
    definition.gravityScale = 0;
    definition.userData.pointer = ProxyTag{id, is_twin}.packed();
    b2Body* proxy = world_->CreateBody(&definition);
    if (body.solid) add_fixtures(body, *proxy);
    if (role != Role::simulated) wake_around(*proxy);
    return proxy;
}

void Solver::destroy(b2Body*& proxy) {
    if (proxy == nullptr) return;
    wake_around(*proxy);  // Box2D wakes only those that it has seen touching, which a body born at rest never was
    loans_.forget(proxy);
    world_->DestroyBody(std::exchange(proxy, nullptr));
}

// A body at a slower pace moves in the solver's time as it would in its own: speeds scale by the pace, and
// accelerations by its square.
void Solver::apply_settings(const Body& body, const Proxy& proxy) {
    apply_material(body, *proxy.main);
    if (proxy.twin != nullptr) apply_material(body, *proxy.twin);
    if (body.role != Role::simulated) return;

    apply_mass(body, body.mass, body.gyration, *proxy.main);
    proxy.main->SetLinearDamping(body.options.linear_damping * body.pace);
    proxy.main->SetAngularDamping(body.options.angular_damping * body.pace);
    proxy.main->SetGravityScale(body.options.affected_by_gravity ? body.pace * body.pace : 0);
    proxy.main->SetBullet(body.options.precise);
    proxy.main->SetSleepingAllowed(true);
    for (const JointId joint : body.joints) {
        (*joints_)[joint].stale = true;  // a spring's stiffness follows the mass
    }
}

void Solver::apply_mass(const Body& body, float mass, float gyration, b2Body& proxy) {
    const b2MassData data{mass, {0, 0}, body.can_turn() ? mass * gyration / square_points_per_unit : 0};
    proxy.SetMassData(&data);
}

void Solver::apply_place(const Body& body, const Proxy& proxy) {
    constexpr float least_leap = 2;
    const bool has_leapt = distance(body.center, to_points(proxy.main->GetPosition())) > least_leap;
    if (had_one_way_ && body.role == Role::simulated && has_leapt) rules_.one_way().note_placement(*proxy.main);
    if (proxy.pin != nullptr) proxy.pin->SetTransform(to_units(body.origin()), 0);
    if (body.role != Role::simulated) wake_around(*proxy.main);
    proxy.main->SetTransform(to_units(body.center), body.angle);
    if (body.role != Role::simulated) wake_around(*proxy.main);
}

void Solver::shift(BodyId id, const Transform& by) {
    b2Body& proxy = *proxies_[id].main;
    const Vec2 position = by.apply(to_points(proxy.GetPosition()));
    if (!(length(position) <= max_reach) || !is_finite(by.x_axis)) return;
    proxy.SetTransform(to_units(position), proxy.GetAngle() + angle_of(by.x_axis).radians());
    wake_around(proxy);
}

void Solver::unwind(BodyId id, double turns) {
    b2Body& proxy = *proxies_[id].main;
    proxy.SetTransform(proxy.GetPosition(), static_cast<float>(proxy.GetAngle() - turns));
    for (const JointId joint : (*bodies_)[id].joints) {
        refresh_joint(joint);
    }
}

float Solver::lag_of(BodyId id, float radius) const {
    const Body& body = (*bodies_)[id];
    const b2Body& proxy = *proxies_[id].main;
    const float travel = distance(body.center, to_points(proxy.GetPosition()));
    const float turn = std::abs(body.angle - proxy.GetAngle());
    return travel > max_shove || turn > max_shove_turn ? 0 : travel + turn * radius;  // more is a jump
}

bool Solver::is_near(BodyId id, const std::function<bool(BodyId)>& test) const {
    for (b2ContactEdge* edge = proxies_[id].main->GetContactList(); edge != nullptr; edge = edge->next) {
        const bool is_dynamic = edge->other->GetType() == b2_dynamicBody;
        if (is_dynamic && test(ProxyTag::unpack(edge->other->GetUserData().pointer).body)) return true;
    }
    return false;
}

void Solver::wake_around(const b2Body& obstacle) {
    AreaQuery wake{[](b2Fixture& near) {
        if (is_simulated(near)) near.GetBody()->SetAwake(true);
        return true;
    }};
    for (const b2Fixture* fixture = obstacle.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        world_->QueryAABB(&wake, filtered_box(*fixture));
    }
    for (const b2JointEdge* edge = obstacle.GetJointList(); edge != nullptr; edge = edge->next) {
        edge->other->SetAwake(true);
    }
}

}  // namespace puck::physics
