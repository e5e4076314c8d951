#include "support/game.hpp"
#include "support/scratch_folder.hpp"

#include <puck/actions/basic.hpp>
#include <puck/actions/motion.hpp>
#include <puck/actions/sound.hpp>
#include <puck/assets/assets.hpp>
#include <puck/effects/transitions.hpp>
#include <puck/scene/camera.hpp>

#include <cmath>

namespace puck::testing {
namespace {

// A stereo sound that holds one level, so that a sample of the mix is the sum of the levels that are heard.
Sound level_sound(float level, Seconds length) {
    return Sound::from_samples(std::vector<float>(static_cast<std::size_t>(length.count() * 96'000), level), 2, 48'000);
}

float level_after(App& app, Seconds time) {
    app.advance(time);
    return app.take_sound().back();
}

float loudest_after(App& app, Seconds time) {
    app.advance(0.1s);
    app.take_sound();
    app.advance(time);
    float loudest = 0;
    for (const float sample : app.take_sound()) {
        loudest = std::max(loudest, std::abs(sample));
    }
    return loudest;
}

AppOptions with_ninja_assets() {
    return {.assets = PUCK_SOURCE_DIR "/games/ninja/assets"};
}

}  // namespace

TEST(SceneSound, EffectsOverlapAndEndWithTheirNodes) {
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

TEST(SceneSound, MusicPausesAndEndsWithItsScene) {
    TestGame game{with_ninja_assets()};
    game.app.capture_sound();
    const Voice music = game.scene->play_music("theme");
    EXPECT_TRUE(music.sound().is_streamed());
    EXPECT_GT(loudest_after(game.app, 0.9s), 0.05f);

    game.app.director().push<Scene>();
    EXPECT_LT(loudest_after(game.app, 0.5s), 1e-3f);
    EXPECT_NEAR(music.position().count(), 1, 0.02);
    game.app.director().pop();
    EXPECT_GT(loudest_after(game.app, 0.5s), 0.05f);

    game.app.director().present<Scene>();
    EXPECT_LT(loudest_after(game.app, 0.5s), 1e-3f);
    EXPECT_TRUE(music.has_ended());
}

TEST(SceneSound, MusicThatOutlivesItsScenePlaysOnUntilOtherMusicIsAskedFor) {
    TestGame game{with_ninja_assets()};
    game.app.capture_sound();
    Director& director = game.app.director();
    const Voice tune = game.scene->play_music("theme", {.outlives_scene = true});

    director.push<Scene>();
    EXPECT_GT(loudest_after(game.app, 0.4s), 0.05f);
    director.restart<Scene>();
    EXPECT_GT(loudest_after(game.app, 0.4s), 0.05f);

    const Voice again = director.scene()->play_music("theme", {.volume = 0.5f, .outlives_scene = true});
    EXPECT_NEAR(again.position().count(), 1, 0.02);
    EXPECT_EQ(tune.volume(), 0.5f);
    EXPECT_EQ(game.app.audio().voice_count(), 1);

    const Voice own = director.scene()->play_music("theme");
    EXPECT_TRUE(tune.has_ended());
    EXPECT_EQ(own.position(), 0s);
}

TEST(SceneSound, LastingMusicThatIsFadingOutStartsAfresh) {
    TestGame game{with_ninja_assets()};
    const Voice first = game.scene->play_music("theme", {.outlives_scene = true});
    game.scene->stop_music(1s);
    const Voice second = game.scene->play_music("theme", {.outlives_scene = true});
    game.app.advance(2s);
    EXPECT_TRUE(first.has_ended());
    EXPECT_TRUE(second.is_playing());
}

TEST(SceneSound, APausedWorldIsSilentAndStillWhileItsMenuRuns) {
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

TEST(SceneSound, APositionalSoundPansWithItsNode) {
    TestGame game;
    game.app.capture_sound();
    const Sound mono = Sound::from_samples(std::vector<float>(48'000, 0.3f), 1, 48'000);
    game.box({195, 50})->play_sound(mono, {.positional = true});
    game.app.advance(0.2s);
    const std::vector<float> samples = game.app.take_sound();
    EXPECT_GT(samples.back(), 2 * samples[samples.size() - 2]);
}

TEST(SceneSound, AnActionsSoundOutlastsItsNode) {
    TestGame game{with_ninja_assets()};
    game.scene->add<Node>()->run(act::sequence(act::play_sound("win"), act::remove()));
    game.app.advance(0.2s);
    EXPECT_EQ(game.app.audio().voice_count(), 1);
}

TEST(SceneSound, MusicCanBeMadeInCode) {
    TestGame game;
    game.app.capture_sound();
    game.scene->play_music(level_sound(0.2f, 0.1s), {.volume = 0.5f});
    EXPECT_NEAR(level_after(game.app, 1s), 0.1, 1e-3);
    EXPECT_TRUE(throws([&] { game.scene->play_music(Sound{}); }, "there is no sound"));
    EXPECT_TRUE(game.scene->music().is_playing());
    game.app.audio().set_muted(AudioBus::music, true);
    EXPECT_NEAR(level_after(game.app, 1s), 0, 1e-3);
}

TEST(SceneSound, AnExplosionIsHeardWhereItsNodeEnded) {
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

TEST(SceneSound, AVoiceThatOutlivesItsNodeFollowsTheTimeScale) {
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

TEST(SceneSound, AVoiceThatIgnoresSpeedPlaysThroughAHitStop) {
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

TEST(SceneSound, AVoiceOutlivesANodeThatIsUnpausedJustBeforeItsEnd) {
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

namespace {

/// Heard in the left speaker or the right one, at a level of 0.5.
Sound tune_in(bool is_left) {
    std::vector<float> samples(9600);
    for (std::size_t index = is_left ? 0 : 1; index < samples.size(); index += 2) {
        samples[index] = 0.5f;
    }
    return Sound::from_samples(samples, 2, 48'000);
}

struct TunedScene : Scene {
    TunedScene(const Sound& tune, const MusicOptions& options) { play_music(tune, options); }
    TunedScene(bool is_left, Seconds fade, bool lasts = false)
        : TunedScene{tune_in(is_left), {.fade = fade, .outlives_scene = lasts}} {}
};

struct StoppingScene : TunedScene {
    using TunedScene::TunedScene;
    void on_stop() override { stop_music(500ms); }
};

constexpr MusicOptions lasting_options{.outlives_scene = true};

struct HeardGame : TestGame {
    HeardGame() { app.capture_sound(); }
    Director& director = app.director();
};

float largest_step_in(App& app, Seconds time) {
    app.advance(time);
    const std::vector<float> mix = app.take_sound();
    float largest = 0;
    for (std::size_t index = 2; index < mix.size(); ++index) {
        largest = std::max(largest, std::abs(mix[index] - mix[index - 2]));
    }
    return largest;
}

::testing::AssertionResult has_shares(App& app, Seconds time, Vec2 left_and_right) {
    app.advance(time);
    const std::vector<float> mix = app.take_sound();
    return is_near(Vec2{mix.end()[-2], mix.back()} * 2, left_and_right, 0.05f);
}

}  // namespace

TEST(SceneSound, MusicCrossFadesOverTheTransitionOrItsOwnFade) {
    for (const auto& [passage, fade] : {std::pair{1s, 0s}, {0s, 1s}, {1s, 1s}}) {
        App app{{.headless = true}};
        app.capture_sound();
        const Voice first = app.start<TunedScene>(true, 0s)->music();
        app.tick();
        app.director().push_with<TunedScene>(transition::cross_fade(passage), false, fade);
        EXPECT_TRUE(has_shares(app, 250ms, {0.75, 0.25}));
        EXPECT_TRUE(has_shares(app, 1s, {0, 1}));
        EXPECT_TRUE(first.is_paused());

        app.director().pop_with(transition::cross_fade(1s));
        EXPECT_TRUE(has_shares(app, 250ms, {0.25, 0.75}));
        EXPECT_TRUE(has_shares(app, 1s, {1, 0}));

        app.director().present_with<TunedScene>(transition::cross_fade(passage), false, fade);
        EXPECT_TRUE(has_shares(app, 500ms, {0.5, 0.5}));
        EXPECT_TRUE(has_shares(app, 1s, {0, 1}));
        EXPECT_EQ(app.audio().voice_count(), 1);
    }
}

TEST(SceneSound, AnyMusicCrossFadesOverTheLongerOfTheTransitionAndItsFade) {
    for (const auto& [passage, fade] : {std::pair{1000ms, 0ms}, {1000ms, 200ms}, {200ms, 1000ms}}) {
        for (const auto& [old_lasts, new_lasts] :
             {std::pair{false, false}, {false, true}, {true, false}, {true, true}}) {
            HeardGame game;
            game.app.start<TunedScene>(true, 0s, old_lasts);
            game.director.set_time_scale(0.25f);
            game.ticks(1);
            game.director.push_with<TunedScene>(transition::cross_fade(passage), false, fade, new_lasts);
            EXPECT_TRUE(has_shares(game.app, 250ms, {0.75, 0.25}));
            EXPECT_TRUE(has_shares(game.app, 1s, {0, 1}));

            game.director.pop_with(transition::cross_fade(1s));
            EXPECT_TRUE(has_shares(game.app, 250ms, {0.25, 0.75}));
            EXPECT_TRUE(has_shares(game.app, 1s, {1, 0}));

            game.director.present_with<TunedScene>(transition::cross_fade(passage), false, fade, new_lasts);
            EXPECT_TRUE(has_shares(game.app, 500ms, {0.5, 0.5}));
            EXPECT_LT(largest_step_in(game.app, 1s), 1e-3);
            EXPECT_TRUE(has_shares(game.app, 100ms, {0, 1}));
            EXPECT_EQ(game.app.audio().voice_count(), 1);
        }
    }
}

TEST(SceneSound, ASceneComesBackToItsMusicWhereItLeftOff) {
    HeardGame game;
    const Voice music = game.scene->play_music(level_sound(0.1f, 10s), lasting_options);
    game.director.push<Scene>();  // a pause menu
    EXPECT_TRUE(has_shares(game.app, 1s, {0.2, 0.2}));
    for (const bool lasts : {false, true}) {
        const Seconds left_at = music.position();
        game.director.push<TunedScene>(false, 0s, lasts);
        EXPECT_TRUE(has_shares(game.app, 1s, {0, 1}));
        game.director.push<Scene>();
        EXPECT_TRUE(has_shares(game.app, 1s, {0, lasts ? 1 : 0}));
        game.director.pop();
        EXPECT_TRUE(has_shares(game.app, 1s, {0, 1}));
        game.director.scene()->stop_music();
        EXPECT_TRUE(has_shares(game.app, 1s, {0, 0}));
        game.director.pop();
        EXPECT_TRUE(has_shares(game.app, 1s, {0.2, 0.2}));
        EXPECT_NEAR((music.position() - left_at).count(), 1, 0.02);
    }
}

TEST(SceneSound, LastingMusicGoesOnInASceneThatComesBackToNone) {
    HeardGame game;
    const Sound tune = tune_in(true);
    game.director.push<TunedScene>(tune, lasting_options);
    game.ticks(2);
    game.director.pop();
    EXPECT_TRUE(has_shares(game.app, 1s, {1, 0}));

    // A menu switches it off and on again.
    game.director.push<Scene>();
    game.ticks(2);
    game.director.scene()->stop_music();
    EXPECT_TRUE(has_shares(game.app, 1s, {0, 0}));
    game.director.scene()->play_music(tune, lasting_options);
    game.director.pop();
    EXPECT_TRUE(has_shares(game.app, 1s, {1, 0}));
    EXPECT_TRUE(game.scene->music().is_playing());
}

TEST(SceneSound, ASceneThatHasBeenLeftStopsOnlyItsOwnMusic) {
    const Sound left = tune_in(true);
    const Transition fade = transition::cross_fade(300ms);
    for (const Transition& passage : {Transition{}, fade, fade.with_outgoing_running()}) {
        HeardGame game;
        game.app.start<StoppingScene>(false, 0s);
        game.ticks(2);
        game.director.present_with<StoppingScene>(passage, left, lasting_options);
        EXPECT_TRUE(has_shares(game.app, 1s, {1, 0}));
        const Voice music = game.director.scene()->music();
        game.director.present_with<StoppingScene>(passage, left, lasting_options);
        EXPECT_TRUE(has_shares(game.app, 1s, {1, 0}));
        EXPECT_TRUE(music.is_playing());
        game.director.present_with<Scene>(passage);
        EXPECT_TRUE(has_shares(game.app, 1s, {0, 0}));
        EXPECT_EQ(game.app.audio().voice_count(), 0);
    }
}

TEST(SceneSound, LastingMusicWhoseVoiceWasStoppedStartsAfresh) {
    HeardGame game;
    const Sound tune = tune_in(true);
    game.scene->play_music(tune, lasting_options);
    game.ticks(2);
    game.scene->music().stop(1s);
    game.director.present<TunedScene>(tune, lasting_options);
    EXPECT_TRUE(has_shares(game.app, 2s, {1, 0}));
}

TEST(SceneSound, PausedMusicStaysSilentWhenItIsFadedOut) {
    HeardGame game;
    const Voice music = game.scene->play_music(tune_in(true));
    game.ticks(10);
    game.scene->set_paused(true);
    game.ticks(10);
    game.scene->stop_music(1s);
    EXPECT_TRUE(has_shares(game.app, 100ms, {0, 0}));
    EXPECT_TRUE(music.has_ended());
}

TEST(SceneSound, ASceneThatOnlyLetLastingMusicThroughStopsItAsItEnds) {
    struct Lobby : Scene {
        void on_stop() override { stop_music(); }
    };
    for (const bool is_asked_for : {false, true}) {
        HeardGame game;
        const Sound tune = tune_in(true);
        const Voice theme = game.scene->play_music(tune, lasting_options);
        game.director.push<Lobby>();
        game.ticks(2);
        is_asked_for ? game.director.present<TunedScene>(tune, lasting_options) : game.director.present<Scene>();
        game.ticks(2);
        EXPECT_EQ(theme.is_playing(), is_asked_for);
    }
}

TEST(SceneSound, APooledNodesSoundIsHeardWhereItIsThenPlaced) {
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

TEST(SceneSound, MusicStaysDuckedThroughAHitStopButNotAPause) {
    HeardGame game;
    game.scene->play_music(tune_in(true));
    const auto speaker = game.box({});
    speaker->play_sound(level_sound(0, 5s), {.ducks_music_to = 0.25f});
    EXPECT_TRUE(has_shares(game.app, 500ms, {0.25, 0}));
    game.director.hit_stop(400ms);
    EXPECT_TRUE(has_shares(game.app, 300ms, {0.25, 0}));
    speaker->set_paused(true);
    EXPECT_TRUE(has_shares(game.app, 600ms, {1, 0}));
}

TEST(SceneSound, EachTorchIsHeardWhenItComesIntoView) {
    for (const int max_voices : {0, 2}) {
        HeardGame game;
        const Sound crackle = level_sound(0.2f, 0.1s);
        for (int index = 0; index < 100; ++index) {
            // As from a constructor, before the node is placed.
            const auto torch = game.box({100, 50});
            torch->play_sound(crackle, {.loop = true, .max_voices = max_voices, .positional = true});
            torch->set_position({100 + 400 * index, 50});
        }
        EXPECT_NEAR(level_after(game.app, 100ms), 0.2, 0.01);
        for (const int index : {99, 50, 0}) {
            game.scene->camera().teleport({100 + 400 * index, 50});
            EXPECT_LT(largest_step_in(game.app, 100ms), 2e-3);
            EXPECT_NEAR(level_after(game.app, 100ms), 0.2, 0.01);
        }
        game.scene->play_sound(level_sound(0.3f, 1s));
        EXPECT_NEAR(level_after(game.app, 100ms), 0.5, 0.01);
    }
}

TEST(SceneSound, LoopsPastTheLimitWaitUnheardAndAreBounded) {
    HeardGame game;
    game.app.audio().set_voice_limit(4);
    const Sound hum = level_sound(0.1f, 0.1s);
    const SoundOptions placed{.loop = true, .positional = true};
    std::vector<Voice> near(8);
    for (Voice& voice : near) {
        voice = game.box({100, 50})->play_sound(hum, placed);
    }
    const auto far = game.box({5000, 50});
    for (int index = 0; index < 1100; ++index) {
        far->play_sound(hum, placed);
    }
    EXPECT_EQ(game.app.audio().voice_count(), 1024);
    EXPECT_NEAR(level_after(game.app, 100ms), 0.4, 0.01);
    for (std::size_t index = 3; index < near.size(); ++index) {
        near[index].stop();
    }
    EXPECT_NEAR(level_after(game.app, 100ms), 0.3, 0.01);
}

TEST(SceneSound, ACoveredScenesVoicesLeaveAMenuItsSounds) {
    struct Chiming : Scene {
        Chiming() { play_sound(level_sound(0.1f, 5s)); }
    };
    HeardGame game;
    const Sound hum = level_sound(0.01f, 0.1s);
    for (int index = 0; index < 64; ++index) {
        game.scene->play_sound(hum, {.loop = true});
    }
    game.ticks(2);
    game.director.push<Chiming>();
    EXPECT_NEAR(level_after(game.app, 100ms), 0.1, 1e-3);
    game.director.scene()->play_sound(level_sound(0.2f, 5s));
    EXPECT_NEAR(level_after(game.app, 100ms), 0.3, 1e-3);
    game.director.pop();
    EXPECT_NEAR(level_after(game.app, 100ms), 0.64, 1e-3);
}

TEST(SceneSound, ShotsThatAreFarOrPausedDoNotCutOffOneInView) {
    HeardGame game;
    const Sound shot = level_sound(0.2f, 5s);
    const SoundOptions options{.max_voices = 1, .positional = true};
    game.box({100, 50})->play_sound(shot, options);
    game.ticks(3);
    game.box({5000, 50})->play_sound(shot, options);
    game.box({350, 50})->play_sound(shot, options);  // faint
    const auto paused = game.box({100, 50});
    paused->set_paused(true);
    paused->play_sound(shot, {.max_voices = 1});
    EXPECT_NEAR(level_after(game.app, 100ms), 0.2, 1e-3);
}

TEST(SceneSound, AVoiceThatOutlivesItsNodeFollowsThePauseAndSpeedAboveIt) {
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

TEST(SceneSound, AMenusLastSoundIsHeardOverAPausedScene) {
    HeardGame game;
    game.scene->set_paused(true);
    const auto menu = game.scene->add<Node>();
    menu->set_ignores_pause(true);
    menu->add<Node>()->play_sound(level_sound(0.3f, 1s), {.outlives_node = true});
    menu->remove();
    EXPECT_NEAR(level_after(game.app, 500ms), 0.3, 1e-3);
}

TEST(SceneSound, AFrozenEnemyIsHeardToShatter) {
    HeardGame game;
    const auto enemy = game.box({});
    enemy->set_speed(0);
    game.ticks(3);
    enemy->play_sound(level_sound(0.3f, 1s), {.outlives_node = true});
    enemy->remove();
    EXPECT_NEAR(level_after(game.app, 900ms), 0.3, 1e-3);
    EXPECT_EQ(level_after(game.app, 200ms), 0);
}

TEST(SceneSound, APooledEnemyIsHeardWhereAndWhenItDies) {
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

TEST(SceneSound, MusicKeepsItsPaceInSlowMotion) {
    TestGame game;
    const Voice music = game.scene->play_music(level_sound(0.2f, 2s));
    game.app.director().set_time_scale(0.25f);
    game.scene->set_speed(0.5f);
    game.ticks(60);
    EXPECT_NEAR(music.position().count(), 1, 1e-6);
}

TEST(SceneSound, APositionFollowsWhatIsHeardAfterAStallAndReplays) {
    const ScratchFolder folder;
    std::vector<float> ramp(32'000);
    for (std::size_t index = 0; index < ramp.size(); ++index) {
        ramp[index] = static_cast<float>(index) / 32'000;
    }
    const Sound clock = Sound::from_samples(ramp, 2, 8000);  // its level is half of its position
    Seconds position{};
    {
        App app{{.size = {8, 8}, .headless = true, .record = folder.path("run")}};
        app.capture_sound();
        const Voice music = app.start<Scene>()->play_music(clock);
        for (const Seconds frame : {50ms, 400ms, 50ms, 700ms}) {
            app.frame(frame);
        }
        position = music.position();
        EXPECT_NEAR(position.count(), 1.2, 1e-3);
        EXPECT_NEAR(app.take_sound().back() * 2, 1.2, 0.01);
    }
    App app{{.size = {8, 8}, .headless = true, .replay = folder.path("run")}};
    const Voice music = app.start<Scene>()->play_music(clock);
    app.run();
    EXPECT_EQ(music.position(), position);
}

}  // namespace puck::testing
