#include "hearing.hpp"

#include <puck/scene/camera.hpp>

namespace puck::testing {

TEST(VoiceLimits, EachTorchIsHeardWhenItComesIntoView) {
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

TEST(VoiceLimits, LoopsPastTheLimitWaitUnheardAndAreBounded) {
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

TEST(VoiceLimits, ACoveredScenesVoicesLeaveAMenuItsSounds) {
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

TEST(VoiceLimits, ACrossFadeWithRoomForOneTuneEndsNeither) {
    struct Menu : Scene {
        Menu() { play_music(level_sound(0.1f, 1s)); }
    };
    HeardGame game;
    game.app.audio().set_voice_limit(1);
    game.scene->play_music(level_sound(0.4f, 1s));
    game.ticks(3);
    game.director.push_with<Menu>(transition::cross_fade(1s));
    EXPECT_NEAR(level_after(game.app, 2s), 0.1, 1e-3);
    game.director.pop_with(transition::cross_fade(1s));
    EXPECT_NEAR(level_after(game.app, 500ms), 0.2, 0.02);
    EXPECT_NEAR(level_after(game.app, 1s), 0.4, 1e-3);
    EXPECT_EQ(game.app.audio().voice_count(), 1);
}

TEST(VoiceLimits, APausedLoopOutlastsMoreShotsInATickThanAreKept) {
    HeardGame game;
    const Voice engine = game.scene->play_sound(level_sound(0.2f, 1s), {.loop = true});
    engine.pause();
    const Sound shot = level_sound(0.01f, 1s);
    const auto gun = game.box({100, 50});
    for (int index = 0; index < 1100; ++index) {
        gun->play_sound(shot, {.positional = true});
    }
    EXPECT_NEAR(level_after(game.app, 100ms), 0.64, 1e-3);
    EXPECT_FALSE(engine.has_ended());
}

TEST(VoiceLimits, ShotsThatAreFarOrPausedDoNotCutOffOneInView) {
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

}  // namespace puck::testing
