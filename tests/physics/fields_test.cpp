#include "core/trig.hpp"
#include "physics/lab.hpp"

#include <cmath>

namespace puck::testing {
namespace {

/// What a field at the origin does, in a second, to a body of 2 kg with a charge of 4.
Vec2 acceleration_in(const FieldOptions& options, Vec2 position, Vec2 velocity = {}) {
    Lab lab{{0, 0}};
    lab.scene->add<FieldNode>(options);
    const auto ball = lab.ball(position);
    ball->body().set_mass(2);
    ball->body().set_charge(4);
    ball->set_velocity(velocity);
    lab.ticks(1);
    return (ball->velocity() - velocity) * 60;
}

}  // namespace

TEST(Fields, EachTypeAcceleratesAsItSays) {
    const auto push = [](const FieldSample& sample) { return sample.position * sample.charge; };
    const std::pair<FieldOptions, Vec2> cases[] = {
        {{.type = FieldType::linear_gravity, .strength = 10, .direction = {1, 2}}, {10, 20}},
        {{.type = FieldType::radial_gravity, .strength = 100}, {-25, 0}},
        {{.strength = -100, .falloff = 1}, {50, 0}},
        {{.strength = 100, .min_distance = 600}, {-6.25, 0}},
        {{.type = FieldType::drag, .strength = 0.1f}, {0, -6}},
        {{.type = FieldType::vortex, .strength = 10}, {0, 10}},
        {{.type = FieldType::spring, .strength = 2}, {-600, 0}},
        {{.type = FieldType::electric, .strength = 10}, {20, 0}},
        {{.type = FieldType::magnetic, .strength = 0.05f}, {6, 0}},
        {{.type = FieldType::custom, .strength = 0.5f, .function = push}, {300, 0}},
    };
    for (const auto& [options, expected] : cases) {
        EXPECT_TRUE(is_within(acceleration_in(options, {300, 0}, {0, 60}), expected, 0.02f)) << int(options.type);
    }
}

TEST(Fields, AFunctionThatAddsBodiesLetsTheTickEnd) {
    Lab lab{{0, 0}};
    int calls = 0;
    const auto split = [&](const FieldSample&) {
        if (++calls < 1000) lab.ball({calls * 30, 30});
        return Vec2{};
    };
    for (int index = 0; index < 100; ++index) {
        lab.ball({index * 30, 0});
    }
    lab.scene->add<FieldNode>(FieldOptions{.type = FieldType::custom, .function = split});
    lab.ticks(1);
    EXPECT_EQ(calls, 100);
}

TEST(Fields, OrbitsAndMagneticCirclesClose) {
    const float period = 4;
    const float speed = 2 * pi * 150 / period;
    const FieldOptions gravity{.strength = speed * speed / 150};
    const FieldOptions magnet{.type = FieldType::magnetic, .strength = -2 * pi / period};
    for (const FieldOptions& options : {gravity, magnet}) {
        Lab lab{{0, 0}};
        lab.scene->add<FieldNode>(options);
        const auto moon = lab.body({150, 0}, {.shape = Shape::circle(5), .linear_damping = 0, .mass = 1, .charge = 1});
        moon->set_velocity({0, speed});
        lab.ticks(240);
        EXPECT_TRUE(is_within(moon->position(), {150, 0}, 1));
        EXPECT_NEAR(length(moon->velocity()), speed, 0.2);
    }
}

TEST(Fields, StrongDragStopsAndNeverReverses) {
    EXPECT_TRUE(
        is_within(acceleration_in({.type = FieldType::drag, .strength = 1e6f}, {}, {100, 0}), {-6000, 0}, 0.1f));
}

TEST(Fields, AVelocityFieldOverridesGravityAndTurnsWithItsNode) {
    Lab lab;
    lab.scene->add<FieldNode>(FieldOptions{.type = FieldType::velocity, .strength = 50})->set_rotation(90_deg);
    lab.scene->add<FieldNode>(FieldOptions{.type = FieldType::spring});
    const auto crate = lab.crate({0, 100});
    lab.ticks(60);
    EXPECT_TRUE(is_within(crate->position(), {50, 100}, 0.01f));
}

TEST(Fields, NoiseIsSmoothBoundedAndVaried) {
    const FieldOptions noise{.type = FieldType::noise, .strength = 100};
    Vec2 last = acceleration_in(noise, {});
    float way = 0;
    for (int x = 10; x < 400; x += 10) {
        const Vec2 here = acceleration_in(noise, {x, 0});
        EXPECT_LE(length(here), 100);
        EXPECT_LT(distance(here, last), 31);
        way += distance(here, std::exchange(last, here));
    }
    EXPECT_GT(way, 100);
    const FieldOptions turbulence{.type = FieldType::turbulence, .strength = 2};
    EXPECT_EQ(acceleration_in(turbulence, {30, 0}), Vec2{});
    EXPECT_TRUE(is_within(acceleration_in(turbulence, {30, 0}, {50, 0}), acceleration_in(noise, {30, 0}), 0.01f));
}

TEST(Fields, RegionsCombine) {
    const Shape disc = Shape::circle(10);
    const Shape right = Shape::box({20, 20}, {15, 0});
    const auto holds = [](const Region& region) {
        std::string marks;
        for (const float x : {0.0f, 7.0f, 20.0f, 50.0f}) {
            marks += region.contains({x, 0}) ? '#' : '.';
        }
        return marks;
    };
    EXPECT_EQ(holds({}), "####");
    EXPECT_EQ(holds(disc | right), "###.");
    EXPECT_EQ(holds(disc & right), ".#..");
    EXPECT_EQ(holds(disc - right), "#...");
    EXPECT_EQ(holds(~disc), "..##");
}

TEST(Fields, ARegionHasBoundsUnlessItGoesOnForEver) {
    const Region left = Shape::circle(10, {-20, 0});
    const Region right = Shape::circle(10, {20, 0});
    EXPECT_EQ((left | right).bounds(), (Rect{{-30, -10}, {30, 10}}));
    EXPECT_EQ((Region{} - ~right).bounds(), right.bounds());
    EXPECT_EQ((left - right).bounds(), left.bounds());
    for (const Region& endless : {Region{}, ~left, left | ~right, ~(left & right)}) {
        EXPECT_EQ(endless.bounds(), std::nullopt);
    }
}

TEST(Fields, EachOfManyActsWithinItsOwnTurnedAndScaledRegion) {
    Lab lab{{0, 0}};
    lab.scene->add<FieldNode>(FieldOptions{.type = FieldType::linear_gravity, .strength = 60});
    std::vector<Ref<Node>> balls;
    for (int index = 0; index < 50; ++index) {
        const auto field = lab.scene->add<FieldNode>(FieldOptions{.type = FieldType::linear_gravity,
                                                                  .strength = 60.0f * static_cast<float>(index),
                                                                  .region = Shape::box({20, 2}, {100, 0})});
        field->set_position({index * 100, 0});
        field->set_rotation(90_deg);
        field->set_scale(3);
        balls.emplace_back(lab.ball({index * 100, index % 2 == 0 ? 329 : 331}));
    }
    lab.ticks(1);
    for (int index = 0; index < 50; ++index) {
        EXPECT_TRUE(is_within(balls[index]->velocity(), {index % 2 == 0 ? index : 0, -1}, 0.1f)) << index;
    }
}

TEST(Fields, MasksRegionsAndExclusiveFieldsDecideWhatActs) {
    Lab lab{{0, 0}};
    const auto wind = lab.scene->add<FieldNode>(
        FieldOptions{.type = FieldType::linear_gravity, .strength = 60, .direction = {1, 0}, .category = red});
    const auto shelter = lab.scene->add<FieldNode>(FieldOptions{
        .type = FieldType::linear_gravity, .strength = 60, .region = Shape::circle(10), .exclusive = true});
    shelter->set_position({0, 200});
    shelter->set_scale(5);
    const auto blown = lab.ball({});
    const auto deaf = lab.ball({0, 100});
    const auto sheltered = lab.ball({0, 240});
    deaf->body().set_fields(blue);
    lab.ticks(1);
    wind->set_enabled(false);
    shelter->remove();
    lab.ticks(1);
    EXPECT_TRUE(is_within(blown->velocity(), {1, 0}, 1e-4f));
    EXPECT_EQ(deaf->velocity(), Vec2{});
    EXPECT_TRUE(is_within(sheltered->velocity(), {0, -1}, 1e-4f));
}

TEST(Fields, ABodyRestsInASteadyFieldAndWakesWhenItChanges) {
    Lab lab{{0, 0}};
    lab.floor();
    const auto field = lab.scene->add<FieldNode>(FieldOptions{.type = FieldType::linear_gravity, .strength = 1000});
    const auto crate = lab.crate({0, 30});
    lab.ticks(120);
    EXPECT_TRUE(crate->body().is_resting());
    field->run(act::strength_to(-1000, 500ms));
    lab.ticks(60);
    EXPECT_GT(crate->position().y, 100);
}

TEST(Fields, ParticlesFeelThoseInTheirMask) {
    Lab lab;
    lab.scene->add<FieldNode>(FieldOptions{.type = FieldType::linear_gravity, .strength = 100, .category = red});
    const auto felt = lab.scene->add<Emitter>(EmitterOptions{.burst = 100, .lifetime = Seconds{9}, .fields = red});
    const auto unfelt = lab.scene->add<Emitter>(EmitterOptions{.burst = 1, .lifetime = Seconds{9}, .fields = blue});
    felt->set_rotation(90_deg);
    lab.ticks(61);
    EXPECT_TRUE(is_within(felt->particles().back().position, {0, -50}, 1.5f));
    EXPECT_EQ(unfelt->particles().back().position, Vec2{});
}

TEST(ForceActions, GiveTheirWholeImpulseHoweverTheTimeFalls) {
    Lab lab{{0, 0}};
    const auto ball = lab.ball({});
    const Body body = ball->body();
    body.set_mass(2);
    ball->run(act::group(act::apply_force({100, 0}, 125ms), act::apply_impulse({0, 30}, 70ms),
                         act::apply_torque(body.inertia(), 250ms), act::apply_angular_impulse(body.inertia())));
    lab.ticks(20);
    EXPECT_TRUE(is_within(ball->velocity(), {6.25, 15}, 1e-3f));
    EXPECT_NEAR(body.spin().radians(), 1.25, 1e-4);

    ball->run(act::sequence(act::apply_impulse({0, 30}, ball->position() + Vec2{2, 0}).reversed(),
                            act::mass_to(5, 100ms), act::charge_to(-1, 100ms)));
    lab.ticks(20);
    EXPECT_TRUE(is_within(ball->velocity(), {6.25, 0}, 1e-3f));
    EXPECT_NEAR(body.spin().radians(), 1.25 - 60 / 100.0, 1e-4);
    EXPECT_EQ(body.mass(), 5);
    EXPECT_EQ(body.charge(), -1);
}

TEST(ForceActions, HoldABodyUpWhateverTheSubsteps) {
    enum class With { time_scale, physics_speed, own_speed, pause };
    for (const With with : {With::time_scale, With::physics_speed, With::own_speed, With::pause}) {
        Lab lab;
        const auto drone = lab.ball({});
        drone->run(act::apply_force(Lab::earth * -drone->body().mass(), 10s));
        if (with == With::time_scale || with == With::pause) lab.app.director().set_time_scale(2);
        if (with == With::physics_speed) lab.physics.set_speed(4);
        if (with == With::own_speed) drone->set_speed(3);
        lab.ticks(30);
        drone->set_paused(with == With::pause);
        lab.ticks(30);
        drone->set_paused(false);
        lab.ticks(30);
        EXPECT_NEAR(drone->position().y, 0, 0.5) << static_cast<int>(with);
    }
}

TEST(Fields, ABodyFallsWhenTheFieldThatHeldItGoes) {
    Lab lab;
    const auto crate = lab.crate({0, 300});
    const auto field = lab.scene->add<FieldNode>(FieldOptions{.type = FieldType::velocity, .strength = 0});
    lab.ticks(60);
    EXPECT_NEAR(crate->position().y, 300, 0.01);
    field->remove();
    lab.ticks(30);
    EXPECT_LT(crate->position().y, 150);
}

TEST(Fields, ABodyIsNotThrownByTheFieldThatItCarries) {
    Lab lab{{0, 0}};
    const auto system = lab.scene->add();
    system->set_position({100, 0});
    system->set_rotation(10_deg);
    const auto planet = lab.body({50, 50}, ideal(Shape::circle(20)), system);
    planet->add<FieldNode>(FieldOptions{.strength = 500});
    planet->set_velocity({37, 11});
    lab.ticks(60);
    EXPECT_TRUE(is_within(planet->velocity(), {37, 11}, 0.01f));
}

TEST(Fields, ABodyRestsUnderAStrongOne) {
    Lab lab;
    lab.floor();
    const auto crate = lab.crate({0, 15});
    lab.scene->add<FieldNode>(FieldOptions{.type = FieldType::linear_gravity, .strength = 3000});
    lab.ticks(120);
    EXPECT_TRUE(crate->body().is_resting());
}

}  // namespace puck::testing
