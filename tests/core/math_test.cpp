#include <puck/core/transform.hpp>

#include "support/expect.hpp"

#include <cmath>

namespace puck::testing {

TEST(Vec2, TakesAnyMixOfNumbers) {
    const int column = 3;
    EXPECT_EQ((Vec2{column * 32, 0.5}), (Vec2{96.0f, 0.5f}));
    EXPECT_EQ(Vec2(4, 6) / 2 + 2.0 * Vec2(1, 1), Vec2(4, 5));
}

TEST(Vec2, NormalizesZeroAndExtremes) {
    EXPECT_EQ(normalized({0, 0}), Vec2{});
    EXPECT_EQ(normalized({1e30, 0}), Vec2(1, 0));
    EXPECT_EQ(normalized({0, -1e-30}), Vec2(0, -1));
    EXPECT_EQ(limited({30, 40}, 5), Vec2(3, 4));
}

TEST(Angle, IsExactAtRightAngles) {
    EXPECT_EQ(unit_vector(90_deg), Vec2(0, 1));
    EXPECT_EQ(unit_vector(180_deg), Vec2(-1, 0));
    EXPECT_EQ(unit_vector(270_deg), Vec2(0, -1));
    EXPECT_EQ(unit_vector(-90_deg), Vec2(0, -1));
}

TEST(Angle, MatchesTheStandardSineAndCosine) {
    for (int step = -6283; step <= 6283; ++step) {
        const Angle angle = Angle::from_radians(step / 1000.0);
        const double radians = angle.radians();
        ASSERT_TRUE(is_near(unit_vector(angle), {std::cos(radians), std::sin(radians)}, 6e-7f)) << radians;
    }
}

TEST(Angle, WrapsTheShortWay) {
    EXPECT_NEAR(wrapped(350_deg).degrees(), -10, 1e-3);
    EXPECT_NEAR(wrapped(-710_deg).degrees(), 10, 1e-3);
    EXPECT_NEAR(angle_of({-1, 1}).degrees(), 135, 1e-3);
}

TEST(Angle, HasASineAndACosineThatHideNoOthers) {
    EXPECT_EQ(sin(90_deg), 1);
    EXPECT_EQ(cos(180_deg), -1);
    EXPECT_NEAR(sin(-30_deg), -0.5, 1e-6);
    EXPECT_EQ(sin(0.5), std::sin(0.5));
}

TEST(Rates, MultiplyByAnyDuration) {
    static_assert(Vec2{100, -8} * 250ms == Vec2{25, -2});
    static_assert(2s * Vec2{1, 2} == Vec2{2, 4});
    static_assert(90_deg * 0.5s == 45_deg && 2s * 90_deg == 180_deg);
}

TEST(Vec2, ReflectsOffANormalOfAnyLength) {
    EXPECT_EQ(reflected({3, -4}, {0, 10}), Vec2(3, 4));
    EXPECT_TRUE(is_near(reflected({0, 5}, {-1, -1}), {-5, 0}));
    EXPECT_EQ(reflected({3, -4}, {}), Vec2(3, -4));
}

TEST(Transform, ScalesThenRotatesThenMoves) {
    const Transform map = Transform::from({10, 20}, 90_deg, {2, 3});
    EXPECT_EQ(map.apply({1, 1}), Vec2(7, 22));
    EXPECT_TRUE(is_near(map.inverse()->apply({7, 22}), {1, 1}));
    EXPECT_EQ(map.bounds_of({{0, 0}, {1, 1}}), (Rect{{7, 20}, {10, 22}}));
    EXPECT_FALSE(Transform::from({}, {}, {0, 1}).inverse());
}

TEST(Color, ConvertsToBytes) {
    EXPECT_EQ(Color::from_hex(0x336699).to_pixel(), (Pixel{0x33, 0x66, 0x99, 255}));
    EXPECT_EQ(Color(2, -1, NAN, 0.25).to_pixel(), (Pixel{255, 0, 0, 64}));
    EXPECT_EQ(Color::from_hsv(1.0f / 3, 1, 1).to_pixel(), colors::green.to_pixel());
}

TEST(Color, RefusesBytesAsChannels) {
    EXPECT_THROW(Color(255, 128, 0), Error);
    EXPECT_EQ(Color(1, 1, 0), colors::yellow);
    EXPECT_EQ(Color(2.0, 1, 0).r, 2);
}

}  // namespace puck::testing
