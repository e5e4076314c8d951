#include "tilemap/map_file.hpp"

#include "core/format.hpp"
#include "tilemap/object_layer_part.hpp"

#include <map>
#include <tuple>

namespace puck::tilemap {
namespace {

namespace tiled = formats::tiled;
using detail::MapAccess;

std::optional<BackdropBlend> backdrop_blend_of(const tiled::Layer& layer) {
    return layer.kind != tiled::LayerKind::group ? find_backdrop_blend(layer.blend_mode) : std::nullopt;
}

BlendMode blend_mode_of(const tiled::Layer& layer, const std::string& file) {
    if (layer.blend_mode == "add") return BlendMode::add;
    if (layer.blend_mode == "multiply") return BlendMode::multiply;
    if (layer.blend_mode == "screen") return BlendMode::screen;
    if (layer.blend_mode != "normal" && !backdrop_blend_of(layer)) {
        warn("{}: the layer \"{}\" is drawn as a normal one, since Puck has no blend mode \"{}\" for its kind", file,
             layer.name, layer.blend_mode);
    }
    return BlendMode::alpha;
}

FileLayer settings_of(const LoadedLayer& loaded, const detail::MapData& map) {
    const tiled::Layer& source = *loaded.source;
    FileLayer layer{.kind = source.kind,
                    .id = source.id,
                    .name = source.name,
                    .position = {source.offset.x, -source.offset.y},
                    .opacity = source.opacity,
                    .hidden = !source.visible,
                    .tint = source.tint,
                    .parallax = source.parallax,
                    .blend_mode = blend_mode_of(source, map.origin.file),
                    .backdrop_blend = backdrop_blend_of(source),
                    .y_sorted = source.kind == tiled::LayerKind::objects && !source.draws_in_order,
                    .image = loaded.image,
                    .repeats_x = source.repeats_x,
                    .repeats_y = source.repeats_y};
    if (source.scales_with_parallax) {
        // As LDtk does it: by the horizontal factor, and so that the layer's corner is where perspective would put it.
        layer.scale = std::max(source.parallax.x, 0.01f);
        const Vec2 corner = map.parallax_origin + (map.grid.top_left() - map.parallax_origin) * source.parallax;
        layer.position = corner + (layer.position - map.grid.top_left()) * layer.scale;
    }
    return layer;
}

/// `before` is null for a new node.
void apply_settings(const FileLayer& now, const FileLayer* before) {
    const auto differs = [&](auto field) { return before == nullptr || before->*field != now.*field; };
    MapLayer& node = *now.node;
    if (differs(&FileLayer::name)) node.set_name(now.name);
    if (differs(&FileLayer::position) || differs(&FileLayer::parent)) node.teleport(now.position);
    if (differs(&FileLayer::scale)) node.set_scale(now.scale);
    if (differs(&FileLayer::opacity)) node.set_alpha(now.opacity);
    if (differs(&FileLayer::hidden)) node.set_hidden(now.hidden);
    if (differs(&FileLayer::tint)) node.set_tint(now.tint);
    if (differs(&FileLayer::parallax)) node.set_parallax(now.parallax);
    if (differs(&FileLayer::blend_mode) || differs(&FileLayer::backdrop_blend)) {
        node.set_blend_mode(now.blend_mode);
        MapAccess::layer(node).set_backdrop_blend(now.backdrop_blend);
    }
    if (differs(&FileLayer::y_sorted)) node.set_y_sorted(now.y_sorted);
    if (const Ref<ImageLayer> picture = now.node.as<ImageLayer>()) {
        if (before == nullptr || picture->texture() == before->image) picture->set_texture(now.image);
        if (differs(&FileLayer::repeats_x)) picture->set_repeats_x(now.repeats_x);
        if (differs(&FileLayer::repeats_y)) picture->set_repeats_y(now.repeats_y);
    }
}

/// How far a reload moves what has stayed on its tile.
struct Drift {
    /// The origin is at the bottom, so this is also for rows that are added there.
    Vec2 in_map;
    Vec2 from_top_left;
};

/// How the contents of a map have moved in its file. An editor that adds or drops columns on the left, or rows at the
/// top, moves all tiles and objects, and the file does not tell of it. So this goes by what most objects have done.
class Resizing {
public:
    Resizing(const detail::MapData& before, const Grid& grid, const std::vector<LoadedLayer>& layers)
        : grid_{&grid}, old_origin_{before.grid.from_tiled().origin},
          growth_{grid.layout().columns - before.grid.layout().columns,
                  grid.layout().rows - before.grid.layout().rows} {
        if (growth_ == GridCell{} || grid.layout().infinite) return;
        for (const FileLayer& layer : before.file_layers) {
            const Ref<ObjectLayer> objects = layer.node.as<ObjectLayer>();
            if (!objects) continue;
            for (const MapObject& object : MapAccess::objects(*objects).objects()) {
                old_places_.emplace(key_of_object(object.id, object.iid), object.position);
            }
        }
        count_votes(layers);
    }

