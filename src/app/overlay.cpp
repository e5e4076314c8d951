#include "app/overlay.hpp"

#include "contacts/contacts.hpp"
#include "core/format.hpp"
#include "geometry/pieces.hpp"
#include "nodes/camera_view.hpp"
#include "text/painter.hpp"

#include <bit>
#include <cmath>

namespace puck::app {
namespace {

double milliseconds(Seconds time) {
    return time.count() * 1000;
}

// Steps of the golden ratio keep neighbouring categories far apart in hue. The first is green.
Color category_color(Mask category) {
    return Color::from_hsv(0.33f + 0.618f * static_cast<float>(std::countr_zero(category.bits())), 0.85f, 1);
}

}  // namespace

void Overlay::draw_stats(gfx::Renderer& renderer, text::GlyphCache& glyphs, const AppStats& stats, float pixel_ratio) {
    std::string text = format_text("{:.0f} fps, {} nodes, {} draw calls\n"
                                   "update {:.2f}, actions {:.2f}, physics {:.2f}\n"
                                   "contacts {:.2f}, draw {:.2f} ms",
                                   stats.frames_per_second, stats.nodes, stats.draw_calls, milliseconds(stats.update),
                                   milliseconds(stats.actions), milliseconds(stats.physics),
                                   milliseconds(stats.contacts), milliseconds(stats.draw));
    if (text != stats_text_) {
        stats_layout_ = text::lay_out(text, {.font_size = 12, .vertical_align = VerticalAlign::bottom});
        stats_text_ = std::move(text);
    }

    constexpr float margin = 5;
    const Rect panel = stats_layout_.bounds.expanded(margin);
    renderer.set_view(Transform::from(Vec2{margin, margin} * pixel_ratio, {}, {pixel_ratio, pixel_ratio}));
    renderer.draw_quad({}, {.origin = panel.min,
                            .x_edge = {panel.width(), 0},
                            .y_edge = {0, panel.height()},
                            .tint = gfx::premultiplied(colors::black.with_alpha(0.7f))});
    text::draw_text(renderer, glyphs, stats_layout_, {}, {});
}

void Overlay::draw_colliders(gfx::Renderer& renderer, detail::Stage& stage, float blend, float pixel_ratio) {
    const Vec2 output{renderer.viewport().width, renderer.viewport().height};
    renderer.set_view({});
    for (const detail::View& view : stage.system<detail::DrawnViews>().views) {
        if (view.is_inset) continue;
        renderer.set_scissor(detail::pixels_within(view.area, output));
        draw_tiles(renderer, stage, view.world_to_pixels, blend, pixel_ratio);
        draw_shapes(renderer, stage, view.world_to_pixels, blend, pixel_ratio);
        draw_physics(renderer, stage, view.world_to_pixels, blend, pixel_ratio);
    }
    renderer.set_scissor(std::nullopt);
}

void Overlay::draw_shapes(gfx::Renderer& renderer, detail::Stage& stage, const Transform& world_to_pixels, float blend,
                          float pixel_ratio) {
    // Only read: bringing the colliders up to date is the tick's business, and drawing must not change a game.
    const collision::World& world = stage.system<detail::Contacts>().colliders();
    const Rect viewport{{}, {renderer.viewport().width, renderer.viewport().height}};
    for (detail::Slot slot = 0; slot < stage.nodes.capacity(); ++slot) {
        const collision::ColliderId id = stage.nodes.collider[slot];
        if (id == collision::ColliderId::none || !world.enabled(id)) continue;
        const Shape shape = world.shape(id);
        const Transform to_pixels = world_to_pixels * stage.nodes.tree_transform(slot, blend);
        if (!intersects(to_pixels.bounds_of(shape.bounds()), viewport)) continue;
        lines_.clear();
        geometry::append_edge_lines(shape, to_pixels, lines_);
        draw_lines(renderer, category_color(world.category(id)), 1.5f * pixel_ratio);
    }
}

void Overlay::draw_tiles(gfx::Renderer& renderer, detail::Stage& stage, const Transform& world_to_pixels, float blend,
                         float pixel_ratio) {
    const Rect viewport{{}, {renderer.viewport().width, renderer.viewport().height}};
    stage.system<detail::Contacts>().terrains().for_each(Mask::all(), [&](const detail::PlacedTerrain& in_world) {
        const Transform to_pixels = world_to_pixels * stage.nodes.tree_transform(in_world.slot, blend);
        const std::optional<Transform> from_pixels = to_pixels.inverse();
        // Smaller outlines would run together, and a far view of a large map would have millions.
        const float cell_side = in_world.terrain->grain() * std::sqrt(std::abs(to_pixels.determinant()));
        if (!from_pixels || cell_side < 3 * pixel_ratio) return;

        const detail::PlacedTerrain in_pixels{in_world.slot, in_world.terrain, to_pixels, *from_pixels};
        in_pixels.near(viewport, Mask::all(), tiles_);
        for (const detail::TerrainTile& tile : tiles_) {
            lines_.clear();
            geometry::append_edge_lines(*tile.shape, tile.transform, lines_);
            draw_lines(renderer, category_color(tile.category), 1.5f * pixel_ratio);
        }
    });
}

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

void Overlay::draw_lines(gfx::Renderer& renderer, Color color, float width) {
    const Pixel tint = gfx::premultiplied(color);
    for (std::size_t index = 0; index + 1 < lines_.size(); index += 2) {
        const Vec2 along = lines_[index + 1] - lines_[index];
        const Vec2 across = perpendicular(normalized(along)) * width;
        renderer.draw_quad({}, {.origin = lines_[index] - across / 2, .x_edge = along, .y_edge = across, .tint = tint});
    }
}

}  // namespace puck::app
