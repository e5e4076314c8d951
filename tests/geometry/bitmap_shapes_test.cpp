#include <puck/geometry/shape.hpp>

#include "core/trig.hpp"
#include "geometry/collide.hpp"
#include "geometry/pieces.hpp"
#include "support/expect.hpp"
#include "support/shapes.hpp"

#include <cmath>

namespace puck::testing {
namespace {

AlphaBitmap disc_bitmap(int size) {
    AlphaBitmap bitmap{.width = size, .height = size};
    for (int i = 0; i < size * size; ++i) {
        const int row = i / size;
        const Vec2 from_middle = Vec2{i % size + 0.5, row + 0.5} - Vec2{size, size} / 2;
        bitmap.alpha.push_back(length(from_middle) * 2 <= static_cast<float>(size) ? 255 : 0);
    }
    return bitmap;
}

// With the anchor at the bottom left.
Vec2 pixel_center(const AlphaBitmap& bitmap, int index) {
    const int row = index / bitmap.width;
    return {index % bitmap.width + 0.5, bitmap.height - row - 0.5};
}

}  // namespace

TEST(BitmapShapes, FollowSizeAnchorAndThreshold) {
    const AlphaBitmap bitmap{.width = 2, .height = 2, .alpha = {255, 100, 0, 0}, .size = {20, 10}};
    EXPECT_EQ(Shape::pixels(bitmap).bounds(), (Rect{{-10, 0}, {0, 5}}));
    EXPECT_EQ(Shape::pixels(bitmap, {.threshold = 0.3f}).bounds(), (Rect{{-10, 0}, {10, 5}}));
    EXPECT_EQ(Shape::outline(bitmap, {.size = {4, 4}, .anchor = {0, 0}}).bounds(), (Rect{{0, 2}, {2, 4}}));
}

TEST(BitmapShapes, RefuseBadBitmaps) {
    EXPECT_TRUE(throws([] { Shape::pixels(bitmap_of({".."})); }, "no pixel"));
    EXPECT_TRUE(throws([] { Shape::outline(AlphaBitmap{.width = 2, .height = 2, .alpha = {1}}); }, "2x2"));
    EXPECT_TRUE(throws([] { Shape::pixels(bitmap_of({"#"}), {.threshold = 0}); }, "threshold"));
    EXPECT_TRUE(throws([] { Shape::pixels(bitmap_of({"#"}), {.size = {-1, 1}}); }, "size"));
}

TEST(BitmapShapes, AnOutlineFillsHolesAndKeepsIslands) {
    const AlphaBitmap bitmap = bitmap_of({"#####...", "#...#...", "#.#.#..#", "#...#...", "#####..."});
    const Shape outline = Shape::outline(bitmap, {.anchor = {}});
    EXPECT_EQ(geometry::piece_count(outline), 2);
    EXPECT_FLOAT_EQ(outline.area(), 26);
    EXPECT_TRUE(outline.contains({1.5, 1.5}));
    EXPECT_FALSE(outline.contains({6, 2.5}));
    EXPECT_FALSE(Shape::pixels(bitmap, {.anchor = {}}).contains({1.5, 1.5}));
}

TEST(BitmapShapes, AnOutlineIsSimplified) {
    const Shape outline = Shape::outline(disc_bitmap(100));
    EXPECT_LE(geometry::piece_count(outline), 10);
    EXPECT_NEAR(outline.area(), pi * 2500, pi * 100);
}

TEST(BitmapShapes, AMasksNormalLeavesTheMaskRatherThanARow) {
    const auto contact =
        geometry::overlap({Shape::pixels(disc_bitmap(100)), at({})}, {Shape::box({8, 8}), at({47, 16})});
    ASSERT_TRUE(contact);
    EXPECT_GT(contact->normal.x, 0.9);
    EXPECT_NEAR(contact->depth, 6, 1);
}

TEST(BitmapShapes, AnOutlineStaysNearEverySolidPixel) {
    EXPECT_TRUE(holds_for_seeds(60, [](Rng& rng) {
        const AlphaBitmap bitmap = random_bitmap(rng, 14);
        const auto tolerance = static_cast<float>(rng.integer(0, 2));
        const Shape outline = Shape::outline(bitmap, {.anchor = {}, .tolerance = tolerance});
        for (int i = 0; i < bitmap.width * bitmap.height; ++i) {
            if (bitmap.alpha[i] == 0) continue;
            RC_ASSERT(geometry::nearest(pixel_center(bitmap, i), {outline, at({})})->distance <= tolerance);
        }
    }));
}

TEST(BitmapShapes, AMaskMatchesItsPixelsUnderAnyTransform) {
    EXPECT_TRUE(holds_for_seeds(100, [](Rng& rng) {
        const AlphaBitmap bitmap = random_bitmap(rng, 10);
        const Shape mask = Shape::pixels(bitmap, {.anchor = {}});
        const Transform place = random_transform(rng, 3) * Transform::from({-15, -15}, {}, {4, 4});
        const Shape probe = random_shape(rng);
        const Transform probe_place = random_transform(rng, 25);
        bool touches_a_pixel = false;
        for (int i = 0; i < bitmap.width * bitmap.height; ++i) {
            const Vec2 center = pixel_center(bitmap, i);
            const bool solid = bitmap.alpha[i] != 0;
            RC_ASSERT(geometry::contains({mask, place}, place.apply(center + random_point(rng, 0.49f))) == solid);
            touches_a_pixel |= solid && geometry::intersects({Shape::box({1, 1}, center), place}, {probe, probe_place});
        }
        RC_ASSERT(geometry::intersects({mask, place}, {probe, probe_place}) == touches_a_pixel);
    }));
}

}  // namespace puck::testing
