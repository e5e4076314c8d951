#include "counting.hpp"
#include "support/game.hpp"

#include <puck/scene/movement.hpp>
#include <puck/tilemap/tile_map.hpp>

namespace puck::testing {

TEST(CollisionMemory, TilesCostNothingForACellAndSteadyMoversAllocateNothing) {
    constexpr Category floors{1};
    constexpr int side = 4096;
    TestGame game;
    const std::int64_t empty = bytes_held();
    const auto map = game.scene->add<TileMap>(TileGrid{.columns = side, .rows = side, .cell_size = {16, 16}});
    const auto layer = map->add<TileLayer>();
    layer->fill({0, 2000}, {side - 1, 2003}, map->add_tile({}));
    const std::int64_t without_collision = bytes_held();
    layer->set_collision({{.category = floors}});

    const Vec2 start = map->cell_center({2000, 1999});
    game.box(start + Vec2{100, 0})->set_body({});
    const auto walker = game.box(start);
    walker->set_hitbox({.precise = true});
    int stays = 0;
    walker->on_contact_stay(floors, [&](Node&, const TileContact&) { ++stays; });
    const auto walk = [&](float pace) {
        for (int tick = 0; tick < 40; ++tick) {
            move_and_slide(*walker, {pace, -100}, Seconds{1.0 / 60}, {.solid = floors, .up = {0, 1}});
            game.ticks(1);
            game.scene->query().ignoring(*walker).ray(start, start - Vec2{40, 40});
        }
    };
    walk(60);
    walk(-60);
    const std::int64_t before = allocations_made();
    walk(60);
    EXPECT_EQ(allocations_made() - before, 0);
    EXPECT_GT(stays, 100);
    EXPECT_LT(bytes_held() - without_collision, 500'000);
    EXPECT_LT(bytes_held() - empty, std::int64_t{8} * side * side);
}

}  // namespace puck::testing
