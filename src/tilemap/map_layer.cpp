#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/require.hpp"
#include "scene/stage.hpp"
#include "tilemap/layer_part.hpp"

#include <cmath>

namespace puck {
namespace {

const MapLayer* group_around(const Node& node) {
    return dynamic_cast<const MapLayer*>(node.parent().get());
}

const TileMap& map_around(const Node& node) {
    for (Ref<Node> above = node.parent(); above; above = above->parent()) {
        if (const auto* map = dynamic_cast<const TileMap*>(above.get())) return *map;
    }
    fail("MapLayer: a layer must be added to a TileMap, or below one");
}

}  // namespace

namespace detail {

Color LayerPart::inherited_tint() const {
    Color product = tint;
    for (const MapLayer* group = group_around(*node_); group != nullptr; group = group_around(*group)) {
        product = product * group->tint();
    }
    return product;
}

void LayerPart::redraw() const {
    stage_of(*node_).nodes.redraw(slot_of(*node_));
}

Vec2 LayerPart::shift_of_members(float blend) const {
    const Stage& stage = stage_of(*node_);
    if (stage.is_in_hud(slot_of(*node_)) || stage.painter.draws_apart()) return {};
    Vec2 outer{1, 1};
    const Node* top = node_;
    for (const MapLayer* group = group_around(*top); group != nullptr; group = group_around(*top)) {
        outer = outer * group->parallax();
        top = group;
    }
    const Transform map_to_world = stage.nodes.tree_transform(stage.nodes.parent_of(slot_of(*top)), blend);
    const std::optional<Transform> from_screen = (stage.view.world_to_screen(blend) * map_to_world).inverse();
    if (!from_screen) return {};
    const Vec2 scrolled = from_screen->apply(stage.view.size() / 2) - map_->parallax_origin;
    return map_to_world.apply_to_vector(scrolled * outer * (Vec2{1, 1} - parallax));
}

void LayerPart::draw(Canvas& canvas) {
    gfx::Renderer& renderer = canvas.renderer;
    const bool snaps = stage_of(*node_).view.snaps_to_pixels;
    const auto snapped = [snaps](Transform view) {
        if (snaps) view.origin = {std::floor(view.origin.x + 0.5f), std::floor(view.origin.y + 0.5f)};
        return view;
    };
    const Transform world_view = renderer.view();
    const bool scrolls = parallax != Vec2{1, 1};
    const Transform shift{.origin = scrolls ? shift_of_members(canvas.blend) : Vec2{}};
    if (scrolls) renderer.set_view(snapped(world_view * shift));

    const std::optional<Rect> seen = canvas.visible_rect();
    if (content != nullptr && seen) {
        const Transform shifted_view = renderer.view();
        const Color color = inherited_tint();
        const gfx::Material material{.blend = blend_mode, .filter = map_->filter, .may_flash = false};
        renderer.set_view(snapped(canvas.to_pixels()));
        content->paint(renderer, *seen, material, gfx::premultiplied(color.with_alpha(color.a * canvas.opacity)));
        renderer.set_view(shifted_view);
    }
    if (scrolls) {
        const Transform light_space = renderer.light_space();
        renderer.set_light_space(light_space * shift);
        canvas.draw_children();
        renderer.set_light_space(light_space);
    }
    renderer.set_view(world_view);
}

void LayerPart::hash_drawing(float blend, Hasher& hasher) const {
    if (parallax != Vec2{1, 1}) hasher.add(shift_of_members(blend));
}

void restyle_layers(const Node& top) {
    const Stage& stage = stage_of(top);
    stage.nodes.for_subtree(slot_of(top), [&](Slot slot) {
        const auto* layer = dynamic_cast<const MapLayer*>(&stage.node(slot));
        if (layer == nullptr) return;
        const LayerPart& part = MapAccess::layer(*layer);
        part.redraw();
        if (part.content != nullptr) part.content->on_restyled();
    });
}

}  // namespace detail

MapLayer::MapLayer(std::string name) {
    detail::Stage& stage = detail::stage_of(*this);
    const detail::Slot slot = detail::slot_of(*this);
    layer_ = &stage.attach<detail::LayerPart>(slot, *this, detail::MapAccess::data(map_around(*this)));
    stage.set_painter(slot, *layer_);
    set_name(std::move(name));
}

std::string MapLayer::class_name() const {
    return layer_->class_name;
}

Properties MapLayer::properties() const {
    return layer_->properties;
}

Color MapLayer::tint() const {
    return layer_->tint;
}

void MapLayer::set_tint(Color tint) {
    require_finite(tint, "MapLayer::set_tint: the tint");
    if (std::exchange(layer_->tint, tint) != tint) detail::restyle_layers(*this);
}

BlendMode MapLayer::blend_mode() const {
    return layer_->blend_mode;
}

void MapLayer::set_blend_mode(BlendMode mode) {
    if (std::exchange(layer_->blend_mode, mode) != mode) detail::restyle_layers(*this);
}

Vec2 MapLayer::parallax() const {
    return layer_->parallax;
}

void MapLayer::set_parallax(Vec2 factor) {
    require_finite(factor, "MapLayer::set_parallax: the factor");
    if (std::exchange(layer_->parallax, factor) == factor || is_removed()) return;
    // To shift its children, the layer must draw them itself.
    const auto grouping = factor == Vec2{1, 1} ? detail::Grouping::none : detail::Grouping::clip;
    detail::stage_of(*this).set_painter(detail::slot_of(*this), *layer_, grouping);
}

}  // namespace puck
