#pragma once

#include "tilemap/map_data.hpp"

#include <initializer_list>

namespace puck::tilemap {

/// The path of the asset that has this name, with one of the extensions or as it stands. Throws FileError.
std::string find_map_file(Assets& assets, std::string_view name, std::initializer_list<const char*> extensions);

/// Makes a map what the file at `path` says, keeping the nodes of the layers that it has already. All that can fail is
/// done first, so a FileError leaves the map as it was.
void load_map_file(TileMap& map, const std::string& path);

}  // namespace puck::tilemap
