#include "support/game.hpp"

#include <puck/actions/paths.hpp>
#include <puck/scene/obstacle_graph.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace puck::testing {
namespace {

Vec2 end_of_path(const Path& path) {
    return path.point_at(path.length());
}

/// Measured by the shapes' own test, and not by the graph's.
bool keeps_clear(const Path& path, const std::vector<Shape>& shapes, float radius) {
    for (int step = 0; step <= 100; ++step) {
        const Vec2 point = path.point_at(path.length() * static_cast<float>(step) / 100);
        for (int side = 0; side < 12; ++side) {
            const Vec2 rim = point + unit_vector(Angle::from_degrees(30 * side)) * radius;
            if (std::ranges::any_of(shapes, [&](const Shape& shape) { return shape.contains(rim); })) return false;
        }
    }
    return true;
}

TEST(ObstacleGraph, GoesStraightWhereItCanAndRoundTheNearerEndOfAWall) {
    ObstacleGraph graph;
    EXPECT_FLOAT_EQ(graph.find_path({0, 0}, {100, 0}).length(), 100);
    EXPECT_FALSE(graph.find_path({5, 5}, {5, 5}).empty());
    const ObstacleId wall = graph.add(Shape::box({20, 100}, {50, 20}));
    const Path path = graph.find_path({0, 0}, {100, 0});
    EXPECT_NEAR(path.length(), 50 + 20 + 50, 0.3);
    EXPECT_LT(path.point_at(60).y, -30);
    EXPECT_FALSE(graph.is_open({0, 0}, {100, 0}));
    EXPECT_FALSE(graph.is_open({50, 0}));

    const ObstacleGraph copy = graph;
    graph.remove(wall);
    EXPECT_FLOAT_EQ(graph.find_path({0, 0}, {100, 0}).length(), 100);
    EXPECT_EQ(copy.find_path({0, 0}, {100, 0}).length(), path.length());
}

TEST(ObstacleGraph, RoundsACircleByNearlyTheShortestWay) {
    for (const Vec2 center : {Vec2{}, Vec2{1e5, -1e5}}) {
        ObstacleGraph graph{10};
        graph.add(Shape::circle(40, center));
        const double shortest = 2 * std::sqrt(100.0 * 100 - 50 * 50) + 50 * std::numbers::pi / 3;
        const float found = graph.find_path(center - Vec2{100, 0}, center + Vec2{100, 0}).length();
        EXPECT_GE(found, shortest - 0.05);
        EXPECT_LT(found, shortest * 1.005);
    }
}

TEST(ObstacleGraph, TakesAGapOnlyIfTheAgentFits) {
    for (const auto& [radius, fits] : {std::pair{9.0f, true}, {10.0f, true}, {10.5f, false}}) {
        ObstacleGraph graph{radius};
        graph.add(Shape::box({40, 200}, {0, 110}));
        graph.add(Shape::box({40, 200}, {0, -110}));
        const Path path = graph.find_path({-60, 40}, {60, -40});
        ASSERT_FALSE(path.empty());
        EXPECT_EQ(path.length() < 200, fits) << radius;
    }
}

TEST(ObstacleGraph, NeverSlipsThroughASeamOrAFence) {
    ObstacleGraph graph;
    graph.add(Shape::box({20, 50}, {0, 25}));
    graph.add(Shape::box({20, 50}, {0, -25}));
    EXPECT_GT(graph.find_path({-30, 0}, {30, 0}).length(), 120);
    graph.add(Shape::loop(Rect{{-100, -50}, {100, 50}}));
    EXPECT_TRUE(graph.find_path({-30, 0}, {30, 0}).empty());
    EXPECT_TRUE(graph.find_path({-30, 0}, {-200, 0}).empty());
}

TEST(ObstacleGraph, LeavesAConcaveObstacleByItsMouth) {
    const Shape cup =
        Shape::polygon({{-50, 50}, {-50, -50}, {50, -50}, {50, 50}, {30, 50}, {30, -30}, {-30, -30}, {-30, 50}});
    ObstacleGraph graph{5};
    graph.add(cup);
    const Path path = graph.find_path({0, 0}, {0, -100});
    EXPECT_GT(path.bounds().max.y, 54.9);
    EXPECT_TRUE(keeps_clear(path, {cup}, 4.9f));
}

TEST(ObstacleGraph, TakesEndsWithNoRoomToTheNearestPlaceThatHasSome) {
    ObstacleGraph graph{10};
    graph.add(Shape::box({100, 100}));
    graph.add(Shape::segment({50, 50}, {200, 50}));
    const Path path = graph.find_path({52, 48}, {-40, 0});
    EXPECT_EQ(path.point_at(0), (Vec2{52, 48}));
    EXPECT_LT(distance(path.flattened()[0].points[1], {60, 40}), 0.1);
    EXPECT_LT(distance(end_of_path(path), {-60, 0}), 0.1);

    ObstacleGraph cell{10};
    cell.add(Shape::loop(Rect{{-5, -5}, {5, 5}}));
    EXPECT_TRUE(cell.find_path({0, 0}, {100, 0}).empty());
}

TEST(ObstacleGraph, KeepsClearAmongRandomObstaclesAndIsAsShortBothWays) {
    Rng rng{7};
    for (int round = 0; round < 10; ++round) {
        ObstacleGraph graph{6};
        std::vector<Shape> shapes;
        for (int index = 0; index < 15; ++index) {
            const std::array kinds{Shape::box({60, 20}), Shape::circle(18), Shape::capsule({60, 16})};
            const Vec2 place = rng.point_in({{60, -100}, {340, 100}});
            const Angle turn = Angle::from_degrees(rng.uniform(0, 180));
            shapes.push_back(
                kinds[index % 3].transformed(Transform::from(place, turn, {1, index % 2 == 0 ? 1 : -1.5})));
            graph.add(shapes.back());
        }
        const Path path = graph.find_path({0, 0}, {400, 0});
        ASSERT_EQ(end_of_path(path), (Vec2{400, 0}));
        EXPECT_TRUE(keeps_clear(path, shapes, 5.9f)) << round;
        EXPECT_NEAR(graph.find_path({400, 0}, {0, 0}).length(), path.length(), 0.5) << round;
    }
}

TEST(ObstacleGraph, LeadsAnActionRoundTheCollidersOfNodes) {
    TestGame game;
    const auto group = game.scene->add();
    group->set_position({100, 50});
    group->set_rotation(Angle::from_degrees(80));
    const auto wall = group->add<Sprite>(colors::white, Vec2{40, 10});
    wall->set_scale(2);
    wall->set_hitbox();
    const auto guard = game.box({20, 50});
    guard->set_hitbox({.shape = Shape::circle(8)});
    int bumps = 0;
    guard->on_contact(Mask::all(), [&](Node&) { ++bumps; });

    ObstacleGraph graph{8.1f};
    graph.add(*wall);
    guard->run(act::follow_path_at(graph.find_path(guard->position(), {180, 50}), 200));
    game.ticks(90);
    EXPECT_EQ(guard->position(), (Vec2{180, 50}));
    EXPECT_EQ(bumps, 0);
    EXPECT_THROW(graph.add(*group), Error);
    EXPECT_THROW(ObstacleGraph{-1}, Error);
}

}  // namespace
}  // namespace puck::testing
