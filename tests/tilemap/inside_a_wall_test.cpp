// What comes of a mover or a body that is inside something solid.

#include "sliding.hpp"
#include "support/counting_rock.hpp"
#include "walker.hpp"

#include <puck/actions/motion.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace puck::testing {
namespace {

using namespace literals;

TEST(InsideAWall, AMoverABallAndABodyComeOutFromAnyDepthAndStayOnTheMap) {
    constexpr int depth = 600;
    std::vector<std::string> rows(depth + 2, std::string(std::size_t{2} * depth, '#'));
    rows[0] = rows[1] = std::string(std::size_t{2} * depth, '.');
    TileYard yard{rows};
    // The bottom of the map is much nearer.
    const auto walker = yard.scene->add<Walker>(Vec2{16 * depth, 16 * 100});
    const auto ball = yard.actor({16 * depth + 100, 16 * 100});
    const auto crate = yard.box({16 * depth - 100, 16 * 100});
    crate->set_body();
    const BounceResult result = move_and_bounce(*ball, {}, slide_tick, {.solid = tile_kinds::ground});
    yard.ticks(60);
    EXPECT_TRUE(is_near(walker->position(), {16 * depth, 16 * depth}, 0.1f));
    EXPECT_FALSE(walker->was_crushed || result.crushed);
    EXPECT_NEAR(ball->position().y, 16 * depth + 5, 16);
    EXPECT_TRUE(yard.scene->query(tile_kinds::ground).in(ball->bounds().expanded(-0.1f)).empty());
    EXPECT_NEAR(crate->position().y, 16 * depth + 5, 1);
}

TEST(InsideAWall, AHugeMoverReadsFewOfTheTilesOnItsWayOut) {
    CountingRock rock;
    TestGame game;
    rock.add_to(*game.scene);
    const auto walker = game.scene->add<Walker>(Vec2{2403, 850}, Vec2{3000, 3000});
    game.ticks(1);
    EXPECT_TRUE(is_near(walker->position(), {2403, 4800}, 0.1f));
    EXPECT_LT(rock.tiles_read, 500'000) << "it covers 35,000";
}

TEST(InsideAWall, AMoverAndABodyFindARoomThatLiesAtAnyAngle) {
    for (const Vec2 start : {Vec2{3, 3}, Vec2{150, 150}, Vec2{100, 20}, Vec2{470, 10}}) {
        TileYard yard{std::vector(30, std::string(30, '#'))};
        yard.layer->fill({10, 10}, {19, 19}, MapTile{});
        const auto walker = yard.scene->add<Walker>(start);
        const auto crate = yard.box(start);
        crate->set_body();
        yard.ticks(2);
        const Rect room{{160, 160}, {320, 320}};
        EXPECT_TRUE(room.expanded(0.1f).contains(walker->position())) << start.x;
        EXPECT_TRUE(room.contains(crate->position())) << start.x;
    }
}

TEST(InsideAWall, AMoverComesOutOfWhatAnEditASwitchOrAJumpBrings) {
    enum class By { edit, layer, collider, jump, mask };
    for (const By by : {By::edit, By::layer, By::collider, By::jump, By::mask}) {
        for (const bool is_paused : {false, true}) {
            TileYard yard{{"#########", "         ", "         ", "         ", "#########"}};
            const auto gate = yard.map->add<TileLayer>();
            gate->set_collision({{.category = tile_kinds::ground}});
            gate->fill({3, 1}, {5, 3}, yard.tiles['#']);
            gate->set_collider_enabled(false);
            const auto slab = yard.actor({72, 40}, {100, 48}, solid_box());
            slab->set_collider_enabled(false);
            if (by == By::mask) yard.layer->fill({3, 1}, {5, 3}, yard.tiles['B']);
            const auto walker = yard.scene->add<Walker>(Vec2{72, 16}, Vec2{16, 24});
            yard.ticks(5);
            walker->set_paused(is_paused);
            if (by == By::edit) yard.layer->fill({3, 1}, {5, 3}, yard.tiles['#']);
            if (by == By::layer) gate->set_collider_enabled(true);
            if (by == By::collider) slab->set_collider_enabled(true);
            if (by == By::jump) yard.map->teleport({0, 20});
            if (by == By::mask) walker->options.solid = tile_kinds::ground | tile_kinds::bricks;
            yard.ticks(5);
            walker->set_paused(false);
            yard.ticks(2);
            SCOPED_TRACE(static_cast<int>(by));
            EXPECT_TRUE(yard.scene->query(walker->options.solid).in(walker->bounds().expanded(-0.1f)).empty());
            EXPECT_FALSE(walker->was_crushed);
        }
    }
}

TEST(InsideAWall, AnEditElsewhereDoesNotFreeAMoverThatIsCrushed) {
    TileYard yard{{"  ###", "     ", "#####"}};
    const auto walker = yard.scene->add<Walker>(Vec2{56, 16});
    yard.ticks(5);
    walker->set_scale({1, 2});
    yard.ticks(2);
    yard.layer->set_tile({0, 0}, yard.tiles['#']);
    yard.ticks(2);
    EXPECT_TRUE(walker->last.crushed);
    EXPECT_NEAR(walker->position().x, 56, 0.1);
}

TEST(InsideAWall, AMoverComesOutOfAHeapOfSolidNodes) {
    const TileYard yard{{"."}};
    for (int row = -4; row <= 4; ++row) {
        for (int column = -4; column <= 4; ++column) {
            yard.actor(Vec2{column, row} * 32, {32, 32}, solid_box());
        }
    }
    const auto hero = yard.actor({-20, 0});
    EXPECT_FALSE(move_and_slide(*hero, {}, slide_tick, from_above).crushed);
    EXPECT_NEAR(hero->position().x, -149, 0.1);
}

TEST(InsideAWall, WhatAppearsOnAMoverDoesNotPutItThroughItsFloor) {
    for (const int way : {0, 1, 2}) {
        std::vector<std::string> rows(12, std::string(12, '.'));
        if (way == 0) rows[8] = std::string(12, '#');
        TileYard yard{rows};
        if (way == 1) yard.actor({96, 56}, {2000, 16}, solid_box());
        if (way == 2)
            yard.actor({}, {}, {.shape = Shape::loop(Rect{{0, 64}, {400, 400}}), .category = tile_kinds::ground});
        const auto walker = yard.scene->add<Walker>(Vec2{96, 64});
        yard.ticks(5);
        if (way == 0) yard.layer->fill({3, 3}, {8, 7}, yard.tiles['#']);
        if (way != 0) yard.actor({96, 112}, {96, 96}, solid_box());
        yard.ticks(30);
        EXPECT_NEAR(walker->position().y, 64, 0.1) << way;
        EXPECT_NEAR(std::abs(walker->position().x - 96), 53, 0.1) << way;
    }
}

TEST(InsideAWall, WhatNewTilesCoverStaysOnItsSideOfAThinFloor) {
    enum class Floor { tiles, planks, repainted, other_layer, body };
    for (const Floor floor : {Floor::tiles, Floor::planks, Floor::repainted, Floor::other_layer, Floor::body}) {
        TileYard yard{std::vector(30, std::string(60, '.'))};
        const auto other = yard.map->add<TileLayer>();
        other->set_collision(yard.layer->collision());
        if (floor == Floor::body) {
            yard.box({480, 152}, {960, 16})->set_body({.type = BodyType::fixed, .category = tile_kinds::ground});
        } else {
            const MapTile tile = yard.tiles[floor == Floor::planks ? '-' : '#'];
            (floor == Floor::other_layer ? other : yard.layer)->fill({0, 20}, {59, 20}, tile);
        }
        const auto crate = yard.box({470, 165});
        crate->set_body();
        const auto jumper = yard.scene->add<Walker>(Vec2{490, 190});
        yard.ticks(10);
        ASSERT_FALSE(jumper->last.on_floor);
        if (floor == Floor::repainted)
            yard.layer->fill({0, 20}, {59, 20}, yard.map->add_tile({.class_name = "ground"}));
        yard.layer->fill({3, 0}, {56, 19}, yard.tiles['#']);
        yard.ticks(90);
        EXPECT_GT(crate->position().y, 159) << static_cast<int>(floor);
        EXPECT_GT(jumper->position().y, 159) << static_cast<int>(floor);
        EXPECT_TRUE(yard.scene->query(tile_kinds::ground).in(crate->bounds().expanded(-1)).empty());
        EXPECT_FALSE(jumper->was_crushed);
    }
}

TEST(InsideAWall, WhatNewTilesCoverGoesThroughAThinWallOnlyIfItsRoomIsFull) {
    for (const bool is_full : {false, true}) {
        TileYard yard{{"############", "..#........#", "############"}};
        const auto walker = yard.scene->add<Walker>(Vec2{56, 16});
        const auto crate = yard.box({56, 21});
        crate->set_body({.collides_with = tile_kinds::ground});
        yard.ticks(5);
        yard.layer->fill({3, 1}, {is_full ? 10 : 9, 1}, yard.tiles['#']);
        yard.ticks(30);
        for (const Vec2 place : {walker->position(), crate->position()}) {
            EXPECT_TRUE(is_near(place, {is_full ? 24 : 168, 20}, 8)) << is_full;
        }
    }
}

TEST(InsideAWall, ABodyIsNotLeftWedgedUnderNewTiles) {
    TileYard yard{{"..........", "..........", "..........", "##########"}};
    const auto crate = yard.box({72, 29}, {26, 26});
    crate->set_body();
    yard.ticks(90);
    yard.layer->fill({3, 0}, {6, 1}, yard.tiles['#']);
    yard.ticks(60);
    EXPECT_NEAR(crate->position().y, 29, 1);
    EXPECT_TRUE(yard.scene->query(tile_kinds::ground).in(crate->bounds().expanded(-1.5f)).empty());
}

TEST(InsideAWall, AMoverFollowsATunnelThatIsLoweredWithItsFloor) {
    for (const bool is_edited : {false, true}) {
        TileYard yard{std::vector<std::string>(30, std::string(30, '#'))};
        yard.layer->fill({1, 15}, {28, 17}, {});
        const auto walker = yard.scene->add<Walker>(Vec2{232, 192});
        yard.ticks(5);
        if (is_edited) {
            yard.layer->fill({1, 15}, {28, 17}, yard.tiles['#']);
            yard.layer->fill({1, 18}, {28, 20}, {});
        } else {
            yard.map->teleport({0, -48});
        }
        yard.ticks(30);
        EXPECT_NEAR(walker->position().y, 144, 0.1) << is_edited;
    }
}

TEST(InsideAWall, APaddleThatJumpsOnToABallLeavesItInTheField) {
    TileYard yard{{"."}};
    yard.actor({}, {}, {.shape = Shape::loop(Rect{{20, 0}, {400, 300}}), .category = tile_kinds::ground});
    const auto paddle = yard.actor({300, 40}, {80, 20}, solid_box());
    const auto ball = yard.actor({25, 41}, {6, 6});
    for (int tick = 0; tick < 6; ++tick) {
        if (tick == 2) paddle->set_position({60, 40});
        move_and_bounce(*ball, {}, slide_tick, {.solid = tile_kinds::ground});
        yard.ticks(1);
    }
    EXPECT_GT(ball->position().x, 20);
}

TEST(InsideAWall, AMoverThatGrowsInATunnelIsCrushedWhereItIs) {
    for (const bool is_edited : {false, true}) {
        TileYard yard{{"########...", "...........", "###########"}};
        const auto walker = yard.scene->add<Walker>(Vec2{40, 16});
        yard.ticks(5);
        if (is_edited) yard.layer->erase_tile({0, 0});
        walker->set_size({10, 28});
        if (!is_edited) walker->set_position(walker->position() + Vec2{0, 8});
        yard.ticks(3);
        EXPECT_NEAR(walker->position().x, 40, 16);
        EXPECT_TRUE(walker->was_crushed);
    }
}

TEST(InsideAWall, AMoverThatStandsUpPartlyUnderARoofIsNudgedClear) {
    for (const float anchor : {0.0f, 0.5f}) {
        for (const float x : {60.0f, 64.0f, 68.0f, 92.0f, 96.0f, 100.0f}) {
            TileYard yard{{"....##....", "..........", "##########"}};
            const auto walker = yard.scene->add<Walker>(Vec2{x, 16 + 12 * anchor}, Vec2{14, 12});
            walker->set_anchor({0.5, anchor});
            yard.ticks(5);
            walker->set_size({14, 18});
            yard.ticks(1);
            EXPECT_TRUE(is_near(walker->bounds().min, {x < 80 ? 50 : 96, 16}, 0.1f)) << x << ' ' << anchor;
            EXPECT_FALSE(walker->was_crushed) << x << ' ' << anchor;
        }
    }
}

TEST(InsideAWall, AMoverThatStandsUpUnderARoofIsNotNudgedThroughAWall) {
    TileYard yard{{"....##....", "..........", "##########"}};
    yard.actor({54, 32}, {1, 32}, solid_box());
    const auto walker = yard.scene->add<Walker>(Vec2{64, 16}, Vec2{14, 12});
    yard.ticks(5);
    walker->set_size({14, 18});
    yard.ticks(3);
    EXPECT_NEAR(walker->position().x, 64, 3);
    EXPECT_TRUE(walker->was_crushed);
}

TEST(InsideAWall, AMoverThatGrowsInACornerFindsRoom) {
    for (const float scale : {2.0f, 2.5f, 3.0f, 4.0f}) {
        TileYard yard{std::vector<std::string>(20, std::string(20, '#'))};
        yard.layer->fill({1, 1}, {14, 14}, {});
        const auto walker = yard.scene->add<Walker>(Vec2{232, 92}, Vec2{16, 24});
        walker->set_anchor({0.5, 0.5});
        yard.ticks(5);
        walker->set_scale(scale);
        yard.ticks(30);
        EXPECT_NEAR(walker->bounds().min.y, 80, 0.1) << scale;
        EXPECT_NEAR(walker->bounds().max.x, 240, 0.1) << scale;
        EXPECT_FALSE(walker->was_crushed) << scale;
    }
}

TEST(InsideAWall, AMoverComesOutOfWhatAppearsJustAsItDucks) {
    TileYard yard{std::vector<std::string>(30, std::string(30, '#'))};
    yard.layer->fill({1, 15}, {28, 17}, {});
    const auto walker = yard.scene->add<Walker>(Vec2{200, 192}, Vec2{10, 28});
    yard.ticks(5);
    walker->set_size({10, 12});
    yard.layer->fill({10, 15}, {20, 17}, yard.tiles['#']);
    yard.ticks(5);
    EXPECT_TRUE(is_near(walker->position(), {155, 192}, 0.1f));
    EXPECT_FALSE(walker->was_crushed);
}

TEST(InsideAWall, ACrusherThatIsTooFastToBeSeenComingStillCrushes) {
    struct Crusher : Node {
        void on_update(Seconds) override { set_position({40, std::max(48.0f, position().y - pace)}); }
        float pace = 0;
    };
    TileYard yard{{std::string(12, '#')}};
    const auto crusher = yard.scene->add<Crusher>();
    crusher->set_position({40, 648});
    crusher->set_hitbox({.shape = Shape::box({64, 64}), .category = tile_kinds::ground});
    const auto walker = yard.scene->add<Walker>(Vec2{40, 16});
    yard.ticks(5);
    crusher->pace = 120;
    yard.ticks(10);
    EXPECT_TRUE(walker->was_crushed);
    EXPECT_NEAR(walker->position().x, 40, 1);
}

}  // namespace
}  // namespace puck::testing
