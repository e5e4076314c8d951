#include "support/game.hpp"

#include <puck/particles/emitter.hpp>
#include <puck/particles/presets.hpp>
#include <puck/scene/camera.hpp>

#include <algorithm>
#include <cmath>

namespace puck::testing {
namespace {

Vec2 first_particle(Ref<Emitter> emitter) {
    return emitter->particles().at(0).position;
}

}  // namespace

TEST(Emitter, GivesItsRateAtAnyTickRate) {
    for (const int ticks_per_second : {30, 60, 144}) {
        TestGame game{{.size = {200, 100}, .tick_rate = ticks_per_second}};
        const auto emitter = game.scene->add<Emitter>(EmitterOptions{.rate = 50, .lifetime = 10s, .speed = 10});
        game.app.advance(2s);
        ASSERT_EQ(emitter->particle_count(), 100);
        EXPECT_NEAR(emitter->particles().front().age.count(), 1.98, 1e-3);
        EXPECT_NEAR(length(first_particle(emitter)), 19.8, 0.01);
    }
}

TEST(Emitter, StopsAtItsTotalDurationOrRoom) {
    TestGame game;
    const auto add = [&](const EmitterOptions& options) { return game.scene->add<Emitter>(options); };
    const auto total = add({.rate = 100, .total = 7, .lifetime = 10s});
    const auto duration = add({.rate = 100, .delay = 250ms, .duration = 500ms, .lifetime = 10s});
    const auto room = add({.rate = 1e9, .max_alive = 20, .lifetime = 300ms});
    game.app.advance(250ms);
    EXPECT_EQ(duration->particle_count(), 0);
    game.app.advance(1s);
    EXPECT_EQ(total->particle_count(), 7);
    EXPECT_EQ(duration->particle_count(), 50);
    EXPECT_EQ(room->particle_count(), 20);
}

TEST(Emitter, KeepsTheLivingInOrderAsOthersDie) {
    TestGame game;
    const auto emitter =
        game.scene->add<Emitter>(EmitterOptions{.rate = 1000, .lifetime = {500ms, 400ms}, .speed = 100});
    game.app.advance(3s);
    const std::vector<ParticleState> all = emitter->particles();
    EXPECT_EQ(static_cast<int>(all.size()), emitter->particle_count());
    EXPECT_NEAR(all.size(), 500, 40);
    EXPECT_TRUE(std::ranges::is_sorted(all, std::greater{}, &ParticleState::age));
    for (const ParticleState& particle : all) {
        ASSERT_NEAR(length(particle.position), 100 * particle.age.count(), 0.01);
    }
}

TEST(Emitter, FollowsTheLawsOfMotion) {
    TestGame game;
    const auto one = [&](EmitterOptions options) {
        options.burst = 1;
        options.lifetime = 10s;
        options.direction = 0_deg;
        return game.scene->add<Emitter>(options);
    };
    const auto thrown = one({.speed = 30, .acceleration = {0, -100}});
    const auto dragged = one({.speed = 200, .drag = 10});
    const auto pushed = one({.distance = 10, .radial_acceleration = 20});
    const auto swirled = one({.distance = 1000, .tangential_acceleration = 20});
    const auto orbiting = one({.orbit = ParticleOrbit{.radius = {100, 0}, .angular_speed = 90_deg}});
    game.app.advance(1s);
    EXPECT_TRUE(is_near(first_particle(thrown), {30, -50}, 0.01f));
    EXPECT_TRUE(is_near(first_particle(dragged), {20, 0}, 0.01f));
    EXPECT_TRUE(is_near(first_particle(pushed), {20, 0}, 0.3f));
    EXPECT_TRUE(is_near(first_particle(swirled), {1000, 10}, 0.3f));
    EXPECT_TRUE(is_near(first_particle(orbiting), {0, 90}, 0.01f));
}

TEST(Emitter, ParticlesRideAlongOrStayBehind) {
    TestGame game;
    const auto world = game.scene->add<Node>();
    const auto ship = world->add<Node>();
    const auto riding = ship->add<Emitter>(EmitterOptions{.burst = 1});
    const auto left = ship->add<Emitter>(EmitterOptions{.burst = 1, .stay_behind = true});
    const auto in_world = ship->add<Emitter>(left->options());
    in_world->set_target(*world);
    ship->set_position({10, 0});
    game.ticks(1);
    ship->set_position({50, 0});
    world->set_position({0, 7});
    game.ticks(1);
    EXPECT_TRUE(is_near(first_particle(riding), {50, 7}));
    EXPECT_TRUE(is_near(first_particle(left), {10, 0}));
    EXPECT_TRUE(is_near(first_particle(in_world), {10, 7}));

    TestGame other;
    EXPECT_TRUE(throws([&] { left->set_target(*other.scene); }, "another scene"));
}

TEST(Emitter, WhatStaysBehindKeepsItsPlaceAcrossAMoveIntoTheHud) {
    TestGame game;
    game.scene->camera().teleport({600, 350});
    const auto emitter = game.scene->add<Emitter>(EmitterOptions{.burst = 1, .stay_behind = true});
    emitter->set_position({520, 350});
    game.ticks(1);
    emitter->set_parent(game.scene->hud());
    game.ticks(1);
    EXPECT_TRUE(is_near(first_particle(emitter), {520, 350}));
}

TEST(Emitter, TurnsAndScalesWhatStaysBehindButNotItsGravity) {
    TestGame game;
    const auto emitter = game.scene->add<Emitter>(EmitterOptions{
        .burst = 1, .lifetime = 2s, .direction = 0_deg, .speed = 10, .acceleration = {6, 0}, .stay_behind = true});
    emitter->set_rotation(90_deg);
    emitter->set_scale(2);
    game.app.advance(1s);
    EXPECT_TRUE(is_near(first_particle(emitter), {6, 20}, 0.01f));
}

TEST(Emitter, LeavesAnEvenTrailButNoneAcrossATeleport) {
    TestGame game;
    const auto emitter = game.scene->add<Emitter>(EmitterOptions{.rate = 600, .stay_behind = true});
    emitter->set_velocity({6000, 0});
    game.ticks(3);
    const std::vector<ParticleState> trail = emitter->particles();
    ASSERT_EQ(trail.size(), 30U);
    for (std::size_t index = 0; index < trail.size(); ++index) {
        EXPECT_NEAR(trail[index].position.x, 10.0 * (index + 1), 0.01);
    }

    emitter->clear();
    emitter->set_velocity({});
    emitter->after(1ms, [&] { emitter->teleport({0, 500}); });
    game.ticks(1);
    EXPECT_TRUE(is_near(first_particle(emitter), {0, 500}));
}

TEST(Emitter, FillsItsAreaEvenly) {
    TestGame game;
    const auto share_of = [&](const EmissionArea& area, bool (*is_in)(Vec2)) {
        const auto emitter = game.scene->add<Emitter>(EmitterOptions{.burst = 2000, .area = area});
        game.ticks(1);
        return std::ranges::count_if(emitter->particles(), is_in, &ParticleState::position) / 2000.0;
    };
    EXPECT_NEAR(share_of(EmissionArea::circle(10), [](Vec2 p) { return length(p) < 5; }), 0.25, 0.04);
    EXPECT_EQ(share_of(EmissionArea::ring(10, 2), [](Vec2 p) { return std::abs(length(p) - 10) <= 1.001f; }), 1);
    EXPECT_NEAR(share_of(EmissionArea::box({40, 2}), [](Vec2 p) { return p.x > 10; }), 0.25, 0.04);
    EXPECT_NEAR(share_of(EmissionArea::path({{0, 0}, {10, 0}, {10, 0}, {10, 30}}), [](Vec2 p) { return p.y == 0; }),
                0.25, 0.04);

    const auto outward = game.scene->add<Emitter>(
        EmitterOptions{.burst = 9, .area = EmissionArea::ring(10), .direction = 0_deg, .outward = true, .speed = 60});
    game.ticks(10);
    for (const ParticleState& particle : outward->particles()) {
        EXPECT_NEAR(length(particle.position), 20, 0.01);
    }
}

TEST(Emitter, PrewarmsWhereItWasPlacedAndInBoundedTime) {
    TestGame game;
    const auto emitter =
        game.scene->add<Emitter>(EmitterOptions{.rate = 100, .lifetime = 2s, .prewarm = 1e8s, .stay_behind = true});
    emitter->set_position({40, 30});
    game.ticks(1);
    EXPECT_NEAR(emitter->particle_count(), 200, 1);
    EXPECT_TRUE(is_near(first_particle(emitter), {40, 30}));
}

TEST(Emitter, FollowsPauseAndSpeed) {
    TestGame game;
    const auto world = game.scene->add<Node>();
    const auto emitter = world->add<Emitter>(EmitterOptions{.rate = 10, .burst = 1, .lifetime = 9s});
    game.app.advance(1s);
    world->set_paused(true);
    game.app.advance(3s);
    EXPECT_NEAR(emitter->particles().front().age.count(), 1, 1e-4);
    EXPECT_EQ(emitter->particle_count(), 11);
    world->set_paused(false);
    world->set_speed(2);
    game.app.advance(1s);
    EXPECT_NEAR(emitter->particles().front().age.count(), 3, 1e-4);
    EXPECT_EQ(emitter->particle_count(), 31);
}

TEST(Emitter, IsSteeredWhileItRuns) {
    TestGame game;
    const auto emitter = game.scene->add<Emitter>(EmitterOptions{.rate = 10, .lifetime = 9s, .stay_behind = true});
    emitter->set_intensity(3);
    game.app.advance(1s);
    emitter->set_emitting(false);
    emitter->burst(2, {5, 0});
    emitter->burst(1, {0, 8});
    game.app.advance(1s);
    ASSERT_EQ(emitter->particle_count(), 33);
    EXPECT_TRUE(is_near(emitter->particles()[31].position, {5, 0}));
    EXPECT_TRUE(is_near(emitter->particles()[32].position, {0, 8}));

    EmitterOptions faster = emitter->options();
    faster.rate = 20;
    emitter->set_options(faster);
    emitter->set_emitting(true);
    game.app.advance(1s);
    EXPECT_EQ(emitter->particle_count(), 93);
}

TEST(Emitter, FinishesWhenItsLastParticleDies) {
    TestGame game;
    const auto once = game.scene->add<Emitter>(EmitterOptions{.burst = 5, .removes_when_finished = true});
    const auto kept = game.scene->add<Emitter>(EmitterOptions{.burst = 5});
    const auto endless = game.scene->add<Emitter>(EmitterOptions{.rate = 60});
    int finishes = 0;
    kept->on_finish([&] { ++finishes; });
    game.ticks(59);
    EXPECT_TRUE(once);
    endless->finish();
    game.ticks(1);
    EXPECT_FALSE(once);
    EXPECT_EQ(finishes, 1);
    EXPECT_TRUE(endless);

    kept->restart();
    EXPECT_FALSE(kept->is_finished());
    game.ticks(100);
    EXPECT_EQ(finishes, 2);
    EXPECT_FALSE(endless);
}

TEST(Emitter, RunsTheSameDrawnOrNotAndLeavesTheGamesNumbersAlone) {
    TestGame drawn;
    TestGame unseen;
    const Rng untouched = drawn.scene->rng();
    const Ref<Emitter> one = drawn.scene->add<Emitter>(presets::explosion());
    const Ref<Emitter> other = unseen.scene->add<Emitter>(presets::explosion());
    while (one) {
        ASSERT_TRUE(other);
        ASSERT_TRUE(std::ranges::equal(one->particles(), other->particles(), {}, &ParticleState::position,
                                       &ParticleState::position));
        drawn.ticks(1);
        drawn.app.render();
        unseen.ticks(1);
        ASSERT_EQ(drawn.app.state_hash(), unseen.app.state_hash());
    }
    EXPECT_FALSE(other);
    EXPECT_EQ(drawn.scene->rng(), untouched);
}

TEST(Emitter, RefusesOptionsThatMakeNoSense) {
    const std::pair<EmitterOptions, const char*> cases[] = {
        {{.rate = -1}, "rate"},
        {{.burst = 2'000'000}, "burst"},
        {{.lifetime = -1s}, "lifetime"},
        {{.speed = {1, -1}}, "the spread of speed"},
        {{.acceleration = {0, NAN}}, "acceleration"},
        {{.alpha = {.keyframes = {{1, 0}, {0, 1}}}}, "keyframes of alpha"},
        {{.layers = {EmitterOptions{.drag = INFINITY}}}, "drag"},
    };
    TestGame game;
    for (const auto& refused : cases) {
        EXPECT_TRUE(throws([&] { game.scene->add<Emitter>(refused.first); }, refused.second));
    }
    game.ticks(1);
    EXPECT_EQ(game.scene->child_count(), 0);
    EXPECT_TRUE(throws([] { EmissionArea::circle(-1); }, "radius"));
    EXPECT_TRUE(throws([] { EmissionArea::path({}); }, "no points"));
}

TEST(Emitter, OptionsSurviveAnErrorWhileTheyAreWritten) {
    const auto write = [] {
        const EmitterOptions options{.scale = {.keyframes = {{0, 1}, {1, 0}}}, .layers = {presets::fire({.scale = 0})}};
    };
    EXPECT_TRUE(throws(write, "scale"));
}

TEST(Emitter, KeepsWhatAMutableCallbackHasCaptured) {
    TestGame game;
    const auto emitter = game.scene->add<Emitter>(EmitterOptions{.burst = 1, .lifetime = 100ms});
    emitter->on_finish([emitter, rounds_left = 3]() mutable {
        if (--rounds_left > 0) emitter->restart();
    });
    emitter->set_removes_when_finished(true);
    game.app.advance(250ms);
    EXPECT_TRUE(emitter);
    game.app.advance(250ms);
    EXPECT_FALSE(emitter);
}

TEST(Emitter, StillGoesWhenItsOptionsAreEditedAfterFinish) {
    TestGame game;
    const auto emitter = game.scene->add<Emitter>(EmitterOptions{.rate = 100, .lifetime = 200ms});
    game.app.advance(100ms);
    emitter->finish();
    EmitterOptions options = emitter->options();
    options.color = {colors::red};
    emitter->set_options(options);
    game.app.advance(1s);
    EXPECT_FALSE(emitter);
}

TEST(Emitter, ANewTargetLeavesTheLivingWhereTheyAre) {
    TestGame game;
    const auto world = game.scene->add<Node>();
    world->set_position({500, 300});
    world->set_rotation(90_deg);
    world->set_scale(2);
    const auto emitter = game.scene->add<Emitter>(
        EmitterOptions{.burst = 1, .lifetime = 10s, .direction = 0_deg, .speed = 60, .stay_behind = true});
    emitter->set_position({20, 30});
    game.app.advance(1s);

    emitter->burst(1);
    emitter->set_target(*world);
    game.app.advance(1s);
    EXPECT_LT(distance(emitter->particles().at(0).position, {140, 30}), 0.01f);
    EXPECT_LT(distance(emitter->particles().at(1).position, {80, 30}), 0.01f);
}

TEST(Emitter, ReportsFiniteParticlesUnderAHugeScale) {
    TestGame game;
    game.scene->set_scale(3e38f);
    const Ref<Emitter> emitter = game.scene->add<Emitter>(EmitterOptions{.burst = 4, .speed = 600});
    game.ticks(3);
    ASSERT_EQ(emitter->particle_count(), 4);
    for (const ParticleState& particle : emitter->particles()) {
        for (const float value : {particle.position.x, particle.position.y, particle.velocity.x, particle.velocity.y}) {
            EXPECT_TRUE(std::isfinite(value));
        }
    }
}

TEST(Emitter, ABurstInheritsTheVelocity) {
    TestGame game;
    const auto ship = game.scene->add();
    ship->set_velocity({300, 0});
    const auto sparks =
        ship->add<Emitter>(EmitterOptions{.burst = 1, .delay = 90ms, .stay_behind = true, .inherit_velocity = 1});
    game.ticks(5);
    sparks->burst(1);
    game.ticks(1);
    ASSERT_EQ(sparks->particle_count(), 2);
    for (const auto& particle : sparks->particles()) {
        EXPECT_NEAR(particle.velocity.x, 300, 1);
    }
}

TEST(Emitter, OneThatIsFinishingGoesThoughItsOptionsChange) {
    TestGame game;
    const auto fire = game.scene->add<Emitter>(EmitterOptions{.rate = 60});
    game.ticks(5);
    fire->finish();
    fire->set_options({.rate = 30});
    const auto kept = game.scene->add<Emitter>(EmitterOptions{.removes_when_finished = true});
    kept->set_emitting(false);
    kept->set_options({});
    game.ticks(200);
    EXPECT_FALSE(fire);
    EXPECT_TRUE(kept);
}

}  // namespace puck::testing
