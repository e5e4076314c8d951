#pragma once

#include "tilemap/tile_layer_part.hpp"

#include <map>

namespace puck::tilemap {

/// The tiles that a game has changed in a level since it set the level up. They outlast the level's map, and carry over
/// to another version of its file, but for the cells that this has changed too.
class LevelEdits {
public:
    /// Takes the level to have been set up, and then makes the edits of its earlier lives.
    void resume(TileMap& map);
    /// Before the map goes.
    void keep(const TileMap& map);
    bool empty() const { return kept_.empty(); }

private:
    /// A layer's id in the file, its name if it has no id, and how many before it have the same.
    using LayerKey = std::tuple<int, std::string, int>;
    /// By row and column.
    using Cells = std::map<std::pair<int, int>, CellEdit>;

    /// What an id stood for.
    struct Tile {
        /// If it is from a file.
        Catalog::MapTileset source{};
        bool was_added = false;
        /// If it was made in code after the setting up.
        std::optional<TileInfo> made{};
    };

    static std::map<LayerKey, detail::TileLayerPart*> layers_by_key(const TileMap& map);
    static Cells cells_of(const detail::TileLayerPart& layer);
    /// Zero for a tile that is lost.
    static int remake(const Tile& tile, int id, Catalog& tiles);
    void note_tile(const TileMap& map, Gid gid);

    std::map<LayerKey, Cells> kept_;
    std::map<int, Tile> tiles_;

    /// What setting up has changed; none unless there is a map that has been resumed.
    std::optional<std::map<LayerKey, Cells>> set_up_;
    int first_made_tile_ = 0;
};

}  // namespace puck::tilemap
