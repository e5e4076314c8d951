#pragma once

#include "drawing/canvas.hpp"
#include "gfx/primitives.hpp"
#include "tilemap/map_data.hpp"
#include "tree/part.hpp"

namespace puck::tilemap {
class TilePainter;
}

namespace puck::detail {

/// One frame of one layer.
struct LayerFrame {
    gfx::Renderer* renderer = nullptr;
    /// The renderer's view while the layer is painted, which maps the layer's own space. Neighbours then share their
    /// corners exactly, so that no crack opens between them.
    Transform view{};
    /// The box around what the viewport shows.
    Rect seen{};
    gfx::Material material{};
    Pixel tint{};
    /// For sorted tiles, which are blended run by run.
    std::optional<tilemap::BackdropBlend> backdrop_blend{};
};

/// What a kind of layer adds to a MapLayer.
class LayerContent : public Part {
public:
    virtual void paint(const LayerFrame& /*frame*/) {}
    /// In place of paint(), for a y-sorted layer: what paints its tiles from the highest down; null if it has none.
    virtual tilemap::TilePainter* sort_tiles(const LayerFrame& /*frame*/, float /*base_height*/) { return nullptr; }
    /// The tint, blend mode or filter has changed.
    virtual void on_restyled() {}
};

/// The private side of every MapLayer, and its painter.
class LayerPart final : public Part {
public:
    LayerPart(MapLayer& node, std::shared_ptr<detail::MapData> map) : node_{&node}, map_{std::move(map)} {}

    MapLayer& node() const { return *node_; }
    detail::MapData& map() const { return *map_; }
    const std::shared_ptr<detail::MapData>& shared_map() const { return map_; }
    /// Its tint times those of the groups that it is in.
    Color inherited_tint() const;
    void redraw() const;
    /// From the file, until the game sets a blend mode. Returns whether it has changed.
    bool set_backdrop_blend(std::optional<tilemap::BackdropBlend> blend);

    void draw(Canvas& canvas) override;
    Rect bounds() const override { return content != nullptr ? content->bounds() : Rect{}; }

    LayerContent* content = nullptr;
    /// The layer's id in the map's file; -1 for one that was added in code.
    int file_id = -1;
    std::string class_name;
    Properties properties;
    Color tint = colors::white;
    BlendMode blend_mode = BlendMode::alpha;
    Vec2 parallax{1, 1};
    /// The map, along whose axes the parallax acts.
    Ref<const Node> space;

private:
    /// An object layer has no pictures but its children, so it draws them as a group to blend them.
    bool blends_children() const;
    /// Paints the content at once, or else adds it to `sorted`.
    void paint_content(const Canvas& canvas, std::vector<tilemap::TilePainter*>& sorted) const;

    MapLayer* node_;
    std::shared_ptr<detail::MapData> map_;
    std::optional<tilemap::BackdropBlend> backdrop_blend_;
    /// Scratch memory of draw().
    std::vector<tilemap::TilePainter*> sorted_;
};

/// A game may have put a whole other map between two layers.
inline bool is_layer_of(const TileMap& map, const MapLayer& layer) {
    return MapAccess::layer(layer).shared_map() == MapAccess::data(map);
}

/// The map's own layers of one kind, in tree order.
template <class Layer>
std::vector<Ref<Layer>> layers_of(const TileMap& map) {
    std::vector<Ref<Layer>> layers = map.find_all<Layer>();
    std::erase_if(layers, [&](const Ref<Layer>& layer) { return !is_layer_of(map, *layer); });
    return layers;
}

/// Gives an image layer the place that its file states, if any.
void place_image(ImageLayer& layer, const std::optional<formats::tiled::ImagePlace>& place);

/// Has those of `nodes` that are children of `parent` lie in this order. Any other child stays over all that it was
/// over.
void put_in_order(Node& parent, const std::vector<Ref<Node>>& nodes);

/// Tells the layers in a subtree of a new tint, blend mode or filter.
void restyle_layers(const Node& top);

}  // namespace puck::detail
