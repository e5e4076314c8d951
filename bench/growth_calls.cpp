// Every call that a game may make for each of its nodes. A getter stands with its setter.

#include "growth.hpp"

// `node` and `other` are of the class `Subject`.
#define PUCK_CALL(...)                                                                                                 \
    Call {                                                                                                             \
        #__VA_ARGS__, [](Node& first, Node& second) {                                                                  \
            [[maybe_unused]] auto& node = static_cast<Subject&>(first);                                                \
            [[maybe_unused]] auto& other = static_cast<Subject&>(second);                                              \
            __VA_ARGS__;                                                                                               \
        }                                                                                                              \
    }

namespace bench::calls {
namespace {

using namespace puck;

constexpr Category friends{1};
constexpr Category foes{2};

/// Has one of all that a node can have, so that each of the engine's lists is as long as the scene.
class Busy : public Sprite {
public:
    Busy() : Sprite{colors::white, {16, 16}} {
        set_name("busy");
        set_hitbox({.category = friends});
        child = add<Sprite>(colors::red, Vec2{4, 4});
        child->set_name("child");
        child->set_tag(1);
    }
    void on_update(Seconds) override {}
    void on_pointer_down(const Pointer&) override {}

    Ref<Sprite> child;
    Timer timer = every(1s, [] {});
    RunningAction action = run(act::fade_to(0.5, 9s), "fade");
    ContactHandler handler = on_contact(Mask::all(), [](Node&) {});
    ActiveConstraint rule = constrain(*this, constraint::rotation(-90_deg, 90_deg));
};

/// Is tied to one body that all share.
class Tied : public Sprite {
public:
    Tied() : Sprite{colors::white, {16, 16}} { set_body({.affected_by_gravity = false}); }
    Joint joint;
};

/// Has given its scene a timer, an action and a handler.
class Guest : public Node {
public:
    Timer timer = scene().after(9s, [] {});
    RunningAction action = scene().run(act::wait(9s));
    ContactHandler handler = scene().on_contact(friends, foes, [](Node&, Node&) {});
};

template <class T, class... Args>
auto adding(const Args&... args) {
    return [args...](Scene& scene, Vec2 place) -> Ref<Node> {
        const Ref<T> node = scene.add<T>(args...);
        node->set_position(place);
        return node;
    };
}

Ref<Node> add_body(Scene& scene, Vec2 place) {
    const Ref<Node> node = adding<Sprite>(colors::white, Vec2{16, 16})(scene, place);
    node->set_body({.affected_by_gravity = false});
    return node;
}

Ref<Node> add_touching(Scene& scene, Vec2 place) {
    const Ref<Node> node = add_body(scene, {place.x * 0.32f, place.y});
    node->collider().set_contacts_with(Mask::all());
    return node;
}

Ref<Node> add_tied(Scene& scene, Vec2 place) {
    if (!scene.has_body()) scene.set_body({.shape = Shape::circle(1, {-99, -99}), .type = BodyType::fixed});
    const Ref<Tied> node = adding<Tied>()(scene, place).as<Tied>();
    node->joint = scene.physics().add_pin_joint(scene, *node, place);
    return node;
}

void nudge(Node& node) {
    node.set_position(node.position() + Vec2{1, 1});
}

NodeKind tree_calls() {
    using Subject = Busy;
    return {
        "a node",
        adding<Busy>(),
        {
            PUCK_CALL(node.add<Node>()),
            PUCK_CALL(node.scene().add<Sprite>(colors::red, Vec2{4, 4})->set_z(-1)),
            PUCK_CALL(node.remove()),
            PUCK_CALL(node.remove_children()),
            PUCK_CALL(node.set_removes_offscreen(!node.removes_offscreen(), 9)),
            PUCK_CALL(node.set_removes_offscreen(true); other.set_removes_offscreen(false)),
            PUCK_CALL(node.child->set_parent(*other.parent())),
            PUCK_CALL(node.set_parent(node.scene().hud())),
            PUCK_CALL(node.children(); node.child_count(); node.contains(other)),
            PUCK_CALL(node.set_active(!node.is_active())),
            PUCK_CALL(node.set_active(false); node.set_active(true)),
            PUCK_CALL(node.set_name(node.name() + "!"); node.set_tag(node.tag() + 1)),
            PUCK_CALL(node.find("child"); node.find_all(); node.find_by_tag(1); node.find_all_by_tag(1)),
            PUCK_CALL(node.scene().find<Busy>(); node.find("/busy"); node.scene().find_by_tag(1)),
            PUCK_CALL(node.node_at({}); node.nodes_at({})),
            PUCK_CALL(nudge(node); node.set_rotation(node.rotation() + 1_deg); node.set_scale(node.scale() * 2)),
            PUCK_CALL(node.teleport(node.position() + Vec2{1, 1})),
            PUCK_CALL(node.set_velocity(node.velocity() + Vec2{1, 1})),
            PUCK_CALL(node.set_world_position(node.world_position()); node.world_transform()),
            PUCK_CALL(node.to_world({}); node.from_world({}); node.convert_to(other, {})),
            PUCK_CALL(node.local_bounds(); node.bounds(); node.world_bounds(); node.accumulated_bounds()),
            PUCK_CALL(node.set_z(node.rng().uniform(0, 9))),
            PUCK_CALL(node.set_y_sorted(!node.is_y_sorted())),
            PUCK_CALL(node.scene().set_y_sorted(true); nudge(node)),
            PUCK_CALL(node.set_alpha(node.alpha() / 2); node.set_hidden(!node.is_hidden())),
            PUCK_CALL(node.set_paused(!node.is_paused()); node.set_ignores_pause(!node.ignores_pause())),
            PUCK_CALL(node.set_speed(node.speed() + node.effective_speed())),
            PUCK_CALL(node.every(1ms, [] {}); node.after(0s, [] {})),
            PUCK_CALL(node.timer.is_pending(); node.timer.remaining(); node.timer.cancel()),
            PUCK_CALL(node.run(act::move_by({9, 9}, 1s), [] {})),
            PUCK_CALL(node.run(act::sequence(act::flash(colors::red, 1ms), act::remove()), "fade")),
            PUCK_CALL(node.run(act::run_on(other, act::rotate_to(9_deg, 1s)))),
            PUCK_CALL(node.has_action("fade"); node.action_count(); node.stop_action("fade")),
            PUCK_CALL(node.action.is_running(); node.action.stop(); node.stop_all_actions()),
            PUCK_CALL(node.tune("speed", 1.0f)),
            PUCK_CALL(node.set_update_priority(node.update_priority() + node.rng().integer(0, 9))),
            PUCK_CALL(node.set_interactive(!node.is_interactive()); node.child->on_tap([] {})),
            PUCK_CALL(constrain(node, constraint::look_at(other)); node.rule.set_enabled(false)),
            PUCK_CALL(node.rule.remove(); remove_constraints(node)),
            PUCK_CALL(node.set_size(node.size() / 2); node.set_anchor(node.anchor() / 2)),
            PUCK_CALL(node.set_tint(node.tint() * colors::red); node.set_flash(colors::red); node.set_flipped_x(true)),
            PUCK_CALL(node.set_blend_mode(BlendMode::add); node.set_filter(Filter::nearest); node.set_lighting()),
            PUCK_CALL(node.set_texture(Texture{Image{2, 2}})),
            PUCK_CALL(node.scene().camera().sees(node); node.scene().to_screen(node.position())),
            PUCK_CALL(node.scene().camera().follow(node); node.scene().camera().shake(1, 1s)),
            PUCK_CALL(ui::anchor(node, ui::Anchor::top, node.position())),
        }};
}

NodeKind contact_calls() {
    using Subject = Busy;
    return {"a hitbox",
            adding<Busy>(),
            {
                PUCK_CALL(node.set_hitbox({.category = foes})),
                PUCK_CALL(node.child->set_hitbox()),
                PUCK_CALL(node.remove_collider()),
                PUCK_CALL(node.set_collider_enabled(!node.is_collider_enabled())),
                PUCK_CALL(node.collider().set_shape(Shape::circle(30))),
                PUCK_CALL(node.collider().set_category(foes); node.collider().set_contacts_with(friends)),
                PUCK_CALL(node.collider().set_category(Category{node.rng().integer(0, 31)} |
                                                       Category{node.rng().integer(0, 31)})),
                PUCK_CALL(node.collider().set_precise(true); node.collider().set_one_way(true); nudge(node)),
                PUCK_CALL(node.on_contact(friends, foes, [](Node&, Node&) {})),
                PUCK_CALL(node.on_contact_stay(foes, [](Node&) {}); node.on_contact_end(foes, [](Node&) {})),
                PUCK_CALL(node.on_contact<Label, Light>([](Label&, Light&) {})),
                PUCK_CALL(node.handler.is_active(); node.handler.cancel()),
                PUCK_CALL(nudge(node); intersects(node, other); intersects(node, other.bounds())),
                PUCK_CALL(explain_contact(node, other)),
                PUCK_CALL(nudge(node); node.scene().query().touching(node)),
                PUCK_CALL(node.teleport(other.position()); node.scene().query().at(node.position())),
                PUCK_CALL(nudge(node); node.scene().query().in(node.bounds())),
                PUCK_CALL(nudge(node); node.scene().query().ray(node.position(), other.position())),
                PUCK_CALL(nudge(node); node.scene().query().ray_all(node.position(), other.position())),
                PUCK_CALL(nudge(node); node.scene().query().cast(Shape::circle(4), node.position(), other.position())),
                PUCK_CALL(nudge(node); node.scene().query().ignoring(node).nearest(node.position())),
                PUCK_CALL(nudge(node); node.scene().query(foes).nearest(node.position())),
                PUCK_CALL(node.scene().query(foes).all()),
                PUCK_CALL(node.scene().add<Node>()->set_hitbox({.shape = Shape::circle(1), .category = {}});
                          node.scene().query().touching(node)),
                PUCK_CALL(move_and_slide(node, {60, 0}, 16ms)),
                PUCK_CALL(move_and_slide(node, {60, -60}, 16ms, {.up = {0, 1}})),
                PUCK_CALL(move_and_bounce(node, {60, 0}, 16ms)),
            }};
}

NodeKind body_calls() {
    using Subject = Node;
    return {"a body",
            add_body,
            {
                PUCK_CALL(node.set_body({.mass = 2})),
                PUCK_CALL(node.remove()),
                PUCK_CALL(node.set_hitbox()),
                PUCK_CALL(node.set_active(false)),
                PUCK_CALL(node.set_paused(true)),
                PUCK_CALL(node.set_speed(0.5)),
                PUCK_CALL(node.set_scale(2); node.body().mass()),
                PUCK_CALL(nudge(node); node.body().velocity_at(node.body().center_of_mass())),
                PUCK_CALL(node.teleport(node.position() + Vec2{0, 9}); node.scene().query().touching(node)),
                PUCK_CALL(node.set_velocity(node.velocity() + Vec2{9, 9}); node.body().set_spin(node.body().spin())),
                PUCK_CALL(node.body().apply_force({9, 9}, {}); node.body().apply_torque(9)),
                PUCK_CALL(node.body().apply_impulse({1, 1}); node.body().apply_angular_impulse(1)),
                PUCK_CALL(node.body().set_resting(!node.body().is_resting())),
                PUCK_CALL(node.body().set_mass(node.body().area()); node.body().set_density(node.body().inertia())),
                PUCK_CALL(node.body().set_type(BodyType::kinematic)),
                PUCK_CALL(node.body().set_collides_with(foes); node.body().mass()),
                PUCK_CALL(node.body().set_friction(1); node.body().set_restitution(1); node.body().set_charge(1)),
                PUCK_CALL(node.body().set_linear_damping(1); node.body().set_angular_damping(1)),
                PUCK_CALL(node.body().set_affected_by_gravity(true); node.body().set_allows_rotation(false)),
                PUCK_CALL(node.body().set_pinned(true); node.body().set_fields(foes)),
                PUCK_CALL(node.scene().physics().add_pin_joint(node, other, node.position()).set_motor(9_deg, 9)),
                PUCK_CALL(node.scene().physics().add_fixed_joint(node, other, node.position()).set_break_force(9)),
                PUCK_CALL(node.scene().physics().add_spring_joint(node, other, node.position(), other.position())),
                PUCK_CALL(node.scene().physics().add_rope_joint(node, other, node.position(), other.position())),
                PUCK_CALL(node.scene().physics().add_sliding_joint(node, other, node.position(), {1, 0})),
                PUCK_CALL(node.scene().physics().add_wheel_joint(node, other)),
                PUCK_CALL(node.scene().physics().add_drag_joint(node, node.position()).remove()),
                PUCK_CALL(node.scene().physics().body_count(); node.scene().physics().joint_count()),
                PUCK_CALL(node.add<FieldNode>(FieldOptions{.region = Shape::circle(20)})),
            }};
}

NodeKind touching_calls() {
    using Subject = Node;
    return {"a body that touches others",
            add_touching,
            {
                PUCK_CALL(node.remove()),
                PUCK_CALL(node.set_active(false)),
                PUCK_CALL(node.set_scale(0.5)),
                PUCK_CALL(node.set_paused(true)),
                PUCK_CALL(node.body().set_mass(9)),
                PUCK_CALL(node.collider().set_one_way(true)),
                PUCK_CALL(node.on_contact(Mask::all(), [](Node& touched) { touched.remove(); })),
                PUCK_CALL(explain_contact(node, other)),
            }};
}

NodeKind joint_calls() {
    using Subject = Tied;
    return {
        "a body tied to the ground",
        add_tied,
        {
            PUCK_CALL(node.joint.remove()),
            PUCK_CALL(node.joint.set_break_force(1); node.joint.on_break([] {}); node.body().apply_impulse({99, 0})),
            PUCK_CALL(node.remove()),
            PUCK_CALL(node.joint.reaction_force(); node.joint.anchor_a(); node.joint.node_b()),
            PUCK_CALL(node.joint.set_bodies_collide(true); node.joint.on_break([] {})),
        }};
}

NodeKind guest_calls() {
    using Subject = Guest;
    return {"all on the scene",
            adding<Guest>(),
            {
                PUCK_CALL(node.timer.cancel()),
                PUCK_CALL(node.action.stop()),
                PUCK_CALL(node.handler.cancel()),
                PUCK_CALL(node.scene().run(act::wait(1ms))),
            }};
}

NodeKind label_calls() {
    using Subject = Label;
    return {"a label",
            adding<Label>(std::string{"12"}),
            {
                PUCK_CALL(node.set_text(std::to_string(node.id())); node.size(); node.line_count()),
                PUCK_CALL(node.set_color(colors::red); node.set_font_size(node.font_size() / 2)),
                PUCK_CALL(node.set_outline({.width = 2}); node.set_alpha(0.5)),
                PUCK_CALL(node.remove()),
            }};
}

template <class Subject, class... Args>
NodeKind drawn_calls(const char* name, std::vector<Call> calls, const Args&... args) {
    calls.push_back(PUCK_CALL(nudge(node)));
    calls.push_back(PUCK_CALL(node.remove()));
    return {name, adding<Subject>(args...), std::move(calls)};
}

NodeKind shape_calls() {
    using Subject = ShapeNode;
    return drawn_calls<Subject>(
        "a shape", { PUCK_CALL(node.set_path(Path::circle(4)); node.set_fill(colors::red); node.set_line_width(2)) },
        Path::circle(8));
}

NodeKind emitter_calls() {
    using Subject = Emitter;
    return drawn_calls<Subject>(
        "an emitter",
        {
            PUCK_CALL(node.burst(1); node.particle_count(); node.set_target(other)),
                PUCK_CALL(node.advance(20ms); node.restart(); node.finish())
        },
        EmitterOptions{.rate = 1});
}

NodeKind light_calls() {
    using Subject = Light;
    return drawn_calls<Subject>("a light",
                                {PUCK_CALL(node.add<Sprite>(colors::white, Vec2{9, 9})->set_lighting()),
                                 PUCK_CALL(node.add<ShadowCaster>(Path::circle(4)))},
                                LightOptions{.radius = 40});
}

NodeKind button_calls() {
    using Subject = ui::Button;
    return drawn_calls<Subject>(
        "a button",
        { PUCK_CALL(node.set_text("Stop"); node.size()), PUCK_CALL(node.focus()), PUCK_CALL(node.set_enabled(false)) },
        std::string{"Go"});
}

NodeKind whole_scene_calls() {
    using Subject = Node;
    return {"the whole scene",
            adding<Node>(),
            {
                PUCK_CALL(node.scene().child_count()),
                PUCK_CALL(node.scene().find_by_tag(1)),
            },
            true};
}

}  // namespace
}  // namespace bench::calls

std::vector<bench::NodeKind> bench::node_kinds() {
    using namespace calls;
    return {tree_calls(),
            contact_calls(),
            body_calls(),
            touching_calls(),
            joint_calls(),
            guest_calls(),
            label_calls(),
            shape_calls(),
            emitter_calls(),
            light_calls(),
            button_calls(),
            drawn_calls<Trail>("a trail", {}),
            drawn_calls<ParallaxLayer>("a parallax layer", {}, 0.5f),
            drawn_calls<Camera>("a camera", {}),
            whole_scene_calls()};
}
