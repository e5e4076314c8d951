#include "core/trig.hpp"
#include "support/expect.hpp"

#include <puck/geometry/path.hpp>

#include <limits>

namespace puck::testing {

TEST(Path, FiguresHaveTheirLengthsAndBounds) {
    const Rect box{{10, 20}, {110, 70}};
    EXPECT_EQ(Path::rect(box).length(), 300);
    EXPECT_NEAR(Path::rounded_rect(box, 10).length(), 220 + 20 * pi, 1e-3);
    EXPECT_NEAR(Path::rounded_rect(box, 999).length(), 100 + 50 * pi, 1e-3);
    EXPECT_NEAR(Path::circle(100).length(), 200 * pi, 2e-3);
    EXPECT_NEAR(Path::ellipse({200, 100}).length(), 484.4224, 2e-3);
    EXPECT_EQ(Path::polygon({{0, 0}, {3, 0}, {3, 4}}).length(), 12);
    for (const Path& path : {Path::rounded_rect(box, 10), Path::ellipse(box.size(), box.center())}) {
        EXPECT_TRUE(is_near(path.bounds().min, box.min));
        EXPECT_TRUE(is_near(path.bounds().max, box.max));
    }
    const std::vector<Polyline> corners = Path::rect(box).flattened();
    ASSERT_EQ(corners.size(), 1);
    EXPECT_TRUE(corners[0].closed);
    EXPECT_EQ(corners[0].points, (std::vector<Vec2>{{10, 20}, {110, 20}, {110, 70}, {10, 70}}));
}

TEST(Path, EqualDistancesAreEqualStepsAlongTheTangent) {
    const Path path = Path{}.cubic_to({0, 0}, {10, 0}, {100, 30}).quad_to({190, 60}, {150, 150});
    for (int step = 0; step + 1 < static_cast<int>(path.length()); ++step) {
        const auto along = static_cast<float>(step);
        const Vec2 stride = path.point_at(along + 1) - path.point_at(along);
        ASSERT_TRUE(is_near(stride, path.tangent_at(along + 0.5f), 0.01f)) << step;
    }
    EXPECT_TRUE(is_near(path.tangent_at(0), {1, 0}, 0.01f));
    EXPECT_EQ(path.point_at(-5), Vec2{});
    EXPECT_EQ(path.point_at(1e9), Vec2(150, 150));
}

TEST(Path, ArcsGoEitherWayAndAreJoinedByALine) {
    const Path path = Path{}.line_to({5, 0}).arc({20, 0}, 10, 180_deg, -270_deg);
    EXPECT_NEAR(path.length(), 10 + 15 * pi, 1e-3);
    EXPECT_TRUE(is_near(path.point_at(10 + 5 * pi), {20, 10}));
    EXPECT_TRUE(is_near(path.point_at(path.length()), {20, -10}));
    EXPECT_NEAR(Path{}.arc({20, 0}, 10, 0_deg, 720_deg).length(), 40 * pi, 1e-3);
}

TEST(Path, SplinesPassThroughTheirPoints) {
    const std::vector<Vec2> points{{0, 0}, {50, 40}, {100, 0}, {60, -70}};
    for (const Path& path : {Path::spline(points), Path::closed_spline(points, 0.5)}) {
        const std::vector<Vec2> flat = path.flattened()[0].points;
        for (const Vec2 point : points) {
            EXPECT_EQ(std::count(flat.begin(), flat.end(), point), 1);
        }
    }
    const Path ring = Path::closed_spline(points);
    EXPECT_TRUE(is_near(ring.tangent_at(0), ring.tangent_at(ring.length())));
    EXPECT_NEAR(Path::spline(points, 1).length(), Path::polyline(points).length(), 1e-3);
}

TEST(Path, FlatteningKeepsToTheToleranceWithoutWaste) {
    for (const float tolerance : {1.0f, 0.1f, 0.01f}) {
        const std::vector<Vec2> points = Path::circle(200).flattened(tolerance)[0].points;
        float worst = 0;
        for (std::size_t index = 0; index < points.size(); ++index) {
            worst = std::max(worst, 200 - length((points[index] + points[(index + 1) % points.size()]) / 2));
        }
        EXPECT_LE(worst, tolerance);
        EXPECT_GE(worst, tolerance / 2);
    }
}

TEST(Path, SubPathsSurviveReversingAddingAndTransforming) {
    Path path = Path::polygon({{0, 0}, {3, 0}, {3, 4}}).move_to({50, 0}).move_to({20, 0}).line_to({28, 0});
    EXPECT_EQ(path.length(), 20);
    EXPECT_EQ(path.point_at(14), Vec2(22, 0));
    const std::vector<Polyline> back = path.reversed().transformed({.origin = {0, 1}}).flattened();
    ASSERT_EQ(back.size(), 2);
    EXPECT_EQ(back[0].points, (std::vector<Vec2>{{28, 1}, {20, 1}}));
    EXPECT_EQ(back[1].points, (std::vector<Vec2>{{0, 1}, {3, 5}, {3, 1}}));
    EXPECT_TRUE(!back[0].closed && back[1].closed);
    EXPECT_EQ(path.add(path).flattened().size(), 4);
}

TEST(Path, DegenerateOnesAreHarmlessAndBadOnesAreRefused) {
    for (const Path& path : {Path{}.move_to({2, 3}).close(), Path::circle(0, {2, 3}), Path::spline({{2, 3}, {2, 3}})}) {
        EXPECT_EQ(path.length(), 0);
        EXPECT_EQ(path.point_at(1), Vec2(2, 3));
        EXPECT_EQ(path.tangent_at(1), Vec2{});
        EXPECT_EQ(path.bounds(), (Rect{{2, 3}, {2, 3}}));
    }
    EXPECT_TRUE(throws([] { Path{}.line_to({std::numeric_limits<float>::infinity(), 0}); }, "Path::line_to"));
    EXPECT_TRUE(throws([] { Path::polygon({{1, 1}}); }, "at least 2"));
    EXPECT_TRUE(throws([] { Path::circle(-1); }, "Path::circle"));
    EXPECT_TRUE(throws([] { Path::circle(1).flattened(0); }, "tolerance"));
}

TEST(Path, OneThatIsDoubledWithoutEndIsRefused) {
    Path path = Path::polygon({{0, 0}, {1, 0}, {1, 1}});
    const auto grow = [&] {
        for (int round = 0; round < 40; ++round) {
            path.add(path);
        }
    };
    EXPECT_TRUE(throws(grow, "Path::add: it would have more than"));
}

}  // namespace puck::testing
