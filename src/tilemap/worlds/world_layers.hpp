#pragma once

// The order of a world's layers from one level to the next.

#include "tilemap/map_data.hpp"

namespace puck::tilemap {

/// The layers that a level's file gave it, in tree order.
class LevelLayers {
public:
    /// Between two layers. Small enough that a z of 1 lies over all of them, and of -1 under all.
    static constexpr float z_step = 1.0f / 4096;

    /// That of a name in an order.
    static float z_of(const std::vector<std::string>& order, std::vector<std::string>::const_iterator name) {
        return static_cast<float>(name - order.end()) * z_step;
    }

    LevelLayers() = default;
    explicit LevelLayers(const TileMap& map);

    /// Makes room for these layers among the names of a world's, which run from back to front. True if any was new.
    bool join(std::vector<std::string>& order) const;
    /// Gives them the z of their names in an order that they have joined, below zero and on top of the game's own. A
    /// layer is then drawn in every level before the next is in any.
    void stack(const std::vector<std::string>& order);

    /// Has those of this name sorted by y.
    void sort_by_y(std::string_view name) const;

private:
    struct Entry {
        Ref<MapLayer> layer;
        std::string name;
        /// The index of its group.
        std::optional<std::size_t> group;
        float given_z = 0;
    };

    std::vector<Entry> entries_;
};

}  // namespace puck::tilemap
