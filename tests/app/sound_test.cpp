#include "hearing.hpp"

#include <puck/actions/basic.hpp>
#include <puck/actions/motion.hpp>
#include <puck/actions/sound.hpp>
#include <puck/effects/transitions.hpp>
#include <puck/scene/camera.hpp>

namespace puck::testing {

TEST(NodeSounds, EffectsOverlapAndEndWithTheirNodes) {
    TestGame game;
    game.app.capture_sound();
    const Ref<Node> speaker = game.scene->add<Node>();
    game.scene->play_sound(level_sound(0.1f, 1s));
    EXPECT_NEAR(level_after(game.app, 0.2s), 0.1, 1e-3);
    speaker->play_sound(level_sound(0.2f, 5s));
    EXPECT_NEAR(level_after(game.app, 0.2s), 0.3, 1e-3);
    speaker->remove();
    EXPECT_NEAR(level_after(game.app, 0.2s), 0.1, 1e-3);
    EXPECT_NEAR(level_after(game.app, 0.6s), 0, 1e-3);
}

TEST(NodeSounds, APausedWorldIsSilentAndStillWhileItsMenuRuns) {
    TestGame game;
    game.app.capture_sound();
    const Ref<Node> world = game.scene->add<Node>();
    const Voice hum = world->play_sound(level_sound(0.2f, 10s));
    world->run(act::move_by({100, 0}, 10s));
    game.app.advance(1s);

    game.scene->set_paused(true);
    const Ref<Node> menu = game.scene->add<Node>();
    menu->set_ignores_pause(true);
    menu->set_alpha(0);
    menu->run(act::fade_in(0.3s));
    menu->play_sound(level_sound(0.05f, 10s));
    EXPECT_NEAR(level_after(game.app, 3s), 0.05, 1e-3);
    EXPECT_NEAR(hum.position().count(), 1, 1e-3);
    EXPECT_TRUE(is_near(world->position(), {10, 0}));
    EXPECT_EQ(menu->alpha(), 1);

    game.scene->set_paused(false);
    game.app.tick();
    EXPECT_TRUE(is_near(world->position(), {10 + 10 / 60.0, 0}));
}

TEST(NodeSounds, APositionalSoundPansWithItsNode) {
    TestGame game;
    game.app.capture_sound();
    const Sound mono = Sound::from_samples(std::vector<float>(48'000, 0.3f), 1, 48'000);
    game.box({195, 50})->play_sound(mono, {.positional = true});
    game.app.advance(0.2s);
    const std::vector<float> samples = game.app.take_sound();
    EXPECT_GT(samples.back(), 2 * samples[samples.size() - 2]);
}

TEST(NodeSounds, AnActionsSoundOutlastsItsNode) {
    TestGame game{with_ninja_assets()};
    game.scene->add<Node>()->run(act::sequence(act::play_sound("win"), act::remove()));
    game.app.advance(0.2s);
    EXPECT_EQ(game.app.audio().voice_count(), 1);
}

TEST(NodeSounds, AnExplosionIsHeardWhereItsNodeEnded) {
    TestGame game;
    game.app.capture_sound();
    const auto enemy = game.box({100, 50});
    enemy->play_sound(level_sound(0.3f, 5s), {.positional = true, .outlives_node = true});
    enemy->set_position({5000, 50});
    enemy->remove();
    EXPECT_EQ(level_after(game.app, 0.2s), 0);
    game.scene->camera().teleport({5000, 50});
    EXPECT_NEAR(level_after(game.app, 0.2s), 0.3, 0.01);
}

TEST(NodeSounds, AVoiceThatOutlivesItsNodeFollowsTheTimeScale) {
    TestGame game;
    game.app.director().set_time_scale(0);
    const auto enemy = game.box({});
    const Voice voice = enemy->play_sound(level_sound(0.3f, 5s), {.outlives_node = true});
    game.ticks(6);
    enemy->remove();
    game.ticks(6);
    EXPECT_EQ(voice.position(), 0s);
    game.app.director().set_time_scale(0.5f);
    game.ticks(60);
    EXPECT_NEAR(voice.position().count(), 0.5, 1e-6);
    game.app.start<Scene>();
    game.app.director().set_time_scale(1);
    game.ticks(60);
    EXPECT_NEAR(voice.position().count(), 1.5, 1e-6);
}

TEST(NodeSounds, AVoiceThatIgnoresSpeedPlaysThroughAHitStop) {
    TestGame game;
    const Voice voice = game.scene->play_sound(level_sound(0.3f, 5s), {.ignores_speed = true});
    game.app.director().set_time_scale(0);
    game.ticks(30);
    game.app.director().set_time_scale(1);
    game.scene->set_speed(0);
    game.ticks(30);
    game.scene->set_paused(true);
    game.ticks(30);
    EXPECT_NEAR(voice.position().count(), 1, 1e-6);
}

TEST(NodeSounds, AVoiceOutlivesANodeThatIsUnpausedJustBeforeItsEnd) {
    TestGame game;
    const auto enemy = game.box({});
    const Voice voice = enemy->play_sound(level_sound(0.3f, 5s), {.outlives_node = true});
    enemy->set_paused(true);
    game.ticks(2);
    enemy->set_paused(false);
    enemy->remove();
    game.ticks(60);
    EXPECT_NEAR(voice.position().count(), 1, 1e-6);
}

TEST(NodeSounds, APooledNodesSoundIsHeardWhereItIsThenPlaced) {
    HeardGame game;
    const auto shot = game.box({-5000, 0});
    shot->set_active(false);
    game.ticks(1);
    shot->play_sound(level_sound(0.5f, 1s), {.positional = true, .outlives_node = true});
    shot->set_position(game.scene->size() / 2);
    shot->set_active(true);
    game.ticks(10);
    EXPECT_GT(game.app.take_sound().back(), 0.1f);
}

TEST(NodeSounds, AVoiceThatOutlivesItsNodeFollowsThePauseAndSpeedAboveIt) {
    HeardGame game;
    const auto world = game.scene->add<Node>();
    const auto enemy = world->add<Node>();
    enemy->set_speed(0.5f);
    const Voice voice = enemy->play_sound(level_sound(0.3f, 10s), {.outlives_node = true});
    enemy->remove();
    EXPECT_NEAR(level_after(game.app, 1s), 0.3, 1e-3);
    world->set_paused(true);
    EXPECT_EQ(level_after(game.app, 1s), 0);
    world->set_paused(false);
    world->set_speed(4);
    game.ticks(60);
    EXPECT_NEAR(voice.position().count(), 2.5, 1e-6);

    world->remove();
    game.director.push_with<Scene>(transition::cross_fade(200ms));
    EXPECT_EQ(level_after(game.app, 1s), 0);
    game.director.pop();
    EXPECT_NEAR(level_after(game.app, 100ms), 0.3, 1e-3);
    game.director.push<Scene>();
    game.ticks(2);
    game.director.restart<Scene>();
    EXPECT_EQ(level_after(game.app, 100ms), 0);
    EXPECT_TRUE(voice.has_ended());
}

TEST(NodeSounds, AMenusLastSoundIsHeardOverAPausedScene) {
    HeardGame game;
    game.scene->set_paused(true);
    const auto menu = game.scene->add<Node>();
    menu->set_ignores_pause(true);
    menu->add<Node>()->play_sound(level_sound(0.3f, 1s), {.outlives_node = true});
    menu->remove();
    EXPECT_NEAR(level_after(game.app, 500ms), 0.3, 1e-3);
}

TEST(NodeSounds, AFrozenEnemyIsHeardToShatter) {
    HeardGame game;
    const auto enemy = game.box({});
    enemy->set_speed(0);
    game.ticks(3);
    enemy->play_sound(level_sound(0.3f, 1s), {.outlives_node = true});
    enemy->remove();
    EXPECT_NEAR(level_after(game.app, 900ms), 0.3, 1e-3);
    EXPECT_EQ(level_after(game.app, 200ms), 0);
}

TEST(NodeSounds, APooledEnemyIsHeardWhereAndWhenItDies) {
    HeardGame game;
    const auto enemy = game.box({100, 50});
    enemy->play_sound(level_sound(0.05f, 0.1s), {.loop = true});
    enemy->play_sound(level_sound(0.3f, 1s), {.positional = true, .outlives_node = true});
    enemy->set_active(false);
    enemy->play_sound(level_sound(0.1f, 1s), {.outlives_node = true});
    enemy->set_position({5000, 50});
    EXPECT_NEAR(level_after(game.app, 900ms), 0.4, 1e-3);
    game.app.advance(200ms);
    enemy->set_active(true);
    EXPECT_NEAR(level_after(game.app, 200ms), 0.05, 1e-3);
}

TEST(NodeSounds, AStoppedVoiceDoesNotComeBackWithItsNode) {
    HeardGame game;
    const Sound engine = level_sound(0.3f, 0.1s);
    const auto ship = game.box({});
    const auto part = ship->add<Node>();
    part->play_sound(engine, {.loop = true, .fade_out = 1s});
    const Voice pooled = ship->play_sound(engine, {.loop = true});
    game.ticks(2);
    part->remove();
    pooled.stop(1s);
    ship->set_active(false);
    game.ticks(2);
    ship->set_active(true);
    EXPECT_EQ(level_after(game.app, 100ms), 0);

    const Voice covered = ship->play_sound(engine, {.loop = true});
    game.director.push<Scene>();
    game.ticks(2);
    covered.stop(1s);
    game.director.pop();
    EXPECT_EQ(level_after(game.app, 100ms), 0);
}

TEST(NodeSounds, AVoiceThatIsResumedAndStoppedInOneTickFades) {
    enum class Held { itself, node, parked_node, heir };
    for (const Held held : {Held::itself, Held::node, Held::parked_node, Held::heir}) {
        HeardGame game;
        const auto world = game.scene->add<Node>();
        const auto player = world->add<Node>();
        const Voice voice = player->play_sound(level_sound(0.4f, 3s), {.outlives_node = held == Held::heir});
        if (held == Held::heir) player->remove();
        game.ticks(2);
        if (held == Held::itself) voice.pause();
        world->set_paused(held == Held::node || held == Held::heir);
        world->set_active(held != Held::parked_node);
        EXPECT_EQ(level_after(game.app, 100ms), 0);

        voice.resume();
        world->set_paused(false);
        world->set_active(true);
        voice.stop(1s);
        SCOPED_TRACE(static_cast<int>(held));
        EXPECT_LT(largest_step_in(game.app, 100ms), 0.001f);
        EXPECT_NEAR(level_after(game.app, 400ms), 0.2, 0.01);
    }
}

TEST(NodeSounds, AVoiceThatIsStoppedAsItsSceneIsUncoveredFades) {
    struct Level : Scene {
        void on_resume() override { hum.stop(1s); }
        Voice hum = play_sound(level_sound(0.4f, 3s));
    };
    HeardGame game;
    game.director.present<Level>();
    game.ticks(2);
    game.director.push<Scene>();
    EXPECT_EQ(level_after(game.app, 100ms), 0);
    game.director.pop();
    EXPECT_NEAR(level_after(game.app, 500ms), 0.2, 0.01);
}

TEST(NodeSounds, AFadeWaitsThroughAPause) {
    HeardGame game;
    game.scene->play_sound(level_sound(0.4f, 0.1s), {.loop = true}).stop(1s);
    game.scene->set_paused(true);
    EXPECT_EQ(level_after(game.app, 2s), 0);
    game.scene->set_paused(false);
    EXPECT_NEAR(level_after(game.app, 500ms), 0.2, 0.01);
}

}  // namespace puck::testing
