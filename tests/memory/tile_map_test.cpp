#include "memory/counting.hpp"
#include "support/game.hpp"

#include <puck/tilemap/navigation.hpp>
#include <puck/tilemap/tile_map.hpp>

namespace puck::testing {

TEST(MapMemory, ACellTakesLittleMoreThanFourBytes) {
    for (const bool infinite : {false, true}) {
        const TestGame game;
        const std::int64_t before = bytes_held();
        const Ref<TileMap> map = game.scene->add<TileMap>(TileGrid{.columns = 512, .rows = 512, .infinite = infinite});
        map->add<TileLayer>()->fill({0, 0}, {511, 511}, map->add_tile({}));
        EXPECT_LT(static_cast<double>(bytes_held() - before) / (512 * 512), 4.5);
    }
}

TEST(MapMemory, SteadyEditsFramesAndFlowFieldsAllocateNothing) {
    TestGame game;
    const Ref<TileMap> map = game.scene->add<TileMap>(TileGrid{.columns = 40, .rows = 40, .cell_size = {8, 8}});
    const Ref<TileLayer> layer = map->add<TileLayer>();
    const Texture picture{Image{8, 8, {255, 255, 255, 255}}};
    const MapTile grass = map->add_tile({.texture = picture});
    const MapTile wall = map->add_tile({.texture = picture, .class_name = "wall"});
    layer->fill({0, 0}, {39, 39}, grass);
    const FlowField flow{NavGrid{*map, {.costs = {{"wall"}}}}, {{0, 0}}};

    const auto play = [&] {
        float total = 0;
        for (const MapTile tile : {wall, grass}) {
            layer->set_tile({5, 35}, tile);
            total += flow.distance({39, 39});
            game.app.tick();
            game.app.render();
        }
        return total;
    };
    play();
    const std::int64_t before = allocations_made();
    const float total = play();
    EXPECT_EQ(allocations_made() - before, 0);
    EXPECT_EQ(total, 2 * 78);
}

}  // namespace puck::testing
