#include "geometry/collide.hpp"

#include "geometry/convex.hpp"
#include "geometry/pieces.hpp"
#include "support/expect.hpp"
#include "support/shapes.hpp"

#include <algorithm>
#include <cmath>

namespace puck::testing {
namespace {

// The gap by its definition: the widest in any direction, searched for ever more finely.
float gap_by_trial(const geometry::Piece& a, const geometry::Piece& b) {
    float widest = -1e9f;
    float best_degrees = 0;
    for (const float step : {1.0f, 0.01f}) {
        const float middle = best_degrees;
        for (int i = -180; i < 180; ++i) {
            const float degrees = middle + static_cast<float>(i) * step;
            const Vec2 way = unit_vector(Angle::from_degrees(degrees));
            const float gap = -geometry::reach_along(a, way) - geometry::reach_along(b, -way);
            if (gap > widest) best_degrees = degrees;
            widest = std::max(widest, gap);
        }
    }
    return widest;
}

}  // namespace

TEST(Overlap, GivesPointNormalAndDepth) {
    const auto circles = geometry::overlap({Shape::circle(5), at({100, 0})}, {Shape::circle(3), at({100, 6})});
    ASSERT_TRUE(circles);
    EXPECT_TRUE(is_near(circles->point, {100, 4}));
    EXPECT_TRUE(is_near(circles->normal, {0, 1}));
    EXPECT_FLOAT_EQ(circles->depth, 2);

    const Shape as_polygon = Shape::polygon({{-5, -5}, {5, -5}, {5, 5}, {-5, 5}});
    for (const Shape& square : {Shape::box({10, 10}), as_polygon}) {
        const auto sides = geometry::overlap({square, at({})}, {square, at({-9, 4})});
        ASSERT_TRUE(sides);
        EXPECT_TRUE(is_near(sides->point, {-4.5, 2}));
        EXPECT_TRUE(is_near(sides->normal, {-1, 0}));
        EXPECT_FLOAT_EQ(sides->depth, 1);
    }
}

TEST(Overlap, CountsSidesThatJustMeet) {
    const Shape box = Shape::box({32, 32});
    EXPECT_TRUE(geometry::intersects({box, at({4000, 0})}, {box, Transform::from({4032, 5}, 270_deg)}));
    EXPECT_FALSE(geometry::intersects({box, at({4000, 0})}, {box, at({4032.01, 5})}));
}

TEST(Overlap, HandlesLinesOnOneLine) {
    for (const Vec2 way : {Vec2{10, 0}, Vec2{0, 10}, Vec2{6, 8}}) {
        const Shape line = Shape::segment({}, way);
        EXPECT_TRUE(geometry::intersects({line, at({})}, {line, at(way / 2)}));
        EXPECT_NEAR(geometry::nearest({line, at({})}, {line, at(way * 1.5)})->distance, 5, 1e-4);
        EXPECT_NEAR(geometry::nearest({line, at({})}, {line, at(perpendicular(way))})->distance, 10, 1e-4);
    }
}

TEST(Overlap, AnUnevenlyScaledCircleIsAnEllipse) {
    const Shape circle = Shape::circle(10);
    const Transform stretched = Transform::from({}, 90_deg, {4, 1});
    const Vec2 rim{10 * std::cos(0.7f), 40 * std::sin(0.7f)};
    EXPECT_TRUE(geometry::contains({circle, stretched}, rim * 0.999));
    EXPECT_FALSE(geometry::contains({circle, stretched}, rim * 1.001));
    EXPECT_EQ(geometry::bounds({circle, stretched}), (Rect{{-10, -40}, {10, 40}}));
}

TEST(Overlap, AScaleOfZeroLeavesAPointOrALine) {
    const Shape wall = Shape::box({4, 4});
    for (const Shape& shape :
         {Shape::box({20, 20}), Shape::circle(10), Shape::pixels(bitmap_of({"#.", "##"}), {.size = {20, 20}})}) {
        EXPECT_FALSE(geometry::intersects({shape, Transform::from({5, 0}, {}, {0, 0})}, {wall, at({})}));
        EXPECT_FALSE(geometry::intersects({shape, Transform::from({5, 0}, {}, {0, 1})}, {wall, at({})}));
        const auto contact = geometry::overlap({shape, Transform::from({1, 0}, {}, {0, 0})}, {wall, at({})});
        ASSERT_TRUE(contact);
        EXPECT_TRUE(is_near(contact->normal, {-1, 0}));
        EXPECT_TRUE(geometry::sweep({shape, Transform::from({5, 0}, {}, {0, 0}), at({5, 0})}, {wall, at({}), at({})}));
    }
}

TEST(Overlap, SeesIntoAConcaveShapesHollow) {
    const Shape cup = Shape::polygon({{0, 0}, {30, 0}, {30, 30}, {25, 30}, {25, 5}, {5, 5}, {5, 30}, {0, 30}});
    const auto gap = geometry::nearest({cup, at({})}, {Shape::circle(4), at({17, 20})});
    ASSERT_TRUE(gap);
    EXPECT_NEAR(gap->distance, 4, 1e-4);
    EXPECT_TRUE(is_near(gap->on_a, {25, 20}));
    EXPECT_TRUE(is_near(gap->on_b, {21, 20}));
}

TEST(Overlap, ConvexDepthAndDistanceMatchTheirDefinition) {
    EXPECT_TRUE(holds_for_seeds(400, [](Rng& rng) {
        const Shape a = random_convex_shape(rng);
        const Shape b = random_convex_shape(rng);
        const Transform place_a = random_transform(rng, 15);
        const Transform place_b = random_transform(rng, 15);
        const geometry::Piece piece_a = geometry::piece_at(a, 0).transformed(place_a);
        const geometry::Piece piece_b = geometry::piece_at(b, 0).transformed(place_b);
        const float tried = gap_by_trial(piece_a, piece_b);

        const auto contact = geometry::overlap({a, place_a}, {b, place_b});
        RC_ASSERT(contact.has_value() == geometry::intersects({a, place_a}, {b, place_b}));
        if (!contact) {
            RC_ASSERT(std::abs(geometry::nearest({a, place_a}, {b, place_b})->distance - tried) < 0.01f);
            return;
        }
        // No direction that was tried does better, and the normal does as well as it claims.
        RC_ASSERT(contact->depth < 0.002f - tried);
        const float depth = reach_along(piece_a, contact->normal) + reach_along(piece_b, -contact->normal);
        RC_ASSERT(std::abs(depth - contact->depth) < 0.002f);
    }));
}

TEST(Overlap, NearestPointsLieOnTheShapesAndWithinTheirBounds) {
    EXPECT_TRUE(holds_for_seeds(300, [](Rng& rng) {
        const Shape a = random_shape(rng);
        const Shape b = random_shape(rng);
        const Transform place_a = random_transform(rng, 30);
        const Transform place_b = random_transform(rng, 30);
        const geometry::Nearest gap = *geometry::nearest({a, place_a}, {b, place_b});
        RC_ASSERT((gap.distance == 0) == geometry::overlap({b, place_b}, {a, place_a}).has_value());
        if (gap.distance == 0) return;
        RC_ASSERT(std::abs(distance(gap.on_a, gap.on_b) - gap.distance) < 0.001f);
        RC_ASSERT(geometry::nearest(gap.on_a, {a, place_a})->distance < 0.02f);
        RC_ASSERT(geometry::nearest(gap.on_b, {b, place_b})->distance < 0.02f);
        RC_ASSERT(geometry::bounds({a, place_a}).expanded(0.02f).contains(gap.on_a));
    }));
}

}  // namespace puck::testing
