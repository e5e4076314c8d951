#pragma once

#include "formats/tiled/tileset.hpp"

#include <puck/tilemap/map_object.hpp>
#include <puck/tilemap/tile_map.hpp>

#include <span>
#include <unordered_map>

namespace puck::tilemap {

/// `from_tiled` takes the object's coordinates to Puck's. Tiles and text are placed by it, but stay upright.
MapObject convert_object(const formats::tiled::Object& object, const Transform& from_tiled);

/// The object as it lies in another space, which is taken not to be slanted or mirrored.
MapObject transformed(MapObject object, const Transform& transform);

/// The objects of one class.
std::vector<MapObject> only_class(std::vector<MapObject> objects, std::string_view class_name);

/// Finds a map's objects in constant time.
class ObjectIndex {
public:
    /// One of a layer's objects.
    struct Place {
        Ref<ObjectLayer> layer{};
        std::size_t index = 0;
    };

    void add(const MapObject& object, const Place& place);

    /// In the order of adding.
    std::span<const Place> with_id(int id) const;
    std::span<const Place> named(std::string_view name) const;

private:
    std::unordered_map<int, std::vector<Place>> by_id_;            // Deterministic: it is never walked.
    std::unordered_map<std::string, std::vector<Place>> by_name_;  // Deterministic: it is never walked.
};

}  // namespace puck::tilemap
