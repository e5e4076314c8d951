#include <puck/effects/crop_node.hpp>

#include <puck/effects/shape_node.hpp>
#include <puck/scene/sprite.hpp>

#include "core/format.hpp"
#include "drawing/painter.hpp"
#include "drawing/picking.hpp"
#include "effects/node_part.hpp"
#include "effects/painted_mesh.hpp"
#include "effects/passes.hpp"
#include "effects/picture.hpp"
#include "effects/subtree.hpp"

#include <algorithm>

namespace puck {
namespace {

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

}  // namespace

class detail::CropPart final : public effects::NodePart {
public:
    using NodePart::NodePart;

    bool can_be_masked_by(const Node& node) const {
        const Node& own = stage().node(slot());
        return &node != &own && own.contains(node);
    }

    Ref<Node> mask() const { return chosen_mask && can_be_masked_by(*chosen_mask) ? chosen_mask : Ref<Node>{}; }

    void draw(Canvas& canvas) override {
        const Ref<Node> mask_node = mask();
        const std::optional<Rect> ink = mask_node && !is_inverted ? mask_ink(slot_of(*mask_node), canvas.blend)
                                                                  : effects::ink_below(stage(), slot(), canvas.blend);
        std::optional<effects::Picture> picture = ink ? effects::viewport_picture(canvas, *ink) : std::nullopt;
        if (!picture) return;

        gfx::Renderer& renderer = canvas.renderer;
        if (mask_node) {
            effects::Picture stencil = *picture;
            stencil.target = renderer.acquire_target(picture->target.width(), picture->target.height());
            effects::draw_into(renderer, stencil, [&] { canvas.draw_children(slot_of(*mask_node), true); });
            draw_content(canvas, *picture, [&] { canvas.draw_children(slot_of(*mask_node), false); });
            picture->target = effects::Passes{renderer}.mask(picture->target, stencil.target, is_inverted);
        } else {
            draw_content(canvas, *picture, [&] { canvas.draw_children(); });
        }
        gfx::Quad quad = picture->quad(picture->to_world);
        quad.tint = effects::faded_pixel(colors::white, canvas.opacity);
        renderer.draw_quad({.page = picture->target.placement().page, .filter = Filter::nearest}, quad);
    }

    std::optional<Rect> ink_bounds() const override { return Rect{}; }

    std::optional<Rect> clip_box() const override {
        const Ref<Node> mask_node = mask();
        if (!mask_node || is_inverted) return std::nullopt;
        const Slot mask_slot = slot_of(*mask_node);
        if (!mask_ink(mask_slot, 1)) return Rect{};
        const Rect box = mask_node->accumulated_bounds();
        if (box.size() == Vec2{}) return std::nullopt;  // it draws without bounds, as particles do
        return from_parent_of(mask_slot, 1).bounds_of(box);
    }

    bool hides(Vec2 seen_point) const override {
        const Ref<Node> mask_node = mask();
        return mask_node && covers(slot_of(*mask_node), seen_point) == is_inverted;
    }

    bool is_mask(Slot below) const override {
        const Ref<Node> mask_node = mask();
        return mask_node && stage().nodes.is_within(below, slot_of(*mask_node));
    }

    Ref<Node> chosen_mask;
    bool is_inverted = false;

private:
    /// A blend mode such as `multiply` has nothing to act on in a clear picture, so then it is drawn again, on a copy
    /// of what lies behind.
    static void draw_content(const Canvas& canvas, effects::Picture& picture, const std::function<void()>& draw) {
        gfx::Renderer& renderer = canvas.renderer;
        const std::uint32_t before = renderer.backdrop_draws();
        effects::draw_into(renderer, picture, draw);
        if (renderer.backdrop_draws() == before) return;

        const gfx::RenderTarget screen = renderer.copy_pixels(renderer.viewport());
        const auto copy = [&] {
            gfx::RenderTarget target = renderer.acquire_target(picture.target.width(), picture.target.height());
            renderer.push_target(target);
            renderer.draw_quad({screen.placement().page, BlendMode::replace, Filter::nearest},
                               {.origin = picture.to_pixels.origin,
                                .x_edge = {screen.width(), 0},
                                .y_edge = {0, screen.height()},
                                .uv = screen.placement().uv});
            renderer.pop_target();
            return target;
        };
        picture.target = copy();
        effects::draw_into(renderer, picture, draw);
        picture.target = effects::Passes{renderer}.lift(picture.target, copy());
    }

