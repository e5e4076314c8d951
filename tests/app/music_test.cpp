#include "hearing.hpp"
#include "support/scratch_folder.hpp"

#include <puck/effects/transitions.hpp>

namespace puck::testing {
namespace {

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

::testing::AssertionResult has_shares(App& app, Seconds time, Vec2 left_and_right) {
    app.advance(time);
    const std::vector<float> mix = app.take_sound();
    return is_near(Vec2{mix.end()[-2], mix.back()} * 2, left_and_right, 0.05f);
}

}  // namespace

TEST(SceneMusic, MusicPausesAndEndsWithItsScene) {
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

TEST(SceneMusic, MusicThatOutlivesItsScenePlaysOnUntilOtherMusicIsAskedFor) {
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

TEST(SceneMusic, LastingMusicThatIsFadingOutStartsAfresh) {
    TestGame game{with_ninja_assets()};
    const Voice first = game.scene->play_music("theme", {.outlives_scene = true});
    game.scene->stop_music(1s);
    const Voice second = game.scene->play_music("theme", {.outlives_scene = true});
    game.app.advance(2s);
    EXPECT_TRUE(first.has_ended());
    EXPECT_TRUE(second.is_playing());
}

TEST(SceneMusic, MusicCanBeMadeInCode) {
    TestGame game;
    game.app.capture_sound();
    game.scene->play_music(level_sound(0.2f, 0.1s), {.volume = 0.5f});
    EXPECT_NEAR(level_after(game.app, 1s), 0.1, 1e-3);
    EXPECT_TRUE(throws([&] { game.scene->play_music(Sound{}); }, "there is no sound"));
    EXPECT_TRUE(game.scene->music().is_playing());
    game.app.audio().set_muted(AudioBus::music, true);
    EXPECT_NEAR(level_after(game.app, 1s), 0, 1e-3);
}

TEST(SceneMusic, MusicCrossFadesOverTheTransitionOrItsOwnFade) {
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

TEST(SceneMusic, AnyMusicCrossFadesOverTheLongerOfTheTransitionAndItsFade) {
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

TEST(SceneMusic, ASceneComesBackToItsMusicWhereItLeftOff) {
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

TEST(SceneMusic, LastingMusicGoesOnInASceneThatComesBackToNone) {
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

TEST(SceneMusic, ASceneThatHasBeenLeftStopsOnlyItsOwnMusic) {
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

TEST(SceneMusic, LastingMusicWhoseVoiceWasStoppedStartsAfresh) {
    HeardGame game;
    const Sound tune = tune_in(true);
    game.scene->play_music(tune, lasting_options);
    game.ticks(2);
    game.scene->music().stop(1s);
    game.director.present<TunedScene>(tune, lasting_options);
    EXPECT_TRUE(has_shares(game.app, 2s, {1, 0}));
}

TEST(SceneMusic, PausedMusicStaysSilentWhenItIsFadedOut) {
    HeardGame game;
    const Voice music = game.scene->play_music(tune_in(true));
    game.ticks(10);
    game.scene->set_paused(true);
    game.ticks(10);
    game.scene->stop_music(1s);
    EXPECT_TRUE(has_shares(game.app, 100ms, {0, 0}));
    EXPECT_TRUE(music.has_ended());
}

TEST(SceneMusic, ASceneThatOnlyLetLastingMusicThroughStopsItAsItEnds) {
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

TEST(SceneMusic, MusicStaysDuckedThroughAHitStopButNotAPause) {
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

TEST(SceneMusic, LastingMusicThatIsAskedForAgainGoesOnFromWhereItWaits) {
    HeardGame game;
    const Sound tune = level_sound(0.1f, 10s);
    const Voice theme = game.scene->play_music(tune, lasting_options);
    game.app.advance(2s);
    game.director.push<TunedScene>(false, 0s);
    game.app.advance(1s);
    game.director.present<TunedScene>(tune, lasting_options);
    EXPECT_TRUE(has_shares(game.app, 1s, {0.2, 0.2}));
    EXPECT_NEAR(theme.position().count(), 3, 0.02);
    EXPECT_EQ(game.app.audio().voice_count(), 1);

    theme.pause();
    game.director.restart<TunedScene>(tune, lasting_options);
    EXPECT_TRUE(has_shares(game.app, 1s, {0.2, 0.2}));
    EXPECT_NEAR(theme.position().count(), 4, 0.02);
}

TEST(SceneMusic, TheOldTuneOfACrossFadeGoesWithTheNew) {
    const std::vector<void (*)(HeardGame&)> interruptions{
        [](HeardGame& game) { game.scene->stop_music(); },
        [](HeardGame& game) { game.scene->play_music(level_sound(0, 1s)); },
        [](HeardGame& game) { game.scene->set_paused(true); }, [](HeardGame& game) { game.scene->music().pause(); },
        [](HeardGame& game) { game.director.push<Scene>(); }};
    for (const auto interrupt : interruptions) {
        HeardGame game;
        game.scene->play_music(tune_in(true));
        game.ticks(2);
        game.scene->play_music(tune_in(false), {.fade = 4s});
        EXPECT_TRUE(has_shares(game.app, 1s, {0.75, 0.25}));
        interrupt(game);
        EXPECT_TRUE(has_shares(game.app, 100ms, {0, 0}));
    }

    HeardGame game;
    game.scene->play_music(tune_in(true));
    game.ticks(2);
    game.director.push<TunedScene>(false, 4s);
    EXPECT_TRUE(has_shares(game.app, 1s, {0.75, 0.25}));
    game.director.scene()->stop_music();
    EXPECT_TRUE(has_shares(game.app, 100ms, {0, 0}));
    game.director.pop();
    EXPECT_TRUE(has_shares(game.app, 100ms, {1, 0}));
}

TEST(SceneMusic, MusicThatIsStoppedWhileItRisesGetsNoLouder) {
    HeardGame game;
    game.scene->play_music(tune_in(true), {.fade = 1s});
    EXPECT_TRUE(has_shares(game.app, 400ms, {0.4, 0}));
    game.scene->stop_music(2s);
    EXPECT_TRUE(has_shares(game.app, 1s, {0.2, 0}));
}

TEST(SceneMusic, MusicKeepsItsPaceInSlowMotion) {
    TestGame game;
    const Voice music = game.scene->play_music(level_sound(0.2f, 2s));
    game.app.director().set_time_scale(0.25f);
    game.scene->set_speed(0.5f);
    game.ticks(60);
    EXPECT_NEAR(music.position().count(), 1, 1e-6);
}

TEST(SceneMusic, APositionFollowsWhatIsHeardAfterAStallAndReplays) {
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
