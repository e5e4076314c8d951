// Loop points, limits for one sound, ducking and the effects of buses, as they are heard.

#include "formats/sound/loop_points.hpp"
#include "mixing.hpp"

namespace puck::testing {
namespace {

/// Stereo at the rate of the capture, in which each frame has a level of its own.
std::vector<float> counting_samples(int frames) {
    std::vector<float> samples;
    for (int frame = 0; frame < frames; ++frame)
        samples.insert(samples.end(), 2, static_cast<float>(frame) / 65'536);
    return samples;
}

std::string wav_with_loop(int frames, std::uint64_t first, std::uint64_t last) {
    const std::string body = wav_file(counting_samples(frames), 2, audio::capture_rate).substr(8) + "note" +
                             little_endian(3, 4) + "odd " + "smpl" + little_endian(60, 4) + std::string(28, '\0') +
                             little_endian(1, 4) + std::string(12, '\0') + little_endian(first, 4) +
                             little_endian(last, 4) + std::string(8, '\0');
    return "RIFF" + little_endian(body.size(), 4) + body;
}

void expect_looped(const std::vector<float>& heard, formats::FrameRange loop) {
    std::int64_t expected = 0;
    for (std::size_t frame = 0; frame < heard.size() / 2; ++frame) {
        ASSERT_EQ(heard[2 * frame] * 65'536, static_cast<float>(expected)) << frame;
        if (++expected == loop.end) expected = loop.start;
    }
}

Sound steady_tone(double hertz, int frames = 48'000) {
    const std::vector<float> wave = sine_wave(hertz, 0.25, frames, 48'000);
    return Sound::from_samples(interleaved(wave, wave), 2, 48'000);
}

double decibels_of(const std::vector<float>& samples) {
    return 20 * std::log10(typical_difference(samples, std::vector<float>(samples.size())));
}

TEST(LoopPoints, OfAFileAreExactToTheSample) {
    for (const SoundStorage storage : {SoundStorage::decoded, SoundStorage::streamed}) {
        for (const formats::FrameRange loop : {formats::FrameRange{1001, 30'008}, {0, 777}, {5000, 5002}}) {
            const Sound sound = audio::load_sound("theme", wav_with_loop(32'000, loop.start, loop.end - 1), storage);
            EXPECT_DOUBLE_EQ(sound.loop_start().count() * 48'000, static_cast<double>(loop.start));
            Studio studio;
            const Voice voice = studio.play(sound, {.loop = true});
            expect_looped(studio.record(90), loop);
            EXPECT_NEAR(voice.position().count() * 48'000, static_cast<double>(loop.wrapped(72'000)), 0.01);
        }
    }
}

TEST(LoopPoints, OfTheOptionsOverruleThemAndASoundThatPlaysOnceHasNone) {
    const Sound sound = audio::load_sound("theme", wav_with_loop(8000, 100, 199));
    Studio studio;
    studio.play(sound, {.loop = true, .loop_start = Seconds{1234.0 / 48'000}});
    expect_looped(studio.record(30), {1234, 8000});
    Studio once;
    const Voice voice = once.play(sound);
    expect_looped(once.record(10), {0, 8000});
    EXPECT_TRUE(voice.has_ended());

    EXPECT_THROW(studio.play(sound, {.loop = true, .loop_start = 1s}), Error);
    EXPECT_THROW(studio.play(sound, {.loop = true, .loop_start = 20ms, .loop_end = 10ms}), Error);
    EXPECT_THROW(studio.play(sound, {.loop_end = 10ms}), Error);
}

TEST(LoopPoints, ThatMakeNoSenseLeaveTheWholeSound) {
    for (const auto& [first, last] : {std::pair{0u, 0u}, {900u, 100u}, {5000u, 6000u}, {0u, 0xFFFFFFFFu}}) {
        const Sound sound = audio::load_sound("theme", wav_with_loop(1000, first, last));
        EXPECT_EQ(sound.loop_start(), 0s);
        EXPECT_EQ(sound.loop_end(), sound.duration());
    }
}

TEST(LoopPoints, AreReadFromCommentsInEachSpelling) {
    using Comments = std::vector<std::string_view>;
    for (const Comments& comments :
         {Comments{"LOOPSTART=1500", "TITLE=a", "LOOPLENGTH=500"}, Comments{"LoopEnd= 2000", "loop_start=1500"},
          Comments{"LOOP-START=0:01.5", "LOOP_END=00:00:02"}}) {
        const formats::FrameRange loop = formats::comment_loop(comments, 1000);
        EXPECT_EQ(loop.start, 1500);
        EXPECT_EQ(loop.end, 2000);
    }
}

TEST(LoopPoints, OfCompressedFilesJoinWithoutAClick) {
    for (const std::string name : {"looped.ogg", "looped.opus", "looped.flac"}) {
        const Sound sound = audio::load_sound(name, sound_fixture(name), SoundStorage::streamed);
        EXPECT_DOUBLE_EQ(sound.loop_start().count(), 0.125) << name;
        EXPECT_DOUBLE_EQ(sound.loop_end().count(), 0.875) << name;
        Studio studio;
        studio.play(sound, {.loop = true});
        studio.record(5);
        // One frame too many would double the step of its 400 Hz, and a loop of it all would cut a wave in half.
        EXPECT_LT(largest_step(studio.record(120)), 0.02) << name;
    }
}

TEST(VoicesOfOneSound, GiveWayToNewerOnes) {
    Studio studio;
    const Sound hit = level_sound(0.1f, 0.1f);
    const Voice other = studio.play(level_sound(0, 0.1f));
    const Voice first = studio.play(hit, {.max_voices = 3});
    for (int index = 0; index < 100; ++index)
        studio.play(hit, {.max_voices = 3});
    EXPECT_TRUE(first.has_ended());
    EXPECT_TRUE(other.is_playing());
    EXPECT_LT(distance(studio.level_after(2), {0.3, 0.4}), 1e-5);
    studio.play(hit, {.max_voices = 1});
    EXPECT_LT(distance(studio.level_after(2), {0.1, 0.2}), 1e-5);
}

TEST(Ducking, LowersTheMusicSmoothlyWhileAVoiceIsHeard) {
    Studio studio;
    studio.play(level_sound(0.5f, 0), {.loop = true, .bus = AudioBus::music});
    studio.play(level_sound(0, 0.25f), {.loop = true});
    studio.record(1);
    const Voice speech = studio.play(level_sound(0, 0, 60), {.ducks_music_to = 0.2f});
    EXPECT_LT(largest_step(studio.record(6)), 0.001);
    EXPECT_LT(distance(studio.level_after(1), {0.1, 0.25}), 1e-5);
    speech.pause();
    EXPECT_FLOAT_EQ(studio.level_after(30).x, 0.5f);
    speech.resume();
    studio.audio().set_muted(AudioBus::effects, true);
    EXPECT_FLOAT_EQ(studio.level_after(10).x, 0.5f);
    studio.audio().set_muted(AudioBus::effects, false);
    EXPECT_FLOAT_EQ(studio.level_after(10).x, 0.1f);
    EXPECT_FLOAT_EQ(studio.level_after(70).x, 0.5f);
}

TEST(LowPass, FallsTwelveDecibelsAnOctaveOnItsOwnBus) {
    const auto heard = [](double hertz, AudioBus filtered) {
        Studio studio;
        studio.audio().set_low_pass(filtered, 500);
        studio.play(steady_tone(hertz), {.bus = AudioBus::music});
        studio.record(6);
        return decibels_of(studio.record(6)) - 20 * std::log10(0.25 / std::numbers::sqrt2);
    };
    EXPECT_NEAR(heard(100, AudioBus::music), 0, 0.05);
    EXPECT_NEAR(heard(500, AudioBus::music), -3, 0.05);
    EXPECT_NEAR(heard(2000, AudioBus::music), -24.2, 0.2);
    EXPECT_NEAR(heard(2000, AudioBus::master), -24.2, 0.2);
    EXPECT_NEAR(heard(2000, AudioBus::effects), 0, 0.01);
}

TEST(LowPass, ComesAndGoesWithoutAClickAndLeavesNoTrace) {
    Studio studio;
    Studio plain;
    studio.play(hum(), {.loop = true});
    plain.play(hum(), {.loop = true});
    std::vector<float> heard = studio.record(2);
    for (const auto& [hertz, fade] :
         {std::pair{50.0f, 0ms}, {no_low_pass, 0ms}, {200.0f, 100ms}, {no_low_pass, 100ms}}) {
        studio.audio().set_low_pass(AudioBus::effects, hertz, fade);
        const std::vector<float> more = studio.record(8);
        heard.insert(heard.end(), more.begin(), more.end());
        EXPECT_EQ(studio.audio().low_pass(AudioBus::effects), hertz);
    }
    EXPECT_LT(largest_step(heard), 1.5f * hum_step);
    plain.record(34);
    EXPECT_EQ(studio.record(2), plain.record(2));

    studio.audio().set_low_pass(AudioBus::music, 200, 1s);
    studio.record(30);
    EXPECT_NEAR(studio.audio().low_pass(AudioBus::music), 2000, 1);
}

TEST(Reverb, FallsSixtyDecibelsInItsDecayAndThenIsSilent) {
    for (const int ticks : {30, 90}) {
        Studio studio;
        studio.audio().set_reverb(AudioBus::effects, {.amount = 0.5f, .decay = audio_tick * ticks});
        studio.play(steady_tone(440, 200));
        studio.record(6);
        const double early = decibels_of(studio.record(ticks / 2));
        EXPECT_GT(early, -60);
        EXPECT_NEAR(early - decibels_of(studio.record(ticks / 2)), 30, 3) << ticks;

        studio.audio().set_reverb(AudioBus::effects, {});
        EXPECT_NE(studio.level_after(2), Vec2{});
        EXPECT_EQ(studio.level_after(ticks * 3 / 2 + 15), Vec2{});
    }
}

TEST(Reverb, IsAboutAsLoudAsTheSoundAtOne) {
    std::vector<float> chord(std::size_t{2} * 48'000);
    for (int hertz = 200; hertz < 1500; hertz += 37) {
        const std::vector<float> wave = sine_wave(hertz, 0.005, 48'000, 48'000);
        for (std::size_t index = 0; index < chord.size(); ++index)
            chord[index] += wave[index / 2];
    }
    Studio studio;
    studio.audio().set_reverb(AudioBus::master, {.amount = 1, .decay = 700ms});
    studio.play(Sound::from_samples(chord, 2, 48'000), {.loop = true});
    studio.record(30);
    EXPECT_NEAR(decibels_of(studio.record(30)) - decibels_of(chord), 3, 2);
}

TEST(Reverb, IsSilencedByMutingAndBySuspending) {
    for (const bool mutes : {true, false}) {
        Studio studio;
        studio.audio().set_reverb(AudioBus::effects, {.amount = 1});
        studio.play(steady_tone(440, 2000));
        EXPECT_NE(studio.level_after(10), Vec2{});
        studio.audio().set_muted(AudioBus::master, mutes);
        studio.set_suspended(!mutes);
        EXPECT_EQ(studio.level_after(2), Vec2{});
        studio.audio().set_muted(AudioBus::master, false);
        studio.set_suspended(false);
        studio.play(steady_tone(440, 2000));
        EXPECT_NE(studio.level_after(10), Vec2{});
    }
}

}  // namespace
}  // namespace puck::testing