    struct Outline {
        Ref<Node> shape{};
        std::uint32_t revision = 0;
        std::vector<Polyline> lines{};
    };

    /// Whether a part of the mask or its descendants may be there or, when it is inverted, are surely opaque there. So
    /// what shows always takes presses.
    bool covers(Slot part, Vec2 seen_point) const {
        const NodeTable& nodes = stage().nodes;
        if (nodes.shown[part] == 0 || !counts(nodes.alpha[part])) return false;
        if (is_inverted && nodes.record[part].grouping != Grouping::none) return false;
        const std::optional<Vec2> local = local_point(stage(), part, seen_point);
        bool is_covered = local && draws_at(part, *local);
        nodes.for_children(part, [&](Slot child) { is_covered = is_covered || covers(child, seen_point); });
        return is_covered;
    }

    bool counts(float alpha) const { return is_inverted ? alpha >= 1 : alpha > 0; }
    bool counts(const Paint& paint) const {
        return counts(paint.color().a) && (!is_inverted || paint == Paint{paint.color()});
    }

    bool draws_at(Slot part, Vec2 local) const {
        const Node& node = stage().node(part);
        if (const auto* shape = dynamic_cast<const ShapeNode*>(&node)) {
            const ShapeStyle style = shape->style();
            const PathProbe probe = probe_path(outline_of(part), local, style.line_width);
            const bool is_inside = (style.fill_rule == FillRule::even_odd ? probe.winding % 2 : probe.winding) != 0;
            return (is_inside && counts(style.fill)) || (probe.is_on_stroke && counts(style.stroke));
        }
        if (const auto* sprite = dynamic_cast<const Sprite*>(&node)) {
            return node.local_bounds().contains(local) && counts(sprite->tint().a) &&
                   !(is_inverted && sprite->texture());
        }
        if (is_inverted || stage().nodes.look[part] != painted_look) return false;
        // A group shows its descendants, and what has no box, such as particles, may draw anywhere.
        const Rect box = node.local_bounds();
        return box.size() != Vec2{} ? box.contains(local) : stage().nodes.record[part].grouping == Grouping::none;
    }

    const std::vector<Polyline>& outline_of(Slot shape) const {
        auto& node = static_cast<ShapeNode&>(stage().node(shape));
        const std::uint32_t revision = stage().nodes.record[shape].extras->revision;
        std::erase_if(outlines_, [&](const Outline& known) {
            return !known.shape || (known.shape.get() == &node && known.revision != revision);
        });
        for (const Outline& known : outlines_) {
            if (known.shape.get() == &node) return known.lines;
        }
        const float tolerance = std::max(length(node.local_bounds().size()) / 1000, 0.001f);
        return outlines_.emplace_back(Outline{node, revision, node.path().flattened(tolerance)}).lines;
    }

    /// From the space of a descendant's parent to this node's.
    Transform from_parent_of(Slot below, float blend) const {
        const NodeTable& nodes = stage().nodes;
        Transform total;
        for (Slot above = nodes.parent_of(below); above != slot(); above = nodes.parent_of(above)) {
            total = drawn_local_transform(stage(), above, blend) * total;
        }
        return total;
    }

    std::optional<Rect> mask_ink(Slot mask_slot, float blend) const {
        const std::optional<Rect> ink = effects::ink_with(stage(), mask_slot, blend);
        return ink ? std::optional{from_parent_of(mask_slot, blend).bounds_of(*ink)} : std::nullopt;
    }

    /// Of the mask's shapes. Kept, as a mouse that hovers asks in every tick.
    mutable std::vector<Outline> outlines_;
};

CropNode::CropNode() : part_{effects::attach_painter<detail::CropPart>(*this, detail::Grouping::flatten)} {}

void CropNode::set_mask(Ref<Node> mask) {
    if (mask && !part_->can_be_masked_by(*mask)) fail("CropNode::set_mask: the mask must be below the crop node");
    part_->chosen_mask = mask;
    part_->redraw();
}

Ref<Node> CropNode::mask() const {
    return part_->mask();
}

void CropNode::set_inverted(bool inverted) {
    part_->is_inverted = inverted;
    part_->redraw();
}

bool CropNode::is_inverted() const {
    return part_->is_inverted;
}

}  // namespace puck
