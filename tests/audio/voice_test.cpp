#include "audio/sound_storage.hpp"
#include "mixing.hpp"

namespace puck::testing {

TEST(Sound, DescribesItsSamplesAndRefusesBadOnes) {
    const Sound sound = Sound::from_samples(test_tones(), 2, 24'000);
    EXPECT_EQ(sound.duration(), 250ms);
    EXPECT_EQ(sound.frame_count(), 6000);
    EXPECT_EQ(sound.channels(), 2);
    EXPECT_EQ(sound.rate(), 24'000);
    EXPECT_FALSE(Sound{});
    EXPECT_EQ(Sound{}.duration(), 0s);

    EXPECT_TRUE(throws([] { Sound::from_samples({}, 1, 8000); }, "count of samples"));
    EXPECT_TRUE(throws([] { Sound::from_samples({0}, 2, 8000); }, "whole pairs"));
    EXPECT_TRUE(throws([] { Sound::from_samples({0}, 0, 8000); }, "channels"));
    EXPECT_TRUE(throws([] { Sound::from_samples({0}, 1, 0); }, "the rate"));
    EXPECT_TRUE(throws([] { Sound::from_samples({NAN}, 1, 8000); }, "a sample"));
}

TEST(Sound, IsStreamedWhenLong) {
    EXPECT_FALSE(audio::load_sound("a", wav_file(std::vector<float>(10'000), 1, 1000)).is_streamed());
    const std::string longer = wav_file(std::vector<float>(10'001), 1, 1000);
    EXPECT_TRUE(audio::load_sound("a", longer).is_streamed());
    EXPECT_FALSE(audio::load_sound("a", longer, SoundStorage::decoded).is_streamed());
}

TEST(Sound, RefusesACutStreamWhenItIsLoaded) {
    const std::string flac = sound_fixture("tones.flac");
    EXPECT_TRUE(throws([&] { audio::load_sound("a.flac", flac.substr(0, flac.size() - 99), SoundStorage::streamed); },
                       "a.flac: frame 5999"));
}

TEST(Voice, EndsInTheTickThatItsSoundDoes) {
    for (const auto& [pitch, ticks] : {std::pair{1.0f, 15}, {0.5f, 30}, {3.0f, 5}}) {
        audio::Mixer mixer{audio::Output::none};
        const Voice voice = mixer.play(quarter_second(), {.pitch = pitch});
        run_ticks(mixer, ticks - 1);
        EXPECT_TRUE(voice.is_playing());
        EXPECT_NEAR(voice.position().count(), pitch * (ticks - 1) / 60.0, 1e-9);
        run_ticks(mixer, 1);
        EXPECT_TRUE(voice.has_ended());
    }
}

TEST(Voice, LoopsAndSeeks) {
    audio::Mixer mixer{audio::Output::none};
    const Voice loop = mixer.play(quarter_second(), {.loop = true, .start = 100ms});
    run_ticks(mixer, 60 * 60 + 9);
    EXPECT_NEAR(loop.position().count(), 0, 1e-9);
    loop.seek(1050ms);
    EXPECT_NEAR(loop.position().count(), 0.05, 1e-9);

    const Voice once = mixer.play(quarter_second());
    once.seek(1s);
    EXPECT_TRUE(once.has_ended());
}

TEST(Voice, IsSafeAfterItsMixerHasGone) {
    Voice voice;
    {
        Studio studio;
        voice = studio.play(quarter_second());
        studio.record(1);
    }
    voice.set_volume(2);
    voice.resume();
    voice.stop(1s);
    EXPECT_TRUE(voice.has_ended());
    EXPECT_FALSE(voice.is_playing() || voice.is_paused() || voice.sound());
    EXPECT_EQ(voice.position(), 0s);
}

TEST(Voice, FadesItsVolumeApartFromStopping) {
    audio::Mixer mixer{audio::Output::none};
    const Voice voice = mixer.play(quarter_second(), {.loop = true});
    voice.fade_to(0, 1s);
    run_ticks(mixer, 15);
    EXPECT_FLOAT_EQ(voice.volume(), 0.75f);
    run_ticks(mixer, 60);
    EXPECT_TRUE(voice.is_playing());

    voice.stop(500ms);
    voice.stop(9s);
    voice.set_volume(1);
    run_ticks(mixer, 29);
    EXPECT_TRUE(voice.is_playing());
    run_ticks(mixer, 1);
    EXPECT_TRUE(voice.has_ended());
}

TEST(Voice, FollowsItsOwnersPauseAndSpeedUnlessItOptsOut) {
    audio::Mixer mixer{audio::Output::none};
    const Sound sound = Sound::from_samples(std::vector<float>(10'000), 1, 1000);
    const Voice world = mixer.play(sound);
    const Voice menu = mixer.play(sound, {.ignores_pause = true, .ignores_speed = true});
    run_ticks(mixer, 60);

    mixer.update_owners([](audio::Owner& owner) { owner.paused = true; });
    run_ticks(mixer, 180);
    EXPECT_TRUE(world.is_paused());
    EXPECT_NEAR(world.position().count(), 1, 1e-9);

    mixer.update_owners([](audio::Owner& owner) { owner = {.speed = 0.5f}; });
    run_ticks(mixer, 60);
    EXPECT_NEAR(world.position().count(), 1.5, 1e-9);
    EXPECT_NEAR(menu.position().count(), 5, 1e-9);
}

TEST(Voice, EndsFadesOrPlaysOnWhenItsOwnerEnds) {
    audio::Mixer mixer{audio::Output::none};
    const Voice plain = mixer.play(quarter_second(), {}, 1);
    const Voice fading = mixer.play(quarter_second(), {.fade_out = 100ms}, 1);
    const Voice outliving = mixer.play(quarter_second(), {.outlives_node = true}, 1);
    const Voice paused = mixer.play(quarter_second(), {.outlives_node = true}, 1);
    const Voice other = mixer.play(quarter_second(), {}, 2);
    paused.pause();
    std::vector<Voice> found;
    mixer.find_voices(1, found);
    EXPECT_EQ(found.size(), 4);

    mixer.update_owners([](audio::Owner& owner) { owner.ended = owner.id == 1; });
    EXPECT_TRUE(plain.has_ended() && paused.has_ended());
    EXPECT_TRUE(fading.is_playing());
    mixer.update_owners([](const audio::Owner& owner) { EXPECT_EQ(owner.id, 2); });
    run_ticks(mixer, 6);
    EXPECT_TRUE(fading.has_ended());
    EXPECT_TRUE(outliving.is_playing() && other.is_playing());
}

TEST(Voice, TheLimitDropsTheLeastImportantThenTheOldest) {
    audio::Mixer mixer{audio::Output::none};
    mixer.audio().set_voice_limit(4);
    const Sound sound = quarter_second();
    const Voice music = mixer.play(sound, {.bus = AudioBus::music});
    const Voice important = mixer.play(sound, {.priority = 5});
    const Voice older = mixer.play(sound);
    const Voice newer = mixer.play(sound);

    EXPECT_TRUE(mixer.play(sound, {.priority = -1}).has_ended());
    EXPECT_TRUE(older.is_playing());
    EXPECT_TRUE(mixer.play(sound).is_playing());
    EXPECT_TRUE(older.has_ended() && newer.is_playing());

    mixer.audio().set_voice_limit(2);
    EXPECT_TRUE(music.is_playing() && important.is_playing());
    mixer.audio().stop(AudioBus::effects);
    EXPECT_TRUE(music.is_playing());
    EXPECT_EQ(mixer.audio().voice_count(), 1);
}

TEST(Voice, RefusesBadArguments) {
    audio::Mixer mixer{audio::Output::none};
    const Sound sound = quarter_second();
    EXPECT_TRUE(throws([&] { mixer.play({}); }, "the Sound is empty"));
    EXPECT_TRUE(throws([&] { mixer.play(sound, {.volume = NAN}); }, "the volume"));
    EXPECT_TRUE(throws([&] { mixer.play(sound, {.pitch = 0}); }, "the pitch"));
    EXPECT_TRUE(throws([&] { mixer.play(sound, {.loop = true, .outlives_node = true}); }, "never end"));
    EXPECT_TRUE(throws([] { Voice{}.set_pan(2); }, "the pan"));
    EXPECT_TRUE(throws([] { Voice{}.stop(-1s); }, "the fade"));
    EXPECT_TRUE(throws([&] { mixer.audio().set_voice_limit(0); }, "the limit"));
    EXPECT_EQ(mixer.audio().voice_count(), 0);
}

TEST(Voice, ALoopAndALongSpeechOutlastAHailOfShots) {
    audio::Mixer mixer{audio::Output::none};
    const Voice engine = mixer.play(quarter_second(), {.loop = true});
    const Voice speech = mixer.play(Sound::from_samples(std::vector<float>(48'000), 1, 8000));
    for (int shot = 0; shot < 200; ++shot) {
        EXPECT_TRUE(mixer.play(quarter_second()).is_playing());
    }
    EXPECT_TRUE(engine.is_playing() && speech.is_playing());
}

TEST(Voice, OneThatASlowTickStartedWasNotHeardDuringThatTick) {
    audio::Mixer mixer{audio::Output::none};
    const Sound sound = Sound::from_samples(std::vector<float>(48'000), 1, 8000);
    const Voice old = mixer.play(sound);
    mixer.advance(1s);
    const Voice young = mixer.play(sound);
    mixer.advance(20ms);
    mixer.catch_up(2s, 1500ms);
    EXPECT_NEAR(old.position().count(), 3.02, 1e-6);
    EXPECT_NEAR(young.position().count(), 0.52, 1e-6);
}

}  // namespace puck::testing
