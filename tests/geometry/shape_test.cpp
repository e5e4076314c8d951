#include <puck/geometry/shape.hpp>

#include "core/trig.hpp"
#include "geometry/pieces.hpp"
#include "geometry/polygon.hpp"
#include "support/expect.hpp"
#include "support/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace puck::testing {
namespace {

float edge_length(const Shape& shape, const Transform& transform = {}) {
    std::vector<Vec2> lines;
    geometry::append_edge_lines(shape, transform, lines);
    float sum = 0;
    for (std::size_t i = 0; i < lines.size(); i += 2) {
        sum += distance(lines[i], lines[i + 1]);
    }
    return sum;
}

bool pieces_are_convex(const Shape& shape) {
    for (std::size_t index = 0; index < geometry::piece_count(shape); ++index) {
        const geometry::Piece piece = geometry::piece_at(shape, index);
        for (std::size_t i = 0; i < piece.count; ++i) {
            const Vec2 middle = piece.corners[(i + 1) % piece.count];
            if (cross(middle - piece.corners[i], piece.corners[(i + 2) % piece.count] - middle) <= 0) return false;
        }
    }
    return true;
}

bool inside_by_crossings(const std::vector<Vec2>& corners, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 a = corners[i];
        const Vec2 b = corners[(i + 1) % corners.size()];
        if ((a.y > point.y) != (b.y > point.y) && point.x < lerp(a, b, (point.y - a.y) / (b.y - a.y)).x)
            inside = !inside;
    }
    return inside;
}

}  // namespace

TEST(Shapes, KnowTheirAreaAndBounds) {
    EXPECT_EQ(Shape::box({4, 6}, {1, 1}).bounds(), (Rect{{-1, -2}, {3, 4}}));
    EXPECT_EQ(Shape::capsule({10, 30}).bounds(), (Rect{{-5, -15}, {5, 15}}));
    EXPECT_FLOAT_EQ(Shape::box({4, 6}).area(), 24);
    EXPECT_FLOAT_EQ(Shape::circle(2).area(), 4 * pi);
    EXPECT_FLOAT_EQ(Shape::capsule({10, 30}).area(), 200 + 25 * pi);
    EXPECT_NEAR(Shape::capsule({10, 30}).transformed(Transform::from({}, 20_deg, {-2, 3})).area(), 6 * (200 + 25 * pi),
                0.01);
    EXPECT_EQ(Shape::loop(Rect{{0, 0}, {5, 5}}).area(), 0);
}

TEST(Shapes, TheEmptyOneHasNothing) {
    EXPECT_TRUE(Shape{}.empty());
    EXPECT_TRUE(Shape{}.moved({1, 1}).empty());
    EXPECT_FALSE(Shape{}.contains({}));
    EXPECT_FALSE(Shape::segment({0, 0}, {1, 0}).empty());
}

TEST(Shapes, BoxesAndCirclesStaySimpleWhenTheyCan) {
    EXPECT_EQ(Shape::circle(10, {30, 0}).transformed(Transform::from({}, {}, {-2, 2})), Shape::circle(20, {-60, 0}));
    EXPECT_EQ(Shape::box({2, 4}).moved({5, 5}), Shape::box({2, 4}, {5, 5}));
    EXPECT_EQ(Shape::capsule({8, 8}), Shape::circle(4));
}

TEST(Shapes, ALoopIsHollowAndKeepsItsPoints) {
    const Shape border = Shape::loop(Rect{{0, 0}, {64, 48}}).moved({1, 0});
    EXPECT_FALSE(border.contains({30, 20}));
    EXPECT_TRUE(border.contains({1, 20}));
    ASSERT_EQ(geometry::chains_of(border).size(), 1);
    EXPECT_EQ(geometry::chains_of(border)[0].points, (std::vector<Vec2>{{1, 0}, {65, 0}, {65, 48}, {1, 48}}));
}

