#include "geometry/collide.hpp"

#include "geometry/motion.hpp"
#include "support/expect.hpp"
#include "support/shapes.hpp"

#include <cmath>

namespace puck::testing {
namespace {

// A motion whose every moment is known without the code under test.
struct Flight {
    Transform base;
    Vec2 travel;
    Angle turn;
    float growth = 0;

    Transform at(float time) const {
        const float scale = 1 + growth * time;
        return Transform::from(base.origin + travel * time, turn * time, {scale, scale}) *
               Transform{base.x_axis, base.y_axis, {}};
    }
};

Flight random_flight(Rng& rng) {
    Flight flight{random_transform(rng, 50), {}, {}};
    flight.travel = random_point(rng, 30) - flight.base.origin * rng.uniform(0, 2);
    if (rng.integer(0, 1) == 0) flight.turn = Angle::from_degrees(rng.uniform(-170, 170));
    if (rng.integer(0, 3) == 0) flight.growth = rng.uniform(-0.5f, 1);
    return flight;
}

}  // namespace

TEST(Sweep, FindsTheMomentWhenBothMove) {
    const auto contact = geometry::sweep({Shape::circle(2), at({0, 0}), at({100, 0})},
                                         {Shape::box({4, 40}), at({54, 0}), at({-46, 10})});
    ASSERT_TRUE(contact);
    EXPECT_NEAR(contact->time, 0.25, 1e-5);
    EXPECT_TRUE(is_near(contact->point, {27, 0}));
    EXPECT_TRUE(is_near(contact->normal, {1, 0}));
    EXPECT_EQ(contact->depth, 0);
}

TEST(Sweep, FollowsASwingingBlade) {
    const Shape blade = Shape::segment({0, 0}, {100, 0});
    const Transform target = at(unit_vector(60_deg) * 80);
    const auto contact =
        geometry::sweep({blade, at({}), Transform::from({}, 120_deg)}, {Shape::circle(1), target, target});
    ASSERT_TRUE(contact);
    EXPECT_NEAR(contact->time, (60 - Angle::from_radians(1 / 80.0).degrees()) / 120, 1e-3);
}

TEST(Sweep, TakesAFlipAsAJump) {
    const Shape hand = Shape::circle(2, {30, 0});
    const Transform flipped = Transform::from({}, {}, {-1, 1});
    EXPECT_FALSE(geometry::sweep({hand, at({}), flipped}, {Shape::box({10, 100}), at({}), at({})}));
}

TEST(Sweep, ARayHitsALineFromEitherSideAndFromAfar) {
    const Shape line = Shape::chain({{0, -7}, {0, 0}, {0, 7}});
    for (const float side : {-1.0f, 1.0f}) {
        const auto hit = geometry::ray_cast({side * 30'000, 0}, {side * -10'000, 0}, {line, at({})});
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->fraction, 0.75, 1e-6);
        EXPECT_TRUE(is_near(hit->normal, {side, 0}));
    }
}

TEST(Sweep, ARayIgnoresWhatItStartsInAndWhatItDoesNotReach) {
    const Shape ball = Shape::circle(5);
    EXPECT_FALSE(geometry::ray_cast({1, 0}, {50, 0}, {ball, at({})}));
    EXPECT_FALSE(geometry::ray_cast({-20, 0}, {-5.1, 0}, {ball, at({})}));
    EXPECT_FALSE(geometry::ray_cast({-20, 0}, {-20, 0}, {ball, at({})}));
    EXPECT_TRUE(is_near(geometry::ray_cast({-20, 3}, {20, 3}, {ball, at({})})->point, {-4, 3}));
}

TEST(Sweep, ACastSlidesAlongSeamsAndStopsAtWalls) {
    const Shape ground = Shape::chain({{0, 0}, {32, 0}, {64, 0}, {96, 0}, {96, 50}});
    const Shape crate = Shape::box({10, 10});
    const auto wall = geometry::shape_cast({crate, at({11, 5})}, {100, 0}, {ground, at({})});
    ASSERT_TRUE(wall);
    EXPECT_NEAR(wall->fraction, 0.8, 1e-4);
    EXPECT_TRUE(is_near(wall->normal, {-1, 0}));

    EXPECT_FALSE(geometry::shape_cast({crate, at({11, 4})}, {0, 20}, {ground, at({})}));
    const auto floor = geometry::shape_cast({crate, at({11, 5})}, {3, -1}, {ground, at({})});
    ASSERT_TRUE(floor);
    EXPECT_EQ(floor->fraction, 0);
    EXPECT_TRUE(is_near(floor->normal, {0, 1}));
}

TEST(Sweep, AgreesWithFineSubsteps) {
    EXPECT_TRUE(holds_for_seeds(400, [](Rng& rng) {
        const Shape a = random_shape(rng);
        const Shape b = random_shape(rng);
        const Flight way_a = random_flight(rng);
        const Flight way_b = random_flight(rng);
        const auto contact = geometry::sweep({a, way_a.at(0), way_a.at(1)}, {b, way_b.at(0), way_b.at(1)});
        const Rect cover = geometry::swept_bounds({a, way_a.at(0), way_a.at(1)}).expanded(0.001f);

        // Nothing overlaps before the impact, and at the impact they touch.
        for (int step = 0; step <= 200; ++step) {
            const float time = static_cast<float>(step) / 200;
            if (step % 20 == 0) RC_ASSERT(cover.contains(geometry::bounds({a, way_a.at(time)})));
            if (contact && time >= contact->time - 0.001f) continue;
            const auto early = geometry::overlap({a, way_a.at(time)}, {b, way_b.at(time)});
            if (early) RC_ASSERT(early->depth < 0.02f);
        }
        if (!contact) return;
        RC_ASSERT(geometry::nearest({a, way_a.at(contact->time)}, {b, way_b.at(contact->time)})->distance < 0.01f);
        if (contact->time == 0) return;
        RC_ASSERT(geometry::nearest(contact->point, {a, way_a.at(contact->time)})->distance < 0.1f);
        RC_ASSERT(geometry::nearest(contact->point, {b, way_b.at(contact->time)})->distance < 0.1f);
    }));
}

TEST(Sweep, RaysAgreeWithPointTests) {
    EXPECT_TRUE(holds_for_seeds(200, [](Rng& rng) {
        const Shape shape = random_shape(rng);
        const Transform place = random_transform(rng, 10);
        const Vec2 from = unit_vector(Angle::from_degrees(rng.uniform(0, 360))) * 120;
        const Vec2 to = random_point(rng, 20);
        const auto hit = geometry::ray_cast(from, to, {shape, place});
        RC_ASSERT(hit.has_value() == geometry::intersects({Shape::segment(from, to), at({})}, {shape, place}));
        if (!hit) return;
        RC_ASSERT(distance(hit->point, lerp(from, to, hit->fraction)) < 0.02f);
        RC_ASSERT(geometry::nearest(hit->point, {shape, place})->distance < 0.01f);
        RC_ASSERT(dot(hit->normal, to - from) < 0);
        const Shape before = Shape::segment(from, lerp(from, to, hit->fraction - 0.002f));
        RC_ASSERT(!geometry::intersects({before, at({})}, {shape, place}));
    }));
}

}  // namespace puck::testing
