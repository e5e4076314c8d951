#include "core/jobs.hpp"
#include "core/simd.hpp"
#include "crowds/pen.hpp"
#include "support/counting_rock.hpp"

namespace puck::testing {
namespace {

/// Two rooms of 10 by 10 cells, with `door` in the middle of the wall between them.
std::vector<std::string> two_rooms(char door) {
    std::vector<std::string> rows(12, "#..........#..........#");
    rows.front() = rows.back() = std::string(23, '#');
    rows[5][11] = door;
    return rows;
}

constexpr Rect left_room{{16, 16}, {176, 176}};

/// The most that any agent goes back on its last step, on average over a second, in points.
float worst_shake(Pen& pen) {
    std::vector<Vec2> last_steps(pen.agents.size());
    std::vector<float> shakes(pen.agents.size());
    for (int tick = 0; tick < 60; ++tick) {
        const std::vector<Vec2> before = pen.positions();
        pen.ticks(1);
        for (std::size_t index = 0; index < before.size(); ++index) {
            const Vec2 step = pen.agents[index]->position() - before[index];
            if (dot(step, last_steps[index]) < 0) shakes[index] += std::min(length(step), length(last_steps[index]));
            last_steps[index] = step;
        }
    }
    return std::ranges::max(shakes) / 60;
}

TEST(Crowd, ADenseOneComesToRestWithNoShakingOrCrushing) {
    for (const float speed : {60.0f, 200.0f}) {
        Pen pen;
        pen.fill({{-120, -120}, {120, 120}}, 150, {.steering = steer::seek({0, 0}), .radius = 7, .max_speed = speed});
        pen.ticks(200);
        EXPECT_LT(worst_shake(pen), 0.02f) << speed;
        EXPECT_GT(pen.least_distance(), 8.5f) << speed;
        for (const Vec2 position : pen.positions()) {
            ASSERT_LT(length(position), 125) << speed;  // packed tight, they would reach to 90
        }
    }
}

TEST(Crowd, OnePressedAgainstAWallNeitherShakesNorLeaks) {
    Pen pen{two_rooms('#')};
    pen.fill(left_room.expanded(-7), 90, {.steering = steer::seek({300, 10}), .radius = 7});
    pen.ticks(200);
    EXPECT_LT(worst_shake(pen), 0.02f);

    // Twice as many as there is room for, with a giant behind them, and all knocked about.
    pen.fill(left_room.expanded(-7), 170, {.steering = steer::seek({300, 10}), .radius = 7, .max_speed = 900});
    pen.agent({50, 100}, {.steering = steer::seek({300, 10}), .radius = 30, .weight = 1e6});
    for (int tick = 0; tick < 60; ++tick) {
        agent_of(*pen.scene->rng().pick(pen.agents)).knock(pen.scene->rng().direction() * 1e5);
        pen.ticks(1);
        for (const Vec2 position : pen.positions()) {
            ASSERT_TRUE(left_room.expanded(-6.9f).contains(position)) << tick;
        }
    }
}

TEST(Crowd, OneThatComesFromOneSideSurroundsItsGoal) {
    Pen pen;
    const Ref<Node> hero = pen.agent({}, {.radius = 7, .weight = 1000});
    pen.fill({{-250, -40}, {-30, 40}}, 60, {.steering = steer::seek(hero), .radius = 7});
    pen.ticks(500);
    EXPECT_GT(std::ranges::count_if(pen.positions(), [](Vec2 position) { return position.x > 7; }), 8);
    EXPECT_LT(length(hero->position()), 2);
}

TEST(Crowd, AllGetThroughADoorThatFitsOne) {
    Pen pen{two_rooms('.')};
    const NavGrid nav{*pen.map, {.costs = {{"ground", impassable}}, .diagonals = true}};
    pen.fill(left_room.expanded(-7), 24, {.steering = steer::seek({330, 100}, nav), .radius = 7, .max_speed = 120});
    const Ref<Node> fat = pen.agent({30, 104}, {.steering = steer::seek({330, 104}), .radius = 8.5f, .flocks = {}});
    pen.ticks(600);
    EXPECT_EQ(std::ranges::count_if(pen.positions(), [](Vec2 position) { return position.x > 192; }), 24);
    EXPECT_LT(fat->position().x, 176);
}

TEST(Crowd, ThoseBornOnOneSpotSpreadOut) {
    Pen pen;
    pen.fill({}, 40, {.radius = 5});
    pen.ticks(200);
    EXPECT_GT(pen.least_distance(), 9.5f);
}

TEST(Crowd, TheLighterGivesWayAndOtherFlocksPassThrough) {
    Pen pen;
    const Ref<Node> heavy = pen.agent({0, 0}, {.weight = 3});
    const Ref<Node> light = pen.agent({8, 0}, {});
    const Ref<Node> bat = pen.agent({4, 0}, {.flocks = Category{1}});
    pen.ticks(60);
    EXPECT_TRUE(is_near(heavy->position(), {-2, 0}, 0.2f));
    EXPECT_TRUE(is_near(light->position(), {14, 0}, 0.2f));
    EXPECT_EQ(bat->position(), (Vec2{4, 0}));
}

TEST(Crowd, TwoThatMeetHeadOnGetPast) {
    Pen pen;
    const Ref<Node> east = pen.agent({-30, 0}, {.steering = steer::seek({100, 0})});
    const Ref<Node> west = pen.agent({30, 0}, {.steering = steer::seek({-100, 0})});
    for (int tick = 0; tick < 260; ++tick) {
        pen.ticks(1);
        ASSERT_GT(pen.least_distance(), 10);
    }
    EXPECT_TRUE(agent_of(*east).has_arrived() && agent_of(*west).has_arrived());
}

TEST(Crowd, ItIsTheSameForAnyThreadsAndInstructions) {
    const int usual_threads = detail::thread_count();
    const auto hash_with = [](int threads, InstructionSet instructions) {
        detail::set_thread_count(threads);
        limit_instruction_set(instructions);
        Pen pen{two_rooms('.')};
        pen.fill({{0, 0}, {368, 192}}, 2500, {.steering = steer::seek({90, 90}) + steer::wander(), .radius = 2});
        pen.ticks(4);
        return pen.app.state_hash();
    };
    const std::uint64_t plain = hash_with(1, InstructionSet::baseline);
    EXPECT_EQ(hash_with(3, InstructionSet::avx2), plain);
    detail::set_thread_count(usual_threads);
}

TEST(CrowdWalls, AnAgentSlidesOverSeamsAndAlongACorridorOfItsOwnWidth) {
    Pen pen{{"####################", "....................", "####################"}};
    const Ref<Node> tight = pen.agent({8, 24}, {.steering = steer::seek({1e6, 24}), .radius = 8});
    const Ref<Node> pressed = pen.agent({8, 52}, {.steering = steer::seek({1e6, -1e6}), .radius = 4});
    pen.ticks(10);
    for (int tick = 0; tick < 100; ++tick) {
        pen.ticks(1);
        ASSERT_TRUE(is_near(agent_of(*tight).velocity(), {60, 0}, 0.1f));
        ASSERT_TRUE(is_near(agent_of(*pressed).velocity(), {42.43, 0}, 0.1f));
    }
}

TEST(CrowdWalls, CollidersOfAnyShapeStopItAtAnySpeed) {
    for (const Shape& shape : {Shape::segment({0, -50}, {0, 50}), Shape::circle(400, {400, 0}),
                               Shape::polygon({{0, -50}, {9, 0}, {0, 50}})}) {
        Pen pen;
        const Ref<Node> wall = pen.scene->add();
        wall->set_position({100, 0});
        wall->set_hitbox({.shape = shape, .category = tile_kinds::ground});
        const Ref<Node> knocked = pen.agent({}, {.acceleration = 1e6, .flocks = {}});
        const Ref<Node> thrown = pen.agent({}, {.flocks = {}});
        agent_of(*knocked).knock({1e5, 0});
        thrown->set_velocity({2e4, 0});
        pen.ticks(10);
        EXPECT_TRUE(is_near(knocked->position(), {92, 0}, 0.1f));
        EXPECT_TRUE(is_near(thrown->position(), {92, 0}, 0.1f));
    }
}

TEST(CrowdWalls, OnlyThoseOfItsMaskAndOfNoAgentCount) {
    Pen pen{{"..~.-.B..."}};
    const Ref<Node> node = pen.agent({8, 8}, {.steering = steer::seek({150, 8}), .radius = 4, .max_speed = 200});
    node->add()->set_hitbox({.shape = Shape::circle(6), .category = tile_kinds::ground});
    pen.ticks(120);
    EXPECT_TRUE(is_near(node->position(), {150, 8}, 0.1f));
}

TEST(CrowdWalls, EachChangeToThemCountsAtOnce) {
    Pen pen{{"...."}};
    const Ref<Node> node = pen.agent({}, {.steering = steer::seek({99, 8}), .acceleration = 1e6, .flocks = {}});
    const auto is_blocked = [&] {
        node->set_position({8, 8});
        pen.ticks(1);
        return node->position().x < 8.5f;
    };
    EXPECT_FALSE(is_blocked());
    pen.layer->set_tile({1, 0}, pen.tiles['#']);
    EXPECT_TRUE(is_blocked());
    pen.layer->erase_tile({1, 0});
    EXPECT_FALSE(is_blocked());
    const Ref<Sprite> crate = pen.actor({21, 8}, {10, 10}, {.category = tile_kinds::ground});
    EXPECT_TRUE(is_blocked());
    set_agent(*crate);
    EXPECT_FALSE(is_blocked());
    remove_agent(*crate);
    EXPECT_TRUE(is_blocked());
    crate->remove();
    EXPECT_FALSE(is_blocked());
}

TEST(CrowdWalls, OneThatIsPutInsideComesOutByAShortWay) {
    Pen pen{{"#####", "#####", "#####", "#####", "....."}};
    const Ref<Node> deep = pen.agent({36, 36}, {.radius = 4});
    const Ref<Node> shallow = pen.agent({81, 30}, {.radius = 4});
    pen.ticks(2);
    EXPECT_TRUE(is_near(deep->position(), {36, 12}, 0.6f));
    EXPECT_TRUE(is_near(shallow->position(), {84, 30}, 0.1f));
}

TEST(CrowdWalls, OneComesOutFromAnyDepthAndStaysOnTheMap) {
    Pen pen{std::vector(200, std::string(100, '#') + "..")};
    const Ref<Node> deep = pen.agent({400, 1600}, {.radius = 2});
    pen.ticks(2);
    EXPECT_TRUE(is_near(deep->position(), {1602, 1600}, 3));
}

TEST(CrowdWalls, OneThatNewTilesCoverStaysOnItsSideOfAThinWall) {
    Pen pen{{"############", "..#........#", "############"}};
    const Ref<Node> node = pen.agent({56, 24}, {.radius = 4});
    pen.ticks(2);
    pen.layer->fill({3, 1}, {9, 1}, pen.tiles['#']);
    pen.ticks(2);
    EXPECT_TRUE(is_near(node->position(), {168, 24}, 5));
}

TEST(CrowdWalls, OneComesOutOfAHeapOfSolidNodes) {
    Pen pen{{"."}};
    for (int row = -2; row <= 2; ++row) {
        for (int column = -2; column <= 2; ++column) {
            pen.actor(Vec2{column, row} * 32, {32, 32}, {.category = tile_kinds::ground});
        }
    }
    const Ref<Node> deep = pen.agent({-10, 0}, {.radius = 4});
    pen.ticks(2);
    EXPECT_TRUE(is_near(deep->position(), {-84, 0}, 0.6f));
}

TEST(CrowdWalls, AMovingSolidPushesItButNotThroughAWall) {
    Pen pen{two_rooms('#')};
    const Ref<Sprite> piston = pen.actor({60, 96}, {40, 400}, {.category = tile_kinds::ground});
    piston->set_velocity({120, 0});
    const Ref<Node> node = pen.agent({100, 90}, {});
    pen.ticks(30);
    EXPECT_TRUE(is_near(node->position(), {148, 90}, 0.1f));
    for (int tick = 0; tick < 60; ++tick) {
        pen.ticks(1);
        ASSERT_LT(node->position().x, 176);
    }
}

TEST(CrowdWalls, AHordeThatIsStrewnOverThickWallsComesOutIntoTheRoomByTurns) {
    Pen pen{std::vector(60, std::string(60, '#'))};
    pen.layer->fill({15, 15}, {44, 44}, MapTile{});
    pen.fill(pen.map->area(), 2000, {.radius = 4});
    const auto in_walls = [&] {
        const Rect room{{240, 240}, {720, 720}};
        return std::ranges::count_if(pen.positions(), [&](Vec2 position) { return !room.contains(position); });
    };
    pen.ticks(1);
    EXPECT_GT(in_walls(), 1000);
    pen.ticks(60);
    EXPECT_EQ(in_walls(), 0);
}

TEST(CrowdWalls, ABuriedHordeReadsNoMoreTilesInATickForBeingLarge) {
    for (const float radius : {8.0f, 100.0f}) {
        CountingRock rock;
        Pen pen;
        rock.add_to(*pen.scene);
        pen.fill(rock.extent(), 2000, {.radius = radius});
        pen.ticks(1);
        EXPECT_LT(rock.tiles_read, 100'000) << radius;
    }
}

TEST(CrowdWalls, ASolidOfAnySpeedPushesItUnlessThatIsOnlyPutThere) {
    for (const bool is_tiles : {false, true}) {
        for (const float speed : {800.0f, 12000.0f}) {
            Pen pen{std::vector(8, std::string(is_tiles ? "#" : " "))};
            const Ref<Node> ram = is_tiles ? Ref<Node>{pen.map} : pen.scene->add();
            if (!is_tiles) ram->set_hitbox({.shape = Shape::box({8, 128}, {12, 64}), .category = tile_kinds::ground});
            const Ref<Node> node = pen.agent({100, 64}, {});
            const Ref<Node> paused = pen.agent({100, 20}, {});
            paused->set_paused(true);
            pen.ticks(1);
            ram->set_position({200, 0});
            pen.ticks(1);
            ram->teleport({});
            pen.ticks(1);
            EXPECT_EQ(node->position(), (Vec2{100, 64}));
            ram->set_velocity({speed, 0});
            pen.ticks(30);
            EXPECT_TRUE(is_near(node->position(), {ram->position().x + 24, 64}, 0.1f)) << speed;
            EXPECT_EQ(paused->position(), (Vec2{100, 20}));
        }
    }
}

TEST(CrowdWalls, AFastSolidPushesItThroughNoWall) {
    Pen pen{two_rooms('#')};
    pen.actor({60, 96}, {8, 400}, {.category = tile_kinds::ground})->set_velocity({3000, 0});
    const Ref<Node> node = pen.agent({100, 90}, {});
    pen.ticks(10);
    EXPECT_TRUE(is_near(node->position(), {168, 90}, 0.1f));
}

TEST(CrowdWalls, ThoseThatScrollWithItPushNothing) {
    Pen pen{{"#..#"}};
    const Ref<Node> node = pen.agent({32, 8}, {}, pen.map.get());
    pen.map->set_velocity({1800, 0});
    pen.ticks(10);
    EXPECT_TRUE(is_near(node->position(), {32, 8}, 0.01f));
}

}  // namespace
}  // namespace puck::testing
