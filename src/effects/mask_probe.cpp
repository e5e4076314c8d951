#include "effects/mask_probe.hpp"

#include <puck/effects/shape_node.hpp>
#include <puck/scene/sprite.hpp>

#include "drawing/picking.hpp"
#include "gfx/texture_source.hpp"

#include <algorithm>

namespace puck::effects {
namespace {

using detail::Grouping;
using detail::NodeTable;
using detail::Slot;

/// Where a point lies with regard to a path.
struct PathProbe {
    /// How often the path goes round it, with each sub-path closed, as a fill does.
    int winding = 0;
    bool is_on_stroke = false;
};

PathProbe probe_path(const std::vector<Polyline>& lines, Vec2 point, float line_width) {
    PathProbe probe;
    for (const Polyline& line : lines) {
        for (std::size_t index = 0; index < line.points.size(); ++index) {
            const bool closes = index + 1 == line.points.size();
            const Vec2 from = line.points[index] - point;
            const Vec2 to = line.points[closes ? 0 : index + 1] - point;
            const bool rises = to.y > 0;
            if ((from.y > 0) != rises && (cross(from, to) > 0) == rises) probe.winding += rises ? 1 : -1;
            if ((closes && !line.closed) || from == to) continue;
            const float along = std::clamp(dot(from, from - to) / length_squared(to - from), 0.0f, 1.0f);
            if (length(lerp(from, to, along)) <= line_width / 2) probe.is_on_stroke = true;
        }
    }
    return probe;
}

bool counts(float alpha, bool is_sure) {
    return is_sure ? alpha >= 1 : alpha > 0;
}

bool counts(const Paint& paint, bool is_sure) {
    return counts(paint.color().a, is_sure) && (!is_sure || paint == Paint{paint.color()});
}

bool sprite_draws_at(const Sprite& sprite, Vec2 local, bool is_sure) {
    const auto [corner, extent] = detail::stage_of(sprite).nodes.quad[detail::slot_of(sprite)];
    if (extent.x == 0 || extent.y == 0 || !counts(sprite.tint().a, is_sure)) return false;
    const Vec2 share = (local - corner) / extent;
    if (!Rect{{}, {1, 1}}.contains(share)) return false;
    if (sprite.shader()) return !is_sure;  // it may give any alpha
    const Texture texture = sprite.texture();
    return !texture || counts(Color::from_pixel(gfx::pixel_of(texture, share)).a, is_sure);
}

}  // namespace

bool MaskProbe::covers(Slot slot, Vec2 seen_point, bool is_sure) {
    const NodeTable& nodes = stage_->nodes;
    const bool is_group = nodes.record[slot].grouping != Grouping::none;
    if (nodes.shown[slot] == 0 || !counts(nodes.alpha[slot], is_sure) || (is_sure && is_group)) return false;
    const std::optional<Vec2> local = detail::local_point(*stage_, slot, seen_point);
    bool is_covered = local && draws_at(slot, *local, is_sure);
    const std::optional<Vec2> within =
        is_group ? nodes.record[slot].extras->painter->unwarp(seen_point, detail::pointing_camera(*stage_, slot))
                 : seen_point;
    if (!within) return is_covered;
    nodes.for_children(slot, [&](Slot child) { is_covered = is_covered || covers(child, *within, is_sure); });
    return is_covered;
}

bool MaskProbe::draws_at(Slot slot, Vec2 local, bool is_sure) {
    const Node& node = stage_->node(slot);
    if (const auto* shape = dynamic_cast<const ShapeNode*>(&node)) {
        const ShapeStyle style = shape->style();
        const PathProbe probe = probe_path(outline_of(*shape), local, style.line_width);
        const bool is_inside = (style.fill_rule == FillRule::even_odd ? probe.winding % 2 : probe.winding) != 0;
        return (is_inside && counts(style.fill, is_sure)) || (probe.is_on_stroke && counts(style.stroke, is_sure));
    }
    if (const auto* sprite = dynamic_cast<const Sprite*>(&node)) return sprite_draws_at(*sprite, local, is_sure);
    if (is_sure || stage_->nodes.look[slot] != detail::painted_look) return false;
    // A group shows its descendants, and what has no box, such as particles, may draw anywhere.
    const Rect box = node.local_bounds();
    return box.size() != Vec2{} ? box.contains(local) : stage_->nodes.record[slot].grouping == Grouping::none;
}

const std::vector<Polyline>& MaskProbe::outline_of(const ShapeNode& shape) {
    const std::uint32_t revision = stage_->nodes.record[detail::slot_of(shape)].extras->revision;
    std::erase_if(outlines_, [&](const Outline& known) {
        return !known.shape || (known.shape.get() == &shape && known.revision != revision);
    });
    for (const Outline& known : outlines_) {
        if (known.shape.get() == &shape) return known.lines;
    }
    const float tolerance = std::max(length(shape.local_bounds().size()) / 1000, 0.001f);
    return outlines_.emplace_back(Outline{shape, revision, shape.path().flattened(tolerance)}).lines;
}

}  // namespace puck::effects
