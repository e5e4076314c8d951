#pragma once

// A map that is drawn in letters, for tests of collision and movement.

#include "support/game.hpp"

#include <puck/tilemap/tile_map.hpp>

#include <map>
#include <string>
#include <vector>

namespace puck::testing {

namespace tile_kinds {
inline constexpr Category actors{0};
inline constexpr Category ground{1};
inline constexpr Category water{2};
inline constexpr Category bricks{3};
}  // namespace tile_kinds

inline MapObject polygon_object(std::vector<Vec2> points, std::string class_name = {}) {
    return {.class_name = std::move(class_name), .kind = MapObjectKind::polygon, .points = std::move(points)};
}

/// '#' is ground, '/' and '\' its slopes, 'L' a steep one that rises to the right, '-' a one-way platform, '~' water
/// and 'B' a brick.
struct TileYard : TestGame {
    explicit TileYard(const std::vector<std::string>& rows, float side = 16,
                      GridOrientation orientation = GridOrientation::orthogonal)
        : map{scene->add<TileMap>(TileGrid{.columns = static_cast<int>(rows[0].size()),
                                           .rows = static_cast<int>(rows.size()),
                                           .cell_size = {side, side},
                                           .orientation = orientation,
                                           .hex_side = side / 2})} {
        const auto shaped = [&](std::vector<Vec2> points) {
            return map->add_tile({.class_name = "ground", .shapes = {polygon_object(std::move(points))}});
        };
        tiles['#'] = map->add_tile({.class_name = "ground"});
        tiles['/'] = shaped({{0, 0}, {side, 0}, {side, side}});
        tiles['\\'] = {.id = tiles['/'].id, .flipped_x = true};
        tiles['L'] = shaped({{side * 0.6, 0}, {side, 0}, {side, side}});
        tiles['-'] = map->add_tile({.class_name = "plank"});
        tiles['~'] = map->add_tile({.class_name = "water"});
        tiles['B'] = map->add_tile({.class_name = "brick"});
        for (int y = 0; y < map->grid().rows; ++y) {
            for (int x = 0; x < map->grid().columns; ++x) {
                layer->set_tile({x, y}, tiles[rows[y][x]]);
            }
        }
        layer->set_collision({{.class_name = "ground", .category = tile_kinds::ground, .friction = 0},
                              {.class_name = "plank", .category = tile_kinds::ground, .one_way = true},
                              {.class_name = "water", .category = tile_kinds::water},
                              {.class_name = "brick", .category = tile_kinds::bricks}});
    }

    Ref<Sprite> actor(Vec2 position, Vec2 size = {10, 10}, const HitboxOptions& hitbox = {}) const {
        const Ref<Sprite> sprite = box(position, size);
        sprite->set_hitbox(hitbox);
        return sprite;
    }

    Ref<TileMap> map;
    Ref<TileLayer> layer = map->add<TileLayer>();
    std::map<char, MapTile> tiles;
};

}  // namespace puck::testing
