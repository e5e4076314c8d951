// What `--show-colliders` adds in a scene with bodies.

#include "app/overlay.hpp"
#include "contacts/contacts.hpp"
#include "geometry/pieces.hpp"

namespace puck::app {

void Overlay::draw_physics(gfx::Renderer& renderer, detail::Stage& stage, const Transform& world_to_pixels, float blend,
                           float pixel_ratio) {
    detail::Dynamics* bodies = stage.system<detail::Contacts>().dynamics;
    if (bodies == nullptr) return;
    const physics::World& world = bodies->world();
    const auto to_pixels = [&](physics::BodyId id) {
        return world_to_pixels * stage.nodes.tree_transform(bodies->slot_of(id), blend);
    };
    const auto add_cross = [&](Vec2 at) {
        for (const Vec2 arm : {Vec2{3, 3} * pixel_ratio, Vec2{3, -3} * pixel_ratio}) {
            lines_.insert(lines_.end(), {at - arm, at + arm});
        }
    };

    // A spoke from the centre of mass shows which bodies are dynamic and awake, and how they are turned.
    lines_.clear();
    for (physics::BodyId id = 0; id < world.bodies().size(); ++id) {
        const physics::Body& body = world[id];
        if (!body.exists || !body.active || !body.solid) continue;
        const Transform placed = to_pixels(id);
        if (body.collider == collision::ColliderId::none)
            geometry::append_edge_lines(body.options.shape, placed, lines_);
        const std::optional<Transform> unstretch = body.stretch.inverse();
        if (!body.is_dynamic() || body.resting || !unstretch) continue;
        const Vec2 center = unstretch->apply(body.center_offset);
        const Vec2 tip{(center.x + body.options.shape.bounds().max.x) / 2, center.y};
        lines_.insert(lines_.end(), {placed.apply(center), placed.apply(tip)});
    }
    draw_lines(renderer, colors::white, pixel_ratio);

    lines_.clear();
    for (const physics::Joint& joint : world.joints()) {
        if (joint.serial == 0 || !world[joint.a].active || !world[joint.b].active) continue;
        const bool is_drag = joint.kind == physics::JointKind::drag;
        const Vec2 a =
            is_drag ? world_to_pixels.apply(joint.settings.target) : to_pixels(joint.a).apply(joint.anchor_a);
        const Vec2 b = to_pixels(joint.b).apply(joint.anchor_b);
        lines_.insert(lines_.end(), {a, b, b, to_pixels(joint.b).origin});
        if (world[joint.a].is_dynamic() && !is_drag) lines_.insert(lines_.end(), {a, to_pixels(joint.a).origin});
        add_cross(a);
        add_cross(b);
    }
    draw_lines(renderer, colors::cyan, 1.5f * pixel_ratio);

    lines_.clear();
    for (const Vec2 point : bodies->contact_points()) {
        add_cross(world_to_pixels.apply(point));
    }
    draw_lines(renderer, colors::red, 2 * pixel_ratio);
}

}  // namespace puck::app