TEST(Shapes, RefuseWhatIsDegenerate) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_TRUE(throws([] { Shape::box({0, 1}); }, "Shape::box: the size"));
    EXPECT_TRUE(throws([&] { Shape::circle(nan); }, "Shape::circle: the radius"));
    EXPECT_TRUE(throws([] { Shape::segment({1, 1}, {1, 1}); }, "2 different points"));
    EXPECT_TRUE(throws([&] { Shape::chain({{0, 0}, {nan, 1}}); }, "not finite"));
    EXPECT_TRUE(throws([] { Shape::polygon({{0, 0}, {1, 1}, {2, 2}}); }, "on one line"));
    EXPECT_TRUE(throws([] { Shape::polygon({{0, 0}, {4, 4}, {4, 0}, {0, 4}}); }, "crosses"));
    EXPECT_TRUE(throws([] { Shape::polygon({{0, 0}, {4, 0}, {4, 4}, {2, 0}, {0, 4}}); }, "touches"));
    EXPECT_TRUE(throws([] { Shape::polygon({{0, 0}, {6, 0}, {4, 0}, {4, 4}}); }, "touches"));
    EXPECT_TRUE(throws([] { Shape::compound({Shape{}}); }, "not empty"));
    EXPECT_TRUE(throws([] { Shape::circle(1).transformed(Transform::from({}, {}, {0, 1})); }, "scale is zero"));
}

TEST(Shapes, APolygonMayRepeatPointsAndGoStraightOn) {
    const Shape square = Shape::polygon({{0, 0}, {0, 4}, {0, 4}, {2, 4}, {4, 4}, {4, 0}, {0, 0}});
    ASSERT_EQ(geometry::piece_count(square), 1);
    EXPECT_EQ(geometry::piece_at(square, 0).count, 4);
    EXPECT_FLOAT_EQ(square.area(), 16);
}

TEST(Shapes, EdgeLinesGoRoundTheOutsideOnly) {
    EXPECT_FLOAT_EQ(edge_length(Shape::box({4, 6}), Transform::from({}, {}, {2, 1})), 28);
    EXPECT_FLOAT_EQ(edge_length(Shape::polygon({{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}})), 16);
    EXPECT_FLOAT_EQ(edge_length(Shape::compound({Shape::box({1, 1}), Shape::chain({{0, 0}, {3, 0}, {3, 2}})})), 9);
    EXPECT_FLOAT_EQ(edge_length(Shape::pixels(bitmap_of({"###", "#.#", "###"}))), 16);
    EXPECT_NEAR(edge_length(Shape::circle(10)), 20 * pi, 0.2);

    const Shape capsule = Shape::capsule({0, 0}, {20, 10}, 5).transformed(Transform::from({}, 30_deg, {-2, 1}));
    std::vector<Vec2> lines;
    geometry::append_edge_lines(capsule, {}, lines);
    EXPECT_NEAR(geometry::signed_area(lines), capsule.area(), 2);
}

TEST(Shapes, PiecesFillAnyPolygonExactly) {
    EXPECT_TRUE(holds_for_seeds(100, [](Rng& rng) {
        std::vector<Vec2> corners = random_star(rng, rng.integer(3, 40));
        const double area = geometry::signed_area(corners);
        if (rng.integer(0, 1) == 0) std::reverse(corners.begin(), corners.end());
        const Shape shape = Shape::polygon(corners);
        const Shape edge = Shape::loop(corners);
        RC_ASSERT(pieces_are_convex(shape));
        RC_ASSERT(std::abs(shape.area() - area) < 0.01);
        for (int i = 0; i < 20; ++i) {
            const Vec2 point = random_point(rng, 20);
            RC_ASSERT(edge.contains(point) || shape.contains(point) == inside_by_crossings(corners, point));
        }
    }));
}

TEST(Shapes, ACompoundOfTooManyPiecesIsRefused) {
    const Shape many = Shape::compound(std::vector(1001, Shape::circle(1)));
    EXPECT_TRUE(throws([&] { Shape::compound(std::vector(1000, many)); }, "more than 1000000 pieces"));
}

}  // namespace puck::testing