    Drift drift() const { return {drift_of(shift_), grid_->center_of(shift_) - grid_->center_of({})}; }

private:
    Vec2 drift_of(GridCell shift) const {
        return grid_->from_tiled().origin - old_origin_ + (grid_->center_of(shift) - grid_->center_of({}));
    }

    void count_votes(const std::vector<LoadedLayer>& layers) {
        const CellRange possible = union_of({{}, {}}, {growth_, growth_});
        for (const LoadedLayer& layer : layers) {
            count_votes(layer.layers);
            for (const tiled::Object& source : layer.source->objects) {
                const MapObject object = convert_object(source, grid_->from_tiled());
                const auto old = old_places_.find(key_of_object(object.id, object.iid));
                if (old == old_places_.end()) continue;
                const Vec2 way = object.position - old->second;
                const GridCell shift = grid_->cell_at(grid_->center_of({}) + way - drift_of({}));
                if (!possible.contains(shift) || !is_same_place(way, drift_of(shift))) continue;
                // No shift wins a tie.
                const int count = ++votes_[{shift.x, shift.y}];
                if (count + (shift == GridCell{} ? 1 : 0) > votes_[{shift_.x, shift_.y}]) shift_ = shift;
            }
        }
    }

    const Grid* grid_;
    Vec2 old_origin_;
    GridCell growth_;
    std::map<std::string, Vec2> old_places_;
    std::map<std::pair<int, int>, int> votes_;
    GridCell shift_;
};

struct LayerEdits {
    detail::TileLayerPart* layer;
    std::vector<CellEdit> edits;
};

/// The game's edits, in the ids of `tiles`, which are resolved. Those that put down a tile that is lost are left out.
std::vector<LayerEdits> edits_to_keep(const detail::MapData& map, Catalog& tiles) {
    const auto successor = [&](Gid gid) {
        return renumbered(gid, tiles.successor(map.tiles, static_cast<int>(gid.tile())));
    };
    std::vector<LayerEdits> kept;
    for (detail::TileLayerPart* layer : map.tile_layers) {
        kept.push_back({layer, {}});
        for (const CellEdit& edit : layer->edits()) {
            const Gid now = successor(edit.now);
            if (now.bits == 0 && edit.now.bits != 0) continue;
            if (now.bits != 0) tiles.resolve(static_cast<int>(now.tile()), "TileMap::reload");
            kept.back().edits.push_back({edit.cell, successor(edit.in_file), now});
        }
    }
    return kept;
}

void redo_edits(const LayerEdits& kept, Vec2 drift) {
    const Grid& grid = kept.layer->grid();
    for (const CellEdit& edit : kept.edits) {
        const GridCell cell = drift == Vec2{} ? edit.cell : grid.cell_at(grid.center_of(edit.cell) + drift);
        const bool is_as_before = kept.layer->cells().at(cell) == edit.in_file;
        if (is_as_before && grid.limits().contains(cell)) kept.layer->set(cell, edit.now);
    }
}

/// Gives a map's nodes the layers of a file.
class LayerBuilder {
public:
    LayerBuilder(TileMap& map, const std::vector<FileLayer>& old_layers, Vec2 drift)
        : map_{&map}, data_{MapAccess::data(map)}, drift_{drift} {
        for (const FileLayer& layer : old_layers) {
            unmatched_.emplace(key_of(layer), &layer);
            if (const Ref<ObjectLayer> objects = layer.node.as<ObjectLayer>()) {
                MapAccess::objects(*objects).give_up_objects(former_objects_, data_->removed_objects);
            }
        }
    }

    /// Returns the nodes of what is no longer in the file.
    std::vector<Ref<Node>> build(std::vector<LoadedLayer>& layers) {
        build_under(*map_, layers);
        std::vector<Ref<Node>> lost;
        lost.reserve(former_objects_.size() + unmatched_.size());
        for (const auto& [key, object] : former_objects_) {
            lost.push_back(object.node);
        }
        for (const auto& [key, layer] : unmatched_) {
            lost.emplace_back(layer->node);
        }
        // The file's layers come first in the list, in their order.
        for (detail::TileLayerPart* layer : data_->tile_layers) {
            if (layer->layer().file_id < 0) tile_layers_.push_back(layer);
        }
        data_->tile_layers = std::move(tile_layers_);
        return lost;
    }

private:
    using Key = std::tuple<tiled::LayerKind, int, std::string>;

    /// Old files have no ids.
    static Key key_of(const FileLayer& layer) { return {layer.kind, layer.id, layer.id == 0 ? layer.name : ""}; }

    const FileLayer* match(const FileLayer& layer) {
        const Key key = key_of(layer);
        const auto found = unmatched_.lower_bound(key);
        return found != unmatched_.end() && found->first == key ? unmatched_.extract(found).mapped() : nullptr;
    }

