#include "counting.hpp"
#include "support/game.hpp"

#include <puck/crowds/agent.hpp>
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

TEST(CollisionMemory, QueriesIntoAListAndAgentsAllocateNothing) {
    TestGame game;
    const auto map = game.scene->add<TileMap>(TileGrid{.columns = 8, .rows = 8, .cell_size = {16, 16}});
    const auto layer = map->add<TileLayer>();
    layer->fill({0, 7}, {7, 7}, map->add_tile({}));
    layer->set_collision({{.category = Category{1}}});
    std::vector<Ref<Sprite>> boxes;
    for (int index = 0; index < 40; ++index) {
        boxes.push_back(game.box({}));
        boxes.back()->set_hitbox();
        set_agent(*boxes.back(), {.steering = steer::seek({60, 0}), .radius = 4});
    }

    const Query query = game.scene->query();
    std::vector<Ref<Node>> found;
    std::vector<GridCell> cells;
    std::vector<QueryHit> hits;
    std::size_t answers = 0;
    const auto play = [&] {
        for (int index = 0; index < 40; ++index) {
            boxes[index]->teleport({20 + index % 8 * 9, 22 + index / 8 * 9});
        }
        for (int tick = 0; tick < 10; ++tick) {
            game.ticks(1);
            for (const Ref<Sprite>& box : boxes) {
                query.touching(*box, found);
                answers += found.size();
            }
            query.at(boxes[0]->position(), found);
            query.in(Rect{{}, {50, 50}}, found);
            query.in(Shape::circle(30), {.origin = {50, 30}}, found);
            query.all(found);
            query.cells_in(*layer, Shape::circle(20), {}, cells);
            query.ray_all({50, 200}, {50, 0}, hits);
        }
    };
    play();
    play();
    const std::int64_t before = allocations_made();
    play();
    EXPECT_EQ(allocations_made() - before, 0);
    EXPECT_GT(answers, 1000u);
    EXPECT_EQ(found, query.all());
    EXPECT_EQ(cells.size(), 2u);
    EXPECT_GT(hits.size(), 3u);
}

}  // namespace puck::testing
