#include "core/format.hpp"
#include "core/require.hpp"
#include "drawing/parallax.hpp"
#include "tilemap/layer_part.hpp"
#include "tilemap/tile_painter.hpp"
#include "tree/stage.hpp"

#include <algorithm>
#include <cmath>
#include <map>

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

bool LayerPart::blends_children() const {
    return backdrop_blend_ && dynamic_cast<const ObjectLayer*>(node_) != nullptr;
}

bool LayerPart::set_backdrop_blend(std::optional<tilemap::BackdropBlend> blend) {
    if (std::exchange(backdrop_blend_, blend) == blend || node_->is_removed()) return false;
    stage_of(*node_).set_painter(slot_of(*node_), *this, blends_children() ? Grouping::clip : Grouping::none);
    return true;
}

void LayerPart::paint_content(const Canvas& canvas, std::vector<tilemap::TilePainter*>& sorted) const {
    const std::optional<Rect> seen = canvas.visible_rect();
    if (content == nullptr || !seen) return;
    gfx::Renderer& renderer = canvas.renderer;
    const Transform world_view = renderer.view();
    Transform own_view = canvas.to_pixels();
    if (canvas.view.snapping.is_on()) {
        own_view.origin = {std::floor(own_view.origin.x + 0.5f), std::floor(own_view.origin.y + 0.5f)};
    }
    const Color color = inherited_tint();
    const gfx::Material material{.blend = blend_mode, .filter = map_->filter, .may_flash = false};
    const Pixel faded_tint = gfx::premultiplied(color.with_alpha(color.a * canvas.opacity));
    const LayerFrame frame{&renderer, own_view, *seen, material, faded_tint, backdrop_blend_};
    const auto paint = [&] {
        renderer.set_view(own_view);
        content->paint(frame);
        renderer.set_view(world_view);
    };
    tilemap::TilePainter* tiles = node_->is_y_sorted() ? content->sort_tiles(frame, canvas.base_height()) : nullptr;
    if (tiles != nullptr) return sorted.push_back(tiles);
    if (backdrop_blend_) return tilemap::paint_blended(renderer, *backdrop_blend_, std::cref(paint));
    paint();
}

void LayerPart::draw(Canvas& canvas) {
    if (blends_children()) {
        const Transform world_view = canvas.renderer.view();
        return tilemap::paint_blended(canvas.renderer, *backdrop_blend_, [&] {
            canvas.renderer.set_view(world_view);
            canvas.draw_children();
        });
    }
    sorted_.clear();
    paint_content(canvas, sorted_);
    if (sorted_.empty()) return;
    canvas.take_joined_layers(
        [this](Part& other, const Canvas& its) { static_cast<LayerPart&>(other).paint_content(its, sorted_); });
    tilemap::paint_among_children(canvas, sorted_);
}

void put_in_order(Node& parent, const std::vector<Ref<Node>>& nodes) {
    const std::vector<Ref<Node>> children = parent.children();
    std::map<std::uint64_t, std::size_t> ranks;
    for (const Ref<Node>& node : nodes) {
        if (node) ranks.emplace(node->id(), ranks.size() + 1);
    }
    // Any other child, such as a hero, stays over all that it was over.
    std::multimap<std::size_t, Ref<Node>> wanted;
    std::size_t highest = 0;
    for (const Ref<Node>& node : children) {
        const auto found = ranks.find(node->id());
        const std::size_t rank = found != ranks.end() ? found->second : highest;
        highest = std::max(highest, rank);
        wanted.emplace(rank, node);
    }
    auto child = children.begin();
    for (const auto& [rank, node] : wanted) {
        child = std::find(child, children.end(), node);
        if (child == children.end()) node->set_parent(parent);
    }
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
    layer_->space = map_around(*this);
    stage.set_painter(slot, *layer_);
    set_name(std::move(name));
    std::vector<Ref<MapLayer>>& listed = layer_->map().layers;
    if (listed.size() == listed.capacity()) std::erase_if(listed, [](const Ref<MapLayer>& layer) { return !layer; });
    listed.emplace_back(*this);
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
    const bool had_other = layer_->set_backdrop_blend(std::nullopt);
    if (std::exchange(layer_->blend_mode, mode) != mode || had_other) detail::restyle_layers(*this);
}

Vec2 MapLayer::parallax() const {
    return layer_->parallax;
}

void MapLayer::set_parallax(Vec2 factor) {
    require_finite(factor, "MapLayer::set_parallax: the factor");
    if (std::exchange(layer_->parallax, factor) == factor || is_removed()) return;
    const detail::Parallax::Layer layer{factor, layer_->space, &layer_->map().parallax_origin};
    detail::stage_of(*this).system<detail::Parallax>().set(detail::slot_of(*this), layer);
}

}  // namespace puck