    Ref<MapLayer> add_layer(Node& parent, tiled::LayerKind kind) const {
        // It is made below the map, since the game may have moved its group elsewhere.
        Node& first_parent = map_->contains(parent) ? parent : *map_;
        if (kind == tiled::LayerKind::objects) return first_parent.add<ObjectLayer>();
        if (kind == tiled::LayerKind::image) return first_parent.add<ImageLayer>();
        if (kind == tiled::LayerKind::group) return first_parent.add<MapLayer>();
        const Ref<TileLayer> layer = first_parent.add<TileLayer>();
        if (!data_->collision.empty()) layer->set_collision(data_->collision);
        return layer;
    }

    void fill_layer(const Ref<MapLayer>& node, LoadedLayer& loaded) {
        const tiled::Layer& source = *loaded.source;
        detail::LayerPart& part = MapAccess::layer(*node);
        part.file_id = source.id;
        part.class_name = source.class_name;
        part.properties = source.properties;
        if (const Ref<TileLayer> tiles = node.as<TileLayer>()) {
            tile_layers_.push_back(&MapAccess::tiles(*tiles));
            tile_layers_.back()->replace_cells(std::move(loaded.cells));
        } else if (const Ref<ImageLayer> picture = node.as<ImageLayer>()) {
            detail::place_image(*picture, source.image_place);
        } else if (const Ref<ObjectLayer> objects = node.as<ObjectLayer>()) {
            detail::ObjectLayerPart& content = MapAccess::objects(*objects);
            content.set_objects(source.objects, former_objects_, drift_);
            for (std::size_t index = 0; index < content.objects().size(); ++index) {
                data_->objects.add(content.objects()[index], {objects, index});
            }
        }
    }

    /// `parent` is gone if the game has removed it.
    void build_under(const Ref<Node>& parent, std::vector<LoadedLayer>& layers) {
        std::vector<Ref<Node>> in_order;
        bool is_rearranged = false;
        for (LoadedLayer& loaded : layers) {
            FileLayer now = settings_of(loaded, *data_);
            now.parent = parent;
            if (!in_order.empty()) now.previous = in_order.back();
            const FileLayer* before = match(now);
            if (before != nullptr) now.node = before->node;
            if (before == nullptr && parent) now.node = add_layer(*parent, now.kind);
            const bool is_moved = before == nullptr || before->parent != parent;
            is_rearranged = is_rearranged || is_moved || before->previous != now.previous;
            in_order.emplace_back(now.node);

            if (now.node) {
                const bool may_move = parent && now.node->parent() != parent && !now.node->contains(*parent);
                if (is_moved && may_move) now.node->set_parent(*parent);
                apply_settings(now, before);
                fill_layer(now.node, loaded);
            }
            data_->file_layers.push_back(std::move(now));
            build_under(Ref<Node>{in_order.back()}, loaded.layers);
        }
        if (parent && is_rearranged) detail::put_in_order(*parent, in_order);
    }

    TileMap* map_;
    std::shared_ptr<detail::MapData> data_;
    Vec2 drift_;
    std::multimap<Key, const FileLayer*> unmatched_;
    std::vector<detail::TileLayerPart*> tile_layers_;
    /// Of all the layers, as the file may have moved an object to another.
    detail::ObjectLayerPart::Formers former_objects_;
};

}  // namespace

void build_layers(TileMap& map, detail::MapData fresh, std::vector<LoadedLayer>& layers) {
    detail::MapData& data = *MapAccess::data(map);
    fresh.tiles.take_over(data.tiles);
    const std::vector<LayerEdits> edits = edits_to_keep(data, fresh.tiles);
    const Drift drift = Resizing{data, fresh.grid, layers}.drift();

    fresh.filter = data.filter;
    fresh.watch = data.watch;
    fresh.tileset_watches = std::move(data.tileset_watches);
    fresh.world = data.world;
    fresh.revision = data.revision + 1;
    fresh.tile_layers = std::move(data.tile_layers);
    fresh.layers = std::move(data.layers);
    fresh.removed_objects = std::move(data.removed_objects);
    fresh.collision = std::move(data.collision);
    const std::vector<FileLayer> old_layers = std::move(data.file_layers);
    data = std::move(fresh);
    // Every layer lets go of the old tiles.
    for (detail::TileLayerPart* layer : data.tile_layers) {
        layer->replace_cells({data.grid.make_store()});
    }
    const std::vector<Ref<Node>> lost = LayerBuilder{map, old_layers, drift.in_map}.build(layers);
    for (const LayerEdits& kept : edits) {
        redo_edits(kept, drift.from_top_left);
    }
    detail::restyle_layers(map);
    // Last, because a removal runs the game's code.
    for (const Ref<Node>& node : lost) {
        if (node) node->remove();
    }
}

}  // namespace puck::tilemap
