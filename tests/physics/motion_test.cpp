// Bodies against results in closed form.

#include "core/trig.hpp"
#include "physics/lab.hpp"

#include <cmath>

namespace puck::testing {

TEST(BodyMotion, FallsFreelyWhetherOrNotAnythingCanDeflectIt) {
    for (const Mask collides_with : {Mask::all(), Mask::none()}) {
        Lab lab;
        const auto ball = lab.body({}, ideal(Shape::circle(5), red, collides_with));
        lab.ticks(60);
        EXPECT_TRUE(is_within(ball->velocity(), {0, -1470}, 0.01f));
        // Each tick moves by the velocity at its end, which adds half a tick.
        EXPECT_TRUE(is_within(ball->position(), {0, -1470 / 2.0 * (1 + 1 / 60.0)}, 0.01f));
    }
}

TEST(BodyMotion, ProjectileHasItsRange) {
    Lab lab;
    const auto ball = lab.ball({});
    ball->set_velocity(unit_vector(45_deg) * 2000);
    do {
        lab.ticks(1);
    } while (ball->position().y > 0);
    EXPECT_NEAR(ball->position().x, 2000 * 2000 / 1470.0, 27);
}

TEST(BodyMotion, SlidesOrSticksOnASlopeAsFrictionSays) {
    for (const float friction : {0.0f, 0.3f, 0.7f}) {
        Lab lab;
        const auto slope = lab.wall({}, {4000, 20});
        const auto box = lab.body(rotated({0, 25}, -30_deg), ideal(Shape::box({30, 30})));
        for (const auto& node : {slope, box}) {
            node->set_rotation(-30_deg);
            node->body().set_friction(friction);
        }
        lab.ticks(60);
        const float expected = std::max(0.0f, 1470 * (0.5f - friction * std::sqrt(0.75f)));
        EXPECT_NEAR(length(box->velocity()), expected, 5) << friction;
    }
}

TEST(BodyMotion, CollisionsKeepMomentumAndReportTheirImpulse) {
    for (const float restitution : {0.0f, 0.5f, 1.0f}) {
        Lab lab{{0, 0}};
        const ContactLog log{*lab.scene, red, blue};
        const auto heavy = lab.body({100, 0}, ideal(Shape::circle(10), blue));
        const auto light = lab.body({}, ideal(Shape::circle(10), red));
        light->body().set_mass(1);
        light->body().set_restitution(restitution);
        heavy->body().set_mass(3);
        light->set_velocity({400, 0});
        lab.ticks(30);

        const float impulse = (1 + restitution) * 400 * 3 / 4;
        EXPECT_NEAR(light->velocity().x, 400 - impulse, 0.1);
        EXPECT_NEAR(heavy->velocity().x, impulse / 3, 0.1);
        ASSERT_EQ(log.begins.size(), 1u);
        EXPECT_NEAR(log.begins[0].impulse, impulse, 0.1);
        EXPECT_TRUE(is_within(log.begins[0].normal, {1, 0}, 1e-4f));
        EXPECT_TRUE(is_within(log.begins[0].point, {90, 0}, 4));
    }
}

TEST(BodyMotion, MassDensityAndAreaStayLinked) {
    Lab lab;
    const auto box = lab.box({}, {150, 150});
    box->set_body();
    const Body body = box->body();
    EXPECT_FLOAT_EQ(body.mass(), 1);
    EXPECT_FLOAT_EQ(body.inertia(), 150 * 150 / 6.0f);
    body.set_mass(3);
    EXPECT_FLOAT_EQ(body.density(), 3);
    body.set_density(2);
    EXPECT_FLOAT_EQ(body.mass(), 2);
    box->set_scale({-2, 1});
    EXPECT_FLOAT_EQ(body.area(), 45000);
    EXPECT_FLOAT_EQ(body.mass(), 4);
    box->set_size({75, 150});
    EXPECT_FLOAT_EQ(body.mass(), 2);
    lab.physics.set_points_per_meter(75);
    EXPECT_FLOAT_EQ(body.mass(), 8);
    box->set_body({.mass = 5});
    body.set_friction(1);
    EXPECT_EQ(body.mass(), 5);
}

TEST(BodyMotion, ShapesHaveTheirCentresAndInertia) {
    Lab lab;
    const auto gyration = [](const Ref<Node>& node) { return node->body().inertia() / node->body().mass(); };
    EXPECT_FLOAT_EQ(gyration(lab.ball({}, 10)), 50);
    const auto triangle = lab.body({5, 5}, ideal(Shape::polygon({{0, 0}, {30, 0}, {0, 30}})));
    EXPECT_TRUE(is_within(triangle->body().center_of_mass(), {15, 15}, 1e-4f));
    EXPECT_NEAR(gyration(triangle), 100, 1e-3);
    // A bar of 40 by 20, and two half discs whose centroids lie 40 / 3 pi beyond its ends.
    const float discs = 100 * pi * (50 + 400 + 40 * 40 / (3 * pi));
    const auto capsule = lab.body({}, ideal(Shape::capsule({60, 20})));
    EXPECT_NEAR(gyration(capsule), (800 * 2000 / 12.0f + discs) / (800 + 100 * pi), 0.01);
}

TEST(BodyMotion, ForcesLastATickAndImpulsesActAtOnce) {
    for (const Mask collides_with : {Mask::all(), Mask::none()}) {
        Lab lab{{0, 0}};
        const auto box = lab.body({}, ideal(Shape::box({100, 100}), red, collides_with));
        const Body body = box->body();
        body.apply_impulse({0, 100});
        EXPECT_TRUE(is_within(box->velocity(), {0, 225}, 1e-3f));
        body.apply_impulse({0, -100}, {10, 0});
        EXPECT_NEAR(body.spin().radians(), -1000 / body.inertia(), 1e-5);
        body.apply_angular_impulse(1000);
        EXPECT_NEAR(body.spin().radians(), 0, 1e-5);

        body.apply_force({600 * body.mass(), 0}, {0, -1});
        body.apply_torque(60 * body.inertia());
        lab.ticks(5);
        EXPECT_TRUE(is_within(box->velocity(), {10, 0}, 1e-3f));
        EXPECT_NEAR(body.spin().radians(), 1 + 10 * body.mass() / body.inertia(), 1e-4);
    }
}

TEST(BodyMotion, DampingIsExponential) {
    Lab lab{{0, 0}};
    const auto ball = lab.body({}, {.shape = Shape::circle(5), .linear_damping = 1, .angular_damping = 0.5f});
    ball->set_velocity({100, 0});
    ball->body().set_spin(10_rad);
    lab.ticks(60);
    EXPECT_NEAR(ball->velocity().x, 100 * std::exp(-1.0), 0.5);
    EXPECT_NEAR(ball->body().spin().radians(), 10 * std::exp(-0.5), 0.02);
}

TEST(BodyMotion, SwitchesHoldItsPlaceOrItsRotation) {
    Lab lab;
    const auto floating = lab.crate({0, 100});
    floating->body().set_affected_by_gravity(false);
    const auto upright = lab.crate({100, 100});
    upright->body().set_allows_rotation(false);
    upright->body().apply_impulse({1, 0}, {0, 0});
    const auto pinned = lab.body({300, 100}, {.shape = Shape::box({40, 10}, {20, 0}), .pinned = true});
    const auto lift = lab.body({500, 0}, {.shape = Shape::circle(5), .type = BodyType::kinematic});
    lift->set_velocity({0, 60});
    lift->body().set_spin(90_deg);
    lab.ticks(10);

    EXPECT_EQ(floating->position(), Vec2(0, 100));
    EXPECT_EQ(upright->rotation(), 0_deg);
    EXPECT_LT(upright->position().y, 90);
    EXPECT_EQ(pinned->position(), Vec2(300, 100));
    EXPECT_LT(pinned->rotation(), -30_deg);
    EXPECT_TRUE(is_within(lift->position(), {500, 10}, 1e-3f));
    EXPECT_NEAR(lift->rotation().degrees(), 15, 1e-3);
}

TEST(BodyMotion, EveryShapeComesToRestOnTheFloor) {
    const Shape arch =
        Shape::polygon({{-20, -10}, {-10, -10}, {-10, 0}, {10, 0}, {10, -10}, {20, -10}, {20, 10}, {-20, 10}});
    const Shape dumbbell = Shape::compound({Shape::circle(10, {-20, 0}), Shape::circle(10, {20, 0})});
    const Shape oval = Shape::circle(10).transformed(Transform::from({}, {}, {3, 1}));
    for (const Shape& shape :
         {Shape::box({20, 20}), Shape::circle(10), Shape::capsule({50, 20}), arch, dumbbell, oval}) {
        for (const Shape& ground : {Shape::box({400, 20}, {0, -10}), Shape::chain({{-200, 0}, {3, 0}, {200, 0}})}) {
            Lab lab;
            lab.body({}, {.shape = ground, .type = BodyType::fixed});
            const auto node = lab.body({0, 60}, {.shape = shape});
            lab.ticks(150);
            EXPECT_NEAR(node->position().y, 10, ground.area() > 0 ? 0.5 : 0.65);  // a line has a skin
            EXPECT_TRUE(node->body().is_resting());
        }
    }
}

TEST(BodyMotion, ARestingBodyWakesWhenItsSupportGoesOrGravityTurns) {
    Lab lab;
    const auto shelf = lab.wall({0, -5}, {50, 10});
    lab.wall({200, -5}, {50, 10});
    const auto first = lab.crate({0, 15});
    const auto second = lab.crate({200, 15});
    lab.ticks(60);
    ASSERT_TRUE(first->body().is_resting());
    shelf->teleport({-500, 0});
    lab.ticks(10);
    EXPECT_LT(first->position().y, 0);
    ASSERT_TRUE(second->body().is_resting());
    lab.physics.set_gravity({0, 1470});
    lab.ticks(10);
    EXPECT_GT(second->position().y, 30);
}

TEST(BodyMotion, ABodyThatIsPutToRestStaysUntilItIsDisturbed) {
    Lab lab;
    const auto shelf = lab.wall({0, -5}, {50, 10});
    const auto crate = lab.crate({0, 17});
    crate->body().set_resting(true);
    lab.ticks(10);
    EXPECT_EQ(crate->position().y, 17);
    shelf->remove();
    lab.ticks(10);
    EXPECT_LT(crate->position().y, 10);
}

TEST(BodyMotion, FastBodiesAreNeitherSlowedNorLost) {
    Lab lab{{0, 0}};
    lab.wall({5000, 0}, {2, 400});
    const auto ball = lab.ball({}, 3);
    ball->set_velocity({30000, 0});
    lab.ticks(5);
    EXPECT_NEAR(ball->position().x, 2500, 0.1);
    lab.ticks(10);
    EXPECT_LT(ball->position().x, 5000);
}

TEST(BodyMotion, ABouncingBallStaysInsideItsLoop) {
    Lab lab{{0, 0}};
    lab.scene->set_body({.shape = Shape::loop(Rect{{}, {640, 480}})});
    const auto ball = lab.ball({320, 240}, 4);
    ball->body().set_restitution(1);
    ball->set_velocity({800, 1000});
    for (int tick = 0; tick < 10'000; ++tick) {
        lab.ticks(1);
        ASSERT_TRUE(Rect({}, {640, 480}).contains(ball->position())) << tick;
    }
    EXPECT_NEAR(length(ball->velocity()), length({800, 1000}), 13);
}

TEST(BodyMotion, ASlowBallBouncesOffAWall) {
    for (const Vec2 gravity : {Vec2{}, Lab::earth}) {
        Lab lab{gravity};
        lab.wall({30, 0}, {20, 4000});
        const auto ball = lab.ball({});
        ball->body().set_restitution(1);
        ball->set_velocity({20, 300});
        lab.ticks(60);
        EXPECT_NEAR(ball->velocity().x, -20, 0.2);
        EXPECT_NEAR(ball->velocity().y, 300 + gravity.y, 3);
    }
}

TEST(BodyMotion, AHeroWhoIsSteeredIntoAWallStandsStill) {
    for (const Shape& shape : {Shape::circle(10), Shape::box({20, 20})}) {
        for (const float speed : {66.0f, 68.0f, 70.0f, 100.0f, 150.0f, 200.0f, 600.0f}) {
            Lab lab{{0, 0}};
            lab.wall({60, 0}, {20, 200});
            const auto hero = lab.body({}, {.shape = shape, .allows_rotation = false});
            Vec2 last;
            const auto step = [&] {
                hero->set_velocity({speed, 0});
                return distance(std::exchange(last, hero->position()), hero->position());
            };
            greatest_in(lab, 60, step);
            EXPECT_LT(greatest_in(lab, 30, step), 0.01) << speed;
        }
    }
}

TEST(BodyMotion, ABallThatIsKickedOrKeptAtItsSpeedStillBounces) {
    Lab lab;
    lab.floor();
    const auto ball = lab.body({0, 10}, {.shape = Shape::circle(10), .restitution = 0.8f});
    lab.ticks(20);
    ball->set_velocity({0, -500});
    lab.ticks(1);
    EXPECT_GT(ball->velocity().y, 350);

    Lab shaft{{0, 0}};
    shaft.wall({-24, 0}, {20, 200});
    shaft.wall({24, 0}, {20, 200});
    const auto puck = shaft.body({}, {.shape = Shape::circle(10), .restitution = 0.5f});
    puck->set_velocity({600, 0});
    for (int tick = 0; tick < 60; ++tick) {
        shaft.ticks(1);
        ASSERT_GT(std::abs(puck->velocity().x), 100) << tick;
        puck->set_velocity(normalized(puck->velocity()) * 600);
    }
}

TEST(BodyMotion, ABoxSlidesOverTheSeamsOfAFloorOfBoxes) {
    Lab lab;
    for (int tile = 0; tile < 40; ++tile) {
        lab.wall({tile * 32, -16}, {32, 32}, blue)->body().set_restitution(0);
    }
    const auto box = lab.body({0, 15}, ideal(Shape::box({30, 30}), red));
    box->set_velocity({200, 0});
    lab.ticks(300);
    EXPECT_NEAR(box->position().x, 1000, 1);
    EXPECT_NEAR(box->position().y, 15, 0.5);
}

TEST(BodyMotion, ABallBouncesOffTheSeamOfTwoBricksAsOffOne) {
    for (const Angle tilt : {0_deg, 30_deg}) {
        for (int step = -40; step <= 40; ++step) {
            Lab lab;
            lab.scene->physics().set_gravity({});
            for (const float x : {-40.0f, 40.0f}) {
                const auto brick = lab.wall(rotated({x, -12}, tilt), {80, 24}, blue);
                brick->set_rotation(tilt);
                brick->body().set_friction(0);
            }
            const auto ball = lab.body(rotated({step / 4.0 - 30, 38 + step % 5}, tilt), ideal(Shape::circle(8), red));
            ball->body().set_restitution(1);
            ball->set_velocity(rotated({300, -300}, tilt));
            lab.ticks(20);
            EXPECT_TRUE(is_within(rotated(ball->velocity(), -tilt), {300, 300}, 0.1f)) << step;
        }
    }
}

TEST(BodyMotion, ABallBouncesOffTheOuterCornerOfARowOfBricks) {
    Lab lab;
    lab.scene->physics().set_gravity({});
    lab.wall({-40, -12}, {80, 24}, blue);
    lab.wall({-120, -12}, {80, 24}, blue);
    const auto ball = lab.body({40, 40}, ideal(Shape::circle(8), red));
    ball->body().set_restitution(1);
    ball->set_velocity({-300, -300});
    lab.ticks(20);
    EXPECT_TRUE(is_within(ball->velocity(), {300, 300}, 5));
}

TEST(BodyMotion, AVelocityThatIsSetAfterATimedPushHolds) {
    Lab lab{{0, 0}};
    const auto ball = lab.ball({});
    const Action stop = act::call([](Node& node) {
        node.set_velocity({});
        node.body().set_spin({});
    });
    ball->run(act::sequence(act::group(act::apply_impulse({5, 0}, 100ms), act::apply_torque(50, 100ms)), stop));
    lab.ticks(30);
    EXPECT_GT(ball->position().x, 1);
    EXPECT_EQ(ball->velocity(), Vec2{});
    EXPECT_EQ(ball->body().spin(), Angle{});
}

TEST(BodyMotion, ALimitOnSpeedAndSpinLeavesATimedPushItsEffect) {
    Lab lab{{0, 0}};
    const auto ball = lab.ball({});
    const Body body = ball->body();
    ball->run(act::group(act::apply_force({100 * body.mass(), 0}, 1s), act::apply_torque(body.inertia(), 1s)));
    ball->run(act::each_tick([body](Node& node, Seconds) {
        node.set_velocity({std::min(node.velocity().x, 80.0f), 0});
        body.set_spin(std::min(body.spin(), 2_rad));
    }));
    lab.ticks(70);
    EXPECT_NEAR(ball->velocity().x, 80, 0.01);
    EXPECT_NEAR(body.spin().radians(), 1, 0.01);
}

TEST(BodyMotion, ABodyThatIsPutToRestAfterATimedPushRests) {
    Lab lab{{0, 0}};
    const auto ball = lab.ball({});
    ball->run(act::apply_impulse({5, 0}, 100ms), [ball] { ball->body().set_resting(true); });
    lab.ticks(30);
    EXPECT_EQ(ball->velocity(), Vec2{});
}

}  // namespace puck::testing
