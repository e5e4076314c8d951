#include <puck/tilemap/tile_map.hpp>

#include "assets/access.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "formats/limits.hpp"
#include "tilemap/map_file.hpp"
#include "tilemap/object_layer_part.hpp"
#include "tilemap/objects.hpp"
#include "tilemap/tile_layer_part.hpp"
#include "tree/stage.hpp"

#include <cmath>

namespace puck {
namespace {

template <class Layer>
Ref<Layer> layer_named(const TileMap& map, std::string_view name, const char* caller) {
    // The list spares a walk over every node in the map, unless the order of the tree must decide.
    std::vector<Ref<Layer>> found;
    for (const Ref<MapLayer>& layer : detail::MapAccess::data(map)->layers) {
        if (layer.as<Layer>() && layer->name() == name && map.contains(*layer)) found.push_back(layer.as<Layer>());
    }
    if (found.size() == 1) return found.front();

    std::string names;
    for (const Ref<Layer>& layer : detail::layers_of<Layer>(map)) {
        if (layer->name() == name) return layer;
        names += format_text("{}\"{}\"", names.empty() ? "" : ", ", layer->name());
    }
    fail("{}: the map has no such layer named \"{}\"; it has {}", caller, name, names.empty() ? "none" : names);
}

Transform layer_to_map(const MapLayer& layer, const TileMap& map) {
    const detail::NodeTable& nodes = detail::stage_of(map).nodes;
    Transform to_map;
    for (detail::Slot slot = detail::slot_of(layer); slot != detail::slot_of(map); slot = nodes.parent_of(slot)) {
        to_map = nodes.now.transform(slot) * to_map;
    }
    return to_map;
}

/// In the map's space.
template <class IsWanted>
std::vector<MapObject> objects_where(const TileMap& map, const IsWanted& is_wanted) {
    std::vector<MapObject> found;
    for (const Ref<ObjectLayer>& layer : detail::layers_of<ObjectLayer>(map)) {
        const Transform to_map = layer_to_map(*layer, map);
        for (const MapObject& object : detail::MapAccess::objects(*layer).objects()) {
            if (is_wanted(object)) found.push_back(tilemap::transformed(object, to_map));
        }
    }
    return found;
}

/// The first whose layer is still in the map, in the map's space.
std::optional<MapObject> first_object(const TileMap& map, std::span<const tilemap::ObjectIndex::Place> places) {
    for (const auto& [layer, index] : places) {
        if (!layer || !map.contains(*layer)) continue;
        return tilemap::transformed(detail::MapAccess::objects(*layer).objects()[index], layer_to_map(*layer, map));
    }
    return std::nullopt;
}

std::vector<std::string> files_of(const detail::MapData& map) {
    std::vector<std::string> files = map.other_files;
    files.push_back(map.origin.file);
    return files;
}

std::shared_ptr<formats::tiled::Tileset> shared_tileset(const std::string& path) {
    return std::make_shared<formats::tiled::Tileset>(formats::tiled::read_tileset(path));
}

void replace_tileset(detail::MapData& map, int first, const std::string& path) {
    map.tiles.replace_tileset(first, shared_tileset(path));
    map.wang_tables.clear();
    for (detail::TileLayerPart* layer : map.tile_layers) {
        layer->refresh_tiles();
    }
}

int whole_pixels(float points, const Texture& texture) {
    return static_cast<int>(std::lround(points * texture.scale()));
}

}  // namespace

TileMap::TileMap(const TileGrid& grid) : data_{std::make_shared<detail::MapData>(assets(), grid)} {
    data_->filter = scene().default_filter();
    data_->parallax_origin = data_->grid.top_left();
}

TileMap::TileMap(std::string_view name, std::string_view level) : TileMap{TileGrid{}} {
    const std::string path =
        tilemap::find_map_file(assets(), name, {".tmx", ".tmj", ".ldtk", ".ldtkl", ".json", ".xml"});
    tilemap::load_map_file(*this, {path, std::string{level}});
    data_->watch = detail::AssetsAccess::watcher(assets()).watch(files_of(*data_), [map = Ref<TileMap>{*this}] {
        if (map) map->reload();
        return map ? files_of(*map->data_) : std::vector<std::string>{};
    });
}

std::string TileMap::file() const {
    return data_->origin.file;
}

void TileMap::reload() {
    if (data_->origin.file.empty()) fail("TileMap::reload: the map was built in code, and has no file");
    if (!is_removed()) tilemap::load_map_file(*this, detail::MapOrigin{data_->origin});
}

std::string TileMap::class_name() const {
    return data_->class_name;
}

Properties TileMap::properties() const {
    return data_->properties;
}

std::optional<Color> TileMap::background() const {
    return data_->background;
}

Filter TileMap::filter() const {
    return data_->filter;
}

void TileMap::set_filter(Filter filter) {
    data_->filter = filter;
    detail::restyle_layers(*this);
}

TileGrid TileMap::grid() const {
    return data_->grid.layout();
}

Rect TileMap::area() const {
    return data_->area.value_or(data_->grid.bounds_of(data_->extent()));
}

bool TileMap::has_cell(GridCell cell) const {
    return data_->grid.limits().contains(cell);
}

GridCell TileMap::cell_at(Vec2 point) const {
    require_finite(point, "TileMap::cell_at: the point");
    return data_->grid.cell_at(point);
}

Vec2 TileMap::cell_center(GridCell cell) const {
    return data_->grid.center_of(cell);
}

Rect TileMap::cell_bounds(GridCell cell) const {
    return data_->grid.bounds_of(cell);
}

Ref<MapLayer> TileMap::layer(std::string_view name) const {
    return layer_named<MapLayer>(*this, name, "TileMap::layer");
}

Ref<TileLayer> TileMap::tile_layer(std::string_view name) const {
    return layer_named<TileLayer>(*this, name, "TileMap::tile_layer");
}

Ref<ObjectLayer> TileMap::object_layer(std::string_view name) const {
    return layer_named<ObjectLayer>(*this, name, "TileMap::object_layer");
}

std::vector<MapObject> TileMap::objects() const {
    return objects_where(*this, [](const MapObject&) { return true; });
}

std::vector<MapObject> TileMap::objects(std::string_view class_name) const {
    return objects_where(*this, [&](const MapObject& object) { return object.class_name == class_name; });
}

MapObject TileMap::object(std::string_view name) const {
    std::optional<MapObject> found = first_object(*this, data_->objects.named(name));
    if (!found) fail("TileMap::object: the map has no object named \"{}\"", name);
    return std::move(*found);
}

MapObject TileMap::object_by_id(int id) const {
    std::optional<MapObject> found = first_object(*this, data_->objects.with_id(id));
    if (!found) fail("TileMap::object_by_id: the map has no object with the id {}", id);
    return std::move(*found);
}

MapTile TileMap::add_tileset(const Texture& texture, const TilesetOptions& options) {
    if (!texture) fail("TileMap::add_tileset: there is no texture");
    for (const int length : {options.tile_width, options.tile_height, options.margin, options.spacing}) {
        require_within(length, 0, formats::limits::pixels, "TileMap::add_tileset: a size, margin or spacing");
    }
    const Vec2 cell = grid().cell_size;
    auto tileset = std::make_shared<formats::tiled::Tileset>();
    tileset->name = options.name;
    tileset->tile_width = options.tile_width > 0 ? options.tile_width : std::max(whole_pixels(cell.x, texture), 1);
    tileset->tile_height = options.tile_height > 0 ? options.tile_height : std::max(whole_pixels(cell.y, texture), 1);
    tileset->margin = options.margin;
    tileset->spacing = options.spacing;
    const int width = tilemap::pixel_bounds(texture).width;
    const int height = tilemap::pixel_bounds(texture).height;
    tileset->image = formats::tiled::TiledImage{.width = width, .height = height};
    tileset->fit_to_image(width, height);
    if (tileset->tile_count <= 0) {
        fail("TileMap::add_tileset: a picture of {}x{} pixels has no room for a tile of {}x{}", width, height,
             tileset->tile_width, tileset->tile_height);
    }
    return {data_->tiles.add_tileset(std::move(tileset), texture)};
}

MapTile TileMap::add_tileset(std::string_view name) {
    const std::string path = tilemap::find_map_file(assets(), name, {".tsx", ".tsj", ".json", ".xml"});
    const int first = data_->tiles.add_tileset(shared_tileset(path));
    const auto reload_tileset = [map = Ref<TileMap>{*this}, path, first] {
        if (map) replace_tileset(*map->data_, first, path);
        return std::vector{path};
    };
    data_->tileset_watches.push_back(detail::AssetsAccess::watcher(assets()).watch({path}, reload_tileset));
    return {first};
}

MapTile TileMap::add_tile(const TileInfo& info) {
    return {data_->tiles.add_tile(info)};
}

MapTile TileMap::tile(std::string_view tileset, int id) const {
    const MapTile found{data_->tiles.id_in_tileset(tileset, id)};
    if (!found) fail("TileMap::tile: the map has no tileset named \"{}\" with a tile {}", tileset, id);
    return found;
}

MapTile TileMap::tile_of_class(std::string_view class_name) const {
    if (class_name.empty()) fail("TileMap::tile_of_class: the name is empty");
    const MapTile found{data_->tiles.first_of_class(class_name)};
    if (!found) fail("TileMap::tile_of_class: the map has no tile of the class \"{}\"", class_name);
    return found;
}

TileInfo TileMap::tile_info(MapTile tile) const {
    return data_->tiles.resolve(tile.id, "TileMap::tile_info").info;
}

void TileMap::set_tile_info(MapTile tile, const TileInfo& info) {
    data_->tiles.set_info(tile.id, info);
    for (detail::TileLayerPart* layer : data_->tile_layers) {
        layer->refresh_tiles();
    }
}

}  // namespace puck
