#pragma once

#include "tilemap/map_data.hpp"
#include "tilemap/tile_layer_part.hpp"

#include <initializer_list>

namespace puck::tilemap {

/// The path of the asset that has this name, with one of the extensions or as it stands. Throws FileError.
std::string find_map_file(Assets& assets, std::string_view name, std::initializer_list<const char*> extensions);

TileGrid grid_of(const formats::tiled::Map& map);

/// Makes a map what a file says, keeping the nodes of the layers that it has already. All that can fail is
/// done first, so a FileError leaves the map as it was.
void build_map(TileMap& map, formats::tiled::Map file, const detail::MapOrigin& origin);
/// Reads the file, and then does that.
void load_map_file(TileMap& map, const detail::MapOrigin& origin);

/// Throws the FileError that build_map() would.
void try_pictures(Assets& assets, formats::tiled::Map file);

/// A layer of a file, with its pictures loaded.
struct LoadedLayer {
    const formats::tiled::Layer* source = nullptr;
    LayerCells cells{};
    Texture image{};
    std::vector<LoadedLayer> layers{};
};

/// Makes a map what its file says, which is in `fresh` and `layers`. What the game has done since the last load stays,
/// unless the file has changed the same thing. A FileError leaves the map as it was.
void build_layers(TileMap& map, detail::MapData fresh, std::vector<LoadedLayer>& layers);

}  // namespace puck::tilemap
