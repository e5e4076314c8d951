// Colliders, queries, movement, bodies, joints and fields.

#include "random/bind.hpp"

namespace puck::random {
namespace {

using PairHandler = const std::function<void(Node&, Node&)>&;
using OwnHandler = const std::function<void(Node&)>&;
using Bodied = With<Body>;
using Collided = With<Collider>;

Ref<Sprite> add_box(Run& run) {
    return add_to<Sprite>(draw_parent(run), run, colors::white, Vec2{16, 12});
}

void add_obstacle_graphs(Api& api) {
    api.subject("obstacle graphs", 5);
    api.questions(
        {bound("ObstacleGraph", [](float radius, const std::vector<Shape>& shapes, Collided solid, Vec2 from, Vec2 to) {
            ObstacleGraph graph{radius};
            for (const Shape& shape : shapes) {
                graph.add(shape);
            }
            const ObstacleId last = graph.add(*solid.node);
            const float length = graph.find_path(from, to).length();
            graph.remove(last);
            return graph.is_open(from, to) ? 0 : length;
        })});
    api.changes({*api.named("add<Sprite>, set_hitbox")});
}

void add_colliders(Api& api) {
    api.subject("colliders", 30);
    api.values({
        enumeration<ColliderFit::pixels>("ColliderFit"),
        PUCK_OPTIONS(HitboxOptions, o.shape, o.category, o.contacts_with, o.precise, o.fit, o.one_way),
    });
    api.makers({
        bound("add<Sprite>, set_hitbox",
              [](Run& run, const HitboxOptions& options) {
                  const Ref<Sprite> box = add_box(run);
                  box->set_hitbox(options);
                  return box->collider();
              }),
        bound("on_contact", [](Node& node, Mask a, Mask b, PairHandler call) { return node.on_contact(a, b, call); }),
        bound("on_contact_stay", [](Node& node, Mask a, PairHandler call) { return node.on_contact_stay(a, a, call); }),
        bound("on_contact_end", [](Node& node, Mask a, PairHandler call) { return node.on_contact_end(a, a, call); }),
        bound("on_contact<Sprite, Node>",
              [](Node& node, PairHandler call) { return node.on_contact<Sprite, Node>(call); }),
        bound("on_contact", [](Collided own, Mask b, OwnHandler call) { return own.node->on_contact(b, call); }),
        bound("on_contact_stay",
              [](Collided own, Mask b, OwnHandler call) { return own.node->on_contact_stay(b, call); }),
        bound("on_contact_end",
              [](Collided own, Mask b, OwnHandler call) { return own.node->on_contact_end(b, call); }),
    });
    api.changes({
        PUCK_CALL(Node::set_hitbox),
        PUCK_CALL(Node::set_hitbox),
        PUCK_CALL(Node::remove_collider),
        PUCK_CALL(Node::set_collider_enabled),
        PUCK_CALL(ContactHandler::cancel),
        PUCK_CALL(Collider::set_shape),
        PUCK_CALL(Collider::set_fit),
        PUCK_CALL(Collider::set_category),
        PUCK_CALL(Collider::set_contacts_with),
        PUCK_CALL(Collider::set_precise),
        PUCK_CALL(Collider::set_one_way),
    });
    api.properties({PUCK_CALL(Collider::shape), PUCK_CALL(Collider::is_precise)});
    api.questions({PUCK_CALL(ContactHandler::is_active), PUCK_CALL(Node::is_collider_enabled)});
}

void add_queries(Api& api) {
    api.values(
        {PUCK_CALL(Scene::query), PUCK_CALL(Scene::query), PUCK_CALL(Query::ignoring), PUCK_CALL(Query::in_hud)});
    const Api::Calls queries{
        bound("Query::at", [](const Query& query, Vec2 point) { return query.at(point); }),
        bound("Query::touching", [](const Query& query, Node& node) { return query.touching(node); }),
        bound("Query::all", [](const Query& query) { return query.all(); }),
        bound("Query::all, then touching, into one list",
              [](const Query& query, Node& node) {
                  std::vector<Ref<Node>> found;
                  query.all(found);
                  query.touching(node, found);
                  return found;
              }),
        bound("Query::cells_in", [](const Query& query, Node& layer, const Shape& shape,
                                    Transform at) { return query.cells_in(layer, shape, at); }),
        PUCK_CALL(Query::ray),
        bound("Query::ray_all", [](const Query& query, Vec2 from, Vec2 to) { return query.ray_all(from, to); }),
        PUCK_CALL(Query::cast),
        PUCK_CALL(Query::nearest),
        PUCK_CALL(explain_contact),
        bound("Query::in", [](const Query& query, Rect area) { return query.in(area); }),
        bound("Query::in", [](const Query& query, const Shape& shape, Transform at) { return query.in(shape, at); }),
        bound("intersects", [](Node& a, Node& b) { return intersects(a, b); }),
        bound("intersects", [](Node& node, Rect area) { return intersects(node, area); }),
    };
    api.questions(queries);

    api.subject("movement", 20);
    api.questions(queries);
    api.values({
        PUCK_OPTIONS(SlideOptions, o.solid, o.up, o.max_slope, o.floor_snap, o.corner_nudge, o.drop_through),
        PUCK_OPTIONS(BounceOptions, o.solid, o.restitution),
    });
    api.changes({
        *api.named("add<Sprite>, set_hitbox"),
        bound("move_and_slide",
              [](Collided mover, Vec2 velocity, Seconds dt, const SlideOptions& options) {
                  return move_and_slide(*mover.node, velocity, dt, options);
              }),
        bound("move_and_bounce",
              [](Collided mover, Vec2 velocity, Seconds dt, const BounceOptions& options) {
                  return move_and_bounce(*mover.node, velocity, dt, options);
              }),
    });
}

void add_bodies(Api& api) {
    api.subject("bodies", 30);
    api.values({
        enumeration<BodyType::kinematic>("BodyType"),
        PUCK_OPTIONS(BodyOptions, o.shape, o.type, o.category, o.collides_with, o.contacts_with, o.friction,
                     o.restitution, o.linear_damping, o.angular_damping, o.density, o.mass, o.affected_by_gravity,
                     o.allows_rotation, o.pinned, o.precise, o.one_way, o.charge, o.fields),
    });
    const Call add_body = bound("add<Sprite>, set_body", [](Run& run, const BodyOptions& options) {
        const Ref<Sprite> box = add_box(run);
        box->set_body(options);
        return box->body();
    });
    api.makers({add_body, add_body, add_body, add_body, add_body});
    api.changes({
        PUCK_CALL(Node::set_body),
        PUCK_CALL(Node::set_body),
        PUCK_CALL(Body::apply_torque),
        PUCK_CALL(Body::apply_angular_impulse),
        PUCK_CALL(Body::set_spin),
        PUCK_CALL(Body::set_resting),
        PUCK_CALL(Body::set_mass),
        PUCK_CALL(Body::set_density),
        PUCK_CALL(Body::set_type),
        PUCK_CALL(Body::set_collides_with),
        PUCK_CALL(Body::set_friction),
        PUCK_CALL(Body::set_restitution),
        PUCK_CALL(Body::set_linear_damping),
        PUCK_CALL(Body::set_angular_damping),
        PUCK_CALL(Body::set_affected_by_gravity),
        PUCK_CALL(Body::set_allows_rotation),
        PUCK_CALL(Body::set_pinned),
        PUCK_CALL(Body::set_charge),
        PUCK_CALL(Body::set_fields),
        PUCK_CALL(Physics::set_gravity),
        PUCK_CALL(Physics::set_speed),
        PUCK_CALL(Physics::set_points_per_meter),
    });
    api.changes({
        bound("Body::apply_force", [](Body body, Vec2 force) { body.apply_force(force); }),
        bound("Body::apply_force", [](Body body, Vec2 force, Vec2 at) { body.apply_force(force, at); }),
        bound("Body::apply_impulse", [](Body body, Vec2 impulse) { body.apply_impulse(impulse); }),
        bound("Body::apply_impulse", [](Body body, Vec2 impulse, Vec2 at) { body.apply_impulse(impulse, at); }),
        bound("run one of the actions for bodies",
              [](Run& run, Bodied on, Vec2 push, float amount, Seconds time) {
                  const std::array actions{act::apply_force(push, time),    act::apply_impulse(push, push, time),
                                           act::apply_torque(amount, time), act::apply_angular_impulse(amount, time),
                                           act::charge_to(amount, time),    act::mass_to(amount, time)};
                  on.node->run(actions[run.choice(actions.size())]);
              }),
    });
    api.properties({
        PUCK_CALL(Body::spin),
        PUCK_CALL(Body::is_resting),
        PUCK_CALL(Body::mass),
        PUCK_CALL(Body::density),
        PUCK_CALL(Body::area),
        PUCK_CALL(Body::inertia),
        PUCK_CALL(Body::center_of_mass),
        PUCK_CALL(Body::charge),
    });
    api.questions({PUCK_CALL(Body::velocity_at), PUCK_CALL(Physics::gravity), PUCK_CALL(Physics::body_count),
                   PUCK_CALL(Physics::joint_count)});
}

void add_joint_makers(Api& api) {
    api.values({
        PUCK_OPTIONS(SpringOptions, o.frequency, o.damping, o.length),
        PUCK_OPTIONS(WheelOptions, o.axis, o.frequency, o.damping),
        PUCK_OPTIONS(DragOptions, o.frequency, o.damping, o.max_force),
    });
    api.makers({
        bound("add_pin_joint", [](Bodied a, Bodied b,
                                  Vec2 at) { return a.node->scene().physics().add_pin_joint(*a.node, *b.node, at); }),
        bound("add_fixed_joint",
              [](Bodied a, Bodied b, Vec2 at) {
                  return a.node->scene().physics().add_fixed_joint(*a.node, *b.node, at);
              }),
        bound("add_spring_joint",
              [](Bodied a, Bodied b, Vec2 on_a, Vec2 on_b, const SpringOptions& options) {
                  return a.node->scene().physics().add_spring_joint(*a.node, *b.node, on_a, on_b, options);
              }),
        bound("add_sliding_joint",
              [](Bodied a, Bodied b, Vec2 at, Vec2 axis) {
                  return a.node->scene().physics().add_sliding_joint(*a.node, *b.node, at, axis);
              }),
        bound("add_rope_joint",
              [](Bodied a, Bodied b, Vec2 on_a, Vec2 on_b, std::optional<float> length) {
                  return a.node->scene().physics().add_rope_joint(*a.node, *b.node, on_a, on_b, length);
              }),
        bound("add_wheel_joint",
              [](Bodied a, Bodied b, const WheelOptions& options) {
                  return a.node->scene().physics().add_wheel_joint(*a.node, *b.node, options);
              }),
        bound("add_drag_joint",
              [](Bodied a, Vec2 at, const DragOptions& options) {
                  return a.node->scene().physics().add_drag_joint(*a.node, at, options);
              }),
        bound("as a Joint", [](const PinJoint& joint) -> Joint { return joint; }),
        bound("as a Joint", [](const RopeJoint& joint) -> Joint { return joint; }),
        bound("as a Joint", [](const DragJoint& joint) -> Joint { return joint; }),
    });
}

void add_joints(Api& api) {
    api.subject("joints", 15);
    add_joint_makers(api);
    api.changes({
        PUCK_CALL(Joint::remove),
        PUCK_CALL(Joint::set_bodies_collide),
        PUCK_CALL(Joint::set_break_force),
        PUCK_CALL(Joint::set_break_torque),
        PUCK_CALL(Joint::on_break),
        PUCK_CALL(PinJoint::set_limits),
        PUCK_CALL(PinJoint::remove_limits),
        PUCK_CALL(PinJoint::set_motor),
        PUCK_CALL(PinJoint::set_friction),
        PUCK_CALL(SpringJoint::set_length),
        PUCK_CALL(SpringJoint::set_spring),
        PUCK_CALL(SlidingJoint::set_limits),
        PUCK_CALL(SlidingJoint::remove_limits),
        PUCK_CALL(SlidingJoint::set_motor),
        PUCK_CALL(SlidingJoint::set_friction),
        PUCK_CALL(RopeJoint::set_length),
        PUCK_CALL(WheelJoint::set_limits),
        PUCK_CALL(WheelJoint::remove_limits),
        PUCK_CALL(WheelJoint::set_motor),
        PUCK_CALL(WheelJoint::set_friction),
        PUCK_CALL(WheelJoint::set_spring),
        PUCK_CALL(DragJoint::set_target),
        PUCK_CALL(Physics::add_pin_joint),
    });
    api.changes({bound("on_break, set_break_force(0)", [](const Joint& joint, const std::function<void()>& call) {
        joint.on_break(call);
        joint.set_break_force(0);
    })});
    api.questions({
        PUCK_CALL(Joint::node_a),
        PUCK_CALL(Joint::node_b),
        PUCK_CALL(Joint::anchor_a),
        PUCK_CALL(Joint::anchor_b),
        PUCK_CALL(Joint::reaction_force),
        PUCK_CALL(Joint::reaction_torque),
        PUCK_CALL(PinJoint::angle),
        PUCK_CALL(SpringJoint::length),
        PUCK_CALL(SlidingJoint::offset),
        PUCK_CALL(RopeJoint::length),
        PUCK_CALL(WheelJoint::offset),
        PUCK_CALL(DragJoint::target),
    });
}

void add_fields(Api& api) {
    api.subject("fields", 12);
    api.values({
        enumeration<FieldType::custom>("FieldType"),
        bound("Region", [](const Shape& shape) { return Region{shape}; }),
        bound("either", [](const Region& a, const Region& b) { return a | b; }),
        bound("both", [](const Region& a, const Region& b) { return a & ~b; }),
        bound("FieldOptions",
              [](Run& run, FieldType type) {
                  FieldOptions o{.type = type};
                  if (type == FieldType::custom) o.function = draw<decltype(o.function)>(run);
                  PUCK_VARY(o.strength, o.direction, o.falloff, o.falloff_distance, o.min_distance, o.region,
                            o.category, o.exclusive, o.noise_size, o.noise_speed, o.function);
                  return o;
              }),
    });
    api.makers({adding<FieldNode, FieldOptions>("add<FieldNode>"), adding<FieldNode, FieldOptions>("add<FieldNode>")});
    api.changes({
        *api.named("add<Sprite>, set_body"),
        PUCK_CALL(FieldNode::set_options),
        PUCK_CALL(FieldNode::set_strength),
        PUCK_CALL(FieldNode::set_enabled),
        bound("run act::strength_to",
              [](FieldNode& field, float to, Seconds time) { field.run(act::strength_to(to, time)); }),
    });
    api.properties({PUCK_CALL(FieldNode::strength)});
    api.questions({PUCK_CALL(FieldNode::options), PUCK_CALL(Region::contains)});
}

}  // namespace

void add_physics(Api& api) {
    add_colliders(api);
    add_obstacle_graphs(api);
    add_queries(api);
    add_bodies(api);
    add_joints(api);
    add_fields(api);
}

}  // namespace puck::random
