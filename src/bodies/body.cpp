#include <puck/scene/body.hpp>

#include "bodies/bodies.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "tree/stage.hpp"

#include <puck/scene/node.hpp>

#include <utility>

namespace puck {
namespace detail {

/// A body that is up to date with its node.
struct BodyAccess {
    explicit BodyAccess(const Body& view) : bodies{bodies_of(view)}, id{bodies.current(view.slot_)} {}

    static Bodies& bodies_of(const Body& view) {
        Stage* stage = view.scene_ ? &stage_of(*view.scene_) : nullptr;
        if (stage == nullptr || stage->nodes.record[view.slot_].id != view.node_id_ ||
            !stage->nodes.record[view.slot_].has_body) {
            fail("Body: its node has been removed, or has no body any more");
        }
        return stage->system<detail::Bodies>();
    }

    static physics::Body snapshot(const Body& view) { return bodies_of(view).snapshot(view.slot_); }
    static const BodyOptions& options_of(const Body& view) { return bodies_of(view).body_of(view.slot_).options; }

    const physics::Body* operator->() const { return &bodies.world()[id]; }

    Bodies& bodies;
    physics::BodyId id;
};

}  // namespace detail

namespace {

using detail::BodyAccess;

void require_valid_body(const BodyOptions& options) {
    if (options.type < BodyType::dynamic || options.type > BodyType::kinematic) {
        fail("Body: {} is not a BodyType", static_cast<int>(options.type));
    }
    require_within(options.friction, 0, 100, "Body: the friction");
    require_within(options.restitution, 0, 10, "Body: the restitution");
    require_not_negative(options.linear_damping, "Body: the linear damping");
    require_not_negative(options.angular_damping, "Body: the angular damping");
    require_positive(options.density, "Body: the density");
    require_positive(options.mass.value_or(1), "Body: the mass");
    require_finite(options.charge, "Body: the charge");
}

template <class Value>
void set_body_option(const Body& view, Value BodyOptions::* option, Value value) {
    const BodyAccess body{view};
    BodyOptions options = body->options;
    if (std::exchange(options.*option, value) == value) return;
    require_valid_body(options);
    body.bodies.world().set_options(body.id, options);
}

/// `push` divided by the mass, but no longer than `limit`.
Vec2 per_mass(const BodyAccess& body, Vec2 push, float limit) {
    return limited(push, limit * body->mass) / body->mass;
}

double moment_of(const BodyAccess& body, Vec2 push, Vec2 point) {
    const double x = double{point.x} - body->center.x;
    const double y = double{point.y} - body->center.y;
    return x * push.y - y * push.x;
}

void add_force(const BodyAccess& body, Vec2 force, double torque) {
    if (!body->is_dynamic() || (force == Vec2{} && torque == 0)) return;
    physics::World& world = body.bodies.world();
    world.set_resting(body.id, false);
    world.accelerate(body.id, per_mass(body, force, physics::max_acceleration), torque / body->inertia());
}

void add_impulse(const BodyAccess& body, Vec2 impulse, double angular_impulse) {
    if (!body->is_dynamic()) return;
    physics::World& world = body.bodies.world();
    world.set_velocity(body.id, body->velocity + per_mass(body, impulse, 2 * physics::max_speed));
    world.set_spin(body.id, body->spin + angular_impulse / body->inertia());
}

}  // namespace

void detail::Bodies::push(Slot slot, Vec2 impulse, Vec2 point, float angular_impulse) {
    const BodyAccess body{stage_->node(slot).body()};
    if (!body->is_dynamic() || (impulse == Vec2{} && angular_impulse == 0)) return;
    Push* sum = push_of(slot);
    if (sum == nullptr) {
        grow_to(push_index_, std::size_t{slot} + 1);
        push_index_[slot] = static_cast<std::uint32_t>(pushes_.size());
        sum = &pushes_.emplace_back(Push{stage_->node(slot), {}, 0});
    }
    sum->velocity = limited(sum->velocity + per_mass(body, impulse, 2 * physics::max_speed), 2 * physics::max_speed);
    sum->spin += (angular_impulse + moment_of(body, impulse, point)) / body->inertia();
}

void Node::set_body(const BodyOptions& options) {
    require_valid_body(options);
    if (options.shape.empty() && stage_->nodes.look[slot_] == detail::no_look) {
        fail("Node::set_body: a node that draws nothing has no box of its own, so give the body a shape");
    }
    const bool is_line = !options.shape.empty() && options.shape.area() == 0;
    if (slot_ == detail::root_slot && options.type == BodyType::dynamic && !is_line) {
        fail("Node::set_body: a scene would fall with all that is in it; give it a Shape::loop, or a fixed body");
    }
    stage_->system<detail::Bodies>().set_body(slot_, options);
}

Body Node::body() const {
    if (!has_body()) fail("Node::body: the node has no body; give it one with set_body()");
    return Body{*this};
}

Body::Body(const Node& node) : scene_{node.scene()}, slot_{detail::slot_of(node)}, node_id_{node.id()} {}

void Body::apply_force(Vec2 force) const {
    require_finite(force, "Body::apply_force: the force");
    add_force(BodyAccess{*this}, force, 0);
}

void Body::apply_force(Vec2 force, Vec2 point) const {
    require_finite(force, "Body::apply_force: the force");
    require_finite(point, "Body::apply_force: the point");
    const BodyAccess body{*this};
    add_force(body, force, moment_of(body, force, point));
}

void Body::apply_torque(float torque) const {
    require_finite(torque, "Body::apply_torque: the torque");
    add_force(BodyAccess{*this}, {}, torque);
}

void Body::apply_impulse(Vec2 impulse) const {
    require_finite(impulse, "Body::apply_impulse: the impulse");
    add_impulse(BodyAccess{*this}, impulse, 0);
}

void Body::apply_impulse(Vec2 impulse, Vec2 point) const {
    require_finite(impulse, "Body::apply_impulse: the impulse");
    require_finite(point, "Body::apply_impulse: the point");
    const BodyAccess body{*this};
    add_impulse(body, impulse, moment_of(body, impulse, point));
}

void Body::apply_angular_impulse(float impulse) const {
    require_finite(impulse, "Body::apply_angular_impulse: the impulse");
    add_impulse(BodyAccess{*this}, {}, impulse);
}

Angle Body::spin() const {
    detail::Bodies& bodies = BodyAccess::bodies_of(*this);
    return Angle::from_radians(bodies.world_spin(slot_) * bodies.handedness(slot_));
}

void Body::set_spin(Angle spin) const {
    require_finite(spin, "Body::set_spin: the spin");
    const BodyAccess body{*this};
    body.bodies.set_spin(slot_, spin.radians());
}

Vec2 Body::velocity_at(Vec2 point) const {
    require_finite(point, "Body::velocity_at: the point");
    const physics::Body body = BodyAccess::snapshot(*this);
    const detail::Bodies& bodies = BodyAccess::bodies_of(*this);
    const Vec2 half_arm = limited(point / 2 - body.center / 2, 1e30f);
    return bodies.world_velocity(slot_) + perpendicular(half_arm) * (2 * bodies.world_spin(slot_));
}

bool Body::is_resting() const {
    const physics::Body body = BodyAccess::snapshot(*this);
    return body.resting || body.options.type == BodyType::fixed;
}

void Body::set_resting(bool resting) const {
    const BodyAccess body{*this};
    body.bodies.set_resting(slot_, resting);
}

float Body::mass() const {
    return BodyAccess::snapshot(*this).mass;
}

void Body::set_mass(float mass) const {
    set_body_option(*this, &BodyOptions::mass, std::optional{mass});
}

float Body::area() const {
    return BodyAccess::snapshot(*this).area;
}

float Body::inertia() const {
    return BodyAccess::snapshot(*this).inertia();
}

Vec2 Body::center_of_mass() const {
    return BodyAccess::snapshot(*this).center;
}

void Body::set_type(BodyType type) const {
    const Shape shape = BodyAccess::options_of(*this).shape;
    if (type == BodyType::dynamic && (slot_ == detail::root_slot || (!shape.empty() && shape.area() == 0))) {
        fail("Body::set_type: a segment, a chain, a loop or a scene cannot be dynamic");
    }
    set_body_option(*this, &BodyOptions::type, type);
}

float Body::density() const {
    return BodyAccess::options_of(*this).density;
}

void Body::set_density(float density) const {
    set_body_option(*this, &BodyOptions::density, density);
}

BodyType Body::type() const {
    return BodyAccess::options_of(*this).type;
}

Mask Body::collides_with() const {
    return BodyAccess::options_of(*this).collides_with;
}

void Body::set_collides_with(Mask mask) const {
    set_body_option(*this, &BodyOptions::collides_with, mask);
}

float Body::friction() const {
    return BodyAccess::options_of(*this).friction;
}

void Body::set_friction(float friction) const {
    set_body_option(*this, &BodyOptions::friction, friction);
}

float Body::restitution() const {
    return BodyAccess::options_of(*this).restitution;
}

void Body::set_restitution(float restitution) const {
    set_body_option(*this, &BodyOptions::restitution, restitution);
}

float Body::linear_damping() const {
    return BodyAccess::options_of(*this).linear_damping;
}

void Body::set_linear_damping(float damping) const {
    set_body_option(*this, &BodyOptions::linear_damping, damping);
}

float Body::angular_damping() const {
    return BodyAccess::options_of(*this).angular_damping;
}

void Body::set_angular_damping(float damping) const {
    set_body_option(*this, &BodyOptions::angular_damping, damping);
}

bool Body::is_affected_by_gravity() const {
    return BodyAccess::options_of(*this).affected_by_gravity;
}

void Body::set_affected_by_gravity(bool affected) const {
    set_body_option(*this, &BodyOptions::affected_by_gravity, affected);
}

bool Body::allows_rotation() const {
    return BodyAccess::options_of(*this).allows_rotation;
}

void Body::set_allows_rotation(bool allows) const {
    set_body_option(*this, &BodyOptions::allows_rotation, allows);
}

bool Body::is_pinned() const {
    return BodyAccess::options_of(*this).pinned;
}

void Body::set_pinned(bool pinned) const {
    set_body_option(*this, &BodyOptions::pinned, pinned);
}

float Body::charge() const {
    return BodyAccess::options_of(*this).charge;
}

void Body::set_charge(float charge) const {
    set_body_option(*this, &BodyOptions::charge, charge);
}

Mask Body::fields() const {
    return BodyAccess::options_of(*this).fields;
}

void Body::set_fields(Mask mask) const {
    set_body_option(*this, &BodyOptions::fields, mask);
}

}  // namespace puck
