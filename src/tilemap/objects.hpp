#pragma once

#include "formats/tiled/tileset.hpp"

#include <puck/tilemap/map_object.hpp>

namespace puck::tilemap {

/// `from_tiled` takes the object's coordinates to Puck's. Tiles and text are placed by it, but stay upright.
MapObject convert_object(const formats::tiled::Object& object, const Transform& from_tiled);

/// The object as it lies in another space, which is taken not to be slanted or mirrored.
MapObject transformed(MapObject object, const Transform& transform);

/// The objects of one class.
std::vector<MapObject> only_class(std::vector<MapObject> objects, std::string_view class_name);

}  // namespace puck::tilemap
