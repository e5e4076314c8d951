#pragma once

// Random shapes and placements for property tests. RapidCheck picks the seed.

#include <puck/core/rng.hpp>
#include <puck/geometry/shape.hpp>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdint>
#include <sstream>
#include <string_view>
#include <vector>

namespace puck::testing {

/// Runs `property(rng)` on `runs` random streams, the same ones every time.
template <class Property>
::testing::AssertionResult holds_for_seeds(int runs, const Property& property) {
    rc::detail::TestParams params;
    params.seed = 2026;
    params.maxSuccess = runs;
    const auto seeded = [&] {
        Rng rng{*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())).as("seed")};
        property(rng);
    };
    const rc::detail::TestResult result = rc::detail::checkTestable(seeded, rc::detail::TestMetadata{}, params);
    if (result.is<rc::detail::SuccessResult>()) return ::testing::AssertionSuccess();
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    return ::testing::AssertionFailure() << message.str();
}

inline Transform at(Vec2 position) {
    return Transform::from(position);
}

/// One string a row, with '#' for a solid pixel.
inline AlphaBitmap bitmap_of(const std::vector<std::string_view>& rows) {
    AlphaBitmap bitmap{.width = static_cast<int>(rows[0].size()), .height = static_cast<int>(rows.size())};
    for (const std::string_view row : rows) {
        for (const char pixel : row) {
            bitmap.alpha.push_back(pixel == '#' ? 255 : 0);
        }
    }
    return bitmap;
}

inline Vec2 random_point(Rng& rng, float reach) {
    return {rng.uniform(-reach, reach), rng.uniform(-reach, reach)};
}

inline AlphaBitmap random_bitmap(Rng& rng, int largest) {
    AlphaBitmap bitmap{.width = rng.integer(1, largest), .height = rng.integer(1, largest)};
    const float fill = rng.uniform(0.2f, 0.9f);
    for (int i = 0; i < bitmap.width * bitmap.height; ++i) {
        bitmap.alpha.push_back(i == 0 || rng.uniform(0, 1) < fill ? 255 : 0);
    }
    return bitmap;
}

/// The corners of a star that reaches up to 20 points.
inline std::vector<Vec2> random_star(Rng& rng, int corners) {
    std::vector<Vec2> points;
    points.reserve(corners);
    for (int i = 0; i < corners; ++i) {
        points.push_back(unit_vector(Angle::from_degrees(360.0 * i / corners)) * rng.uniform(4, 20));
    }
    return points;
}

inline Shape random_convex_shape(Rng& rng) {
    switch (rng.integer(0, 4)) {
    case 0:
        return Shape::box({rng.uniform(1, 30), rng.uniform(1, 30)}, random_point(rng, 5));
    case 1:
        return Shape::circle(rng.uniform(1, 15)).moved(rng.integer(0, 1) == 0 ? Vec2{} : random_point(rng, 5));
    case 2:
        return Shape::capsule(random_point(rng, 12), {8, 1}, rng.uniform(1, 8));
    case 3:
        return Shape::segment(random_point(rng, 20), {-9, 4});
    default:
        return Shape::polygon(random_star(rng, 3));
    }
}

inline Shape random_shape(Rng& rng) {
    switch (rng.integer(0, 8)) {
    case 0:
        return Shape::polygon(random_star(rng, rng.integer(4, 10)));
    case 1:
        return Shape::loop(random_star(rng, 5));
    case 2:
        return Shape::compound({random_convex_shape(rng), random_convex_shape(rng).moved({12, 0})});
    case 3:
        return Shape::pixels(random_bitmap(rng, 4), {.size = {24, 24}});
    default:
        return random_convex_shape(rng);
    }
}

/// Plain, turned, evenly scaled, or unevenly scaled with a mirror or a shear.
inline Transform random_transform(Rng& rng, float reach) {
    const Vec2 position = random_point(rng, reach);
    const int kind = rng.integer(0, 4);
    const Angle angle = Angle::from_degrees(kind == 0 ? 0 : rng.uniform(-180, 180));
    const float scale = kind < 2 ? 1 : rng.uniform(0.5f, 2);
    if (kind < 3) return Transform::from(position, angle, {scale, scale});
    const Transform uneven = Transform::from(position, angle, {scale, rng.uniform(0.5f, 2) * (kind == 3 ? -1 : 1)});
    return kind == 3 ? uneven : uneven * Transform::from({}, Angle::from_degrees(30));
}

}  // namespace puck::testing
