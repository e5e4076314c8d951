#include <puck/effects/crop_node.hpp>

#include "core/format.hpp"
#include "drawing/painter.hpp"
#include "drawing/parallax.hpp"
#include "effects/mask_probe.hpp"
#include "effects/node_part.hpp"
#include "effects/painted_mesh.hpp"
#include "effects/passes.hpp"
#include "effects/picture.hpp"
#include "effects/subtree.hpp"

namespace puck {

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
        const std::optional<Rect> ink = mask_node && !is_inverted ? mask_ink(slot_of(*mask_node), canvas.sight())
                                                                  : effects::ink_below(stage(), slot(), canvas.sight());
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
        const Sight sight = viewer_sight(stage());
        if (!mask_ink(mask_slot, sight)) return Rect{};
        const Rect box = mask_node->accumulated_bounds();
        if (box.size() == Vec2{}) return std::nullopt;  // it draws without bounds, as particles do
        return from_parent_of(mask_slot, sight).bounds_of(box);
    }

    bool hides(Vec2 seen_point) const override {
        const Ref<Node> mask_node = mask();
        return mask_node && probe_.covers(slot_of(*mask_node), seen_point, is_inverted) == is_inverted;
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

    /// From the space of a descendant's parent to this node's.
    Transform from_parent_of(Slot below, Sight sight) const {
        const NodeTable& nodes = stage().nodes;
        Transform total;
        for (Slot above = nodes.parent_of(below); above != slot(); above = nodes.parent_of(above)) {
            total = seen_local_transform(stage(), above, sight) * total;
        }
        return total;
    }

    std::optional<Rect> mask_ink(Slot mask_slot, Sight sight) const {
        const std::optional<Rect> ink = effects::ink_with(stage(), mask_slot, sight);
        return ink ? std::optional{from_parent_of(mask_slot, sight).bounds_of(*ink)} : std::nullopt;
    }

    mutable effects::MaskProbe probe_{stage()};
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
