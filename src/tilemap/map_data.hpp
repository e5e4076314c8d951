#pragma once

#include "assets/watcher.hpp"
#include "tilemap/catalog.hpp"
#include "tilemap/file_layer.hpp"
#include "tilemap/grid.hpp"
#include "tilemap/objects.hpp"

#include <puck/tilemap/tile_world.hpp>

#include <memory>
#include <set>

namespace puck::tilemap {
class WangTable;
}

namespace puck::detail {

struct WorldMaps;
class WorldPart;

/// Where a map is read from.
struct MapOrigin {
    /// Empty for a map that was built in code.
    std::string file{};
    /// Of an LDtk project; the first if it is empty.
    std::string level{};
    /// Where the top left corner of a level is in its world. With none, the bottom left one is the origin.
    std::optional<Vec2> top_left{};
};

/// What a TileMap shares with its layers and its NavGrids, any of which may outlive it.
struct MapData {
    MapData(Assets& assets, const TileGrid& layout) : grid{layout}, tiles{assets, layout.cell_size} {}

    /// The cells of a finite map, or the blocks of an infinite one that have had tiles.
    tilemap::CellRange extent() const;

    tilemap::Grid grid;
    tilemap::Catalog tiles;
    formats::tiled::RenderOrder render_order{};
    /// Where the middle of the view is when no parallax layer is shifted.
    Vec2 parallax_origin;
    Filter filter = Filter::linear;

    /// Of an LDtk level, which may end within its last cells.
    std::optional<Rect> area;

    MapOrigin origin;
    /// Its tilesets and templates, for watching.
    std::vector<std::string> other_files;
    assets::Watch watch;
    /// Of those that were added in code.
    std::vector<assets::Watch> tileset_watches;
    std::string class_name;
    Properties properties;
    std::optional<Color> background;

    /// Those that have not been removed, in the file's order and then in order of creation.
    std::vector<TileLayerPart*> tile_layers;
    tilemap::ObjectIndex objects;
    /// The terrain sets that have been used, by their tileset's first id and their place in it.
    std::map<std::pair<std::uint32_t, std::size_t>, std::shared_ptr<const tilemap::WangTable>> wang_tables;

    /// Every layer, in order of creation. Some may have been removed.
    std::vector<Ref<MapLayer>> layers;
    /// From back to front, each group before its layers.
    std::vector<tilemap::FileLayer> file_layers;
    /// The objects whose nodes the game has removed, as of the last reload.
    std::set<std::string> removed_objects;
    /// From TileMap::set_collision, for the layers that a reload adds.
    std::vector<TileRule> collision;

    /// Rises with each change to a cell, a tile or the list of layers.
    std::uint64_t revision = 0;
    /// Of a level of a TileWorld.
    std::weak_ptr<const WorldMaps> world;
};

/// What a TileWorld shares with its levels and its NavGrids. All the levels have one space.
struct WorldMaps {
    /// Rises with each change to a level, and as levels come and go.
    std::uint64_t revision() const {
        std::uint64_t sum = past_revisions;
        for (const std::shared_ptr<const MapData>& map : loaded) {
            sum += map->revision;
        }
        return sum;
    }

    /// That of the first level, which the world's cells go on from.
    tilemap::Grid grid;
    std::vector<std::shared_ptr<const MapData>> loaded;
    std::uint64_t past_revisions = 0;
    Ref<TileWorld> node;
};

struct MapAccess {
    static const std::shared_ptr<MapData>& data(const TileMap& map) { return map.data_; }
    static WorldPart& world(const TileWorld& node) { return *node.world_; }
    static LayerPart& layer(const MapLayer& node) { return *node.layer_; }
    static TileLayerPart& tiles(const TileLayer& node) { return *node.tiles_; }
    static ObjectLayerPart& objects(const ObjectLayer& node) { return *node.objects_; }
};

}  // namespace puck::detail
