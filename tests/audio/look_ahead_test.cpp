#include "audio/device.hpp"
#include "audio/look_ahead.hpp"
#include "mixing.hpp"

namespace puck::testing {
namespace {

/// Does what a browser does with the pieces, by a clock that the test moves.
struct ScheduledOutput final : audio::Device {
    State poll() override { return State::playing; }

    void send(std::span<const audio::Cue> cues) override {
        look_ahead.add(cues);
        const auto [first_frame, samples] = look_ahead.next(clock);
        if (samples.empty()) return;
        ++pieces;
        EXPECT_GE(first_frame, clock);
        scheduled.resize(2 * static_cast<std::size_t>(first_frame));
        scheduled.insert(scheduled.end(), samples.begin(), samples.end());
    }

    audio::LookAhead look_ahead{audio::capture_rate};
    std::int64_t clock = 0;
    int pieces = 0;
    std::vector<float> scheduled;
};

struct Browser {
    /// Each tick is followed by this many ticks' worth of time.
    void run(int ticks, int length = 1) {
        for (int i = 0; i < ticks; ++i) {
            mixer.advance(audio_tick);
            output->clock += std::int64_t{length} * frames_per_tick;
        }
    }

    std::vector<float> heard() const {
        std::vector<float> samples = output->scheduled;
        samples.resize(2 * static_cast<std::size_t>(output->clock));
        return samples;
    }

    ScheduledOutput* output = new ScheduledOutput;
    audio::Mixer mixer{std::unique_ptr<audio::Device>{output}};
};

}  // namespace

TEST(LookAhead, IsHeardJustAsACaptureThroughEveryKindOfChange) {
    const Sound music = audio::load_sound("music", sound_fixture("tones.ogg"), SoundStorage::streamed);
    const auto script = [&](audio::Mixer& mixer, const auto& run) {
        const Voice voice = mixer.play(music, {.loop = true});
        run(3);
        mixer.play(level_sound(0.9f, 0.9f, 2));
        run(4);
        voice.fade_to(0.5f, 50ms);
        run(4);
        voice.pause();
        run(2);
        voice.resume();
        voice.set_pitch(1.5f);
        run(20);
        voice.seek(100ms);
        run(2);
        voice.stop();
        run(3);
    };
    Browser browser;
    Studio studio;
    script(browser.mixer, [&](int ticks) { browser.run(ticks); });
    script(studio, [&](int ticks) { run_ticks(studio, ticks); });
    EXPECT_LT(largest_difference(browser.heard(), studio.take_samples()), 1e-5);
}

TEST(LookAhead, IsHeardJustAsACaptureWithLoopPointsAndEffects) {
    const Sound music = audio::load_sound("music", sound_fixture("tones.ogg"), SoundStorage::streamed);
    const auto script = [&](audio::Mixer& mixer, const auto& run) {
        mixer.audio().set_reverb(AudioBus::master, {.amount = 0.5f, .decay = 500ms});
        const Voice voice =
            mixer.play(music, {.loop = true, .loop_start = 20ms, .loop_end = 70ms, .bus = AudioBus::music});
        run(3);
        mixer.audio().set_low_pass(AudioBus::music, 300, 30ms);
        mixer.play(level_sound(0.1f, 0.1f, 2), {.ducks_music_to = 0.9f});
        run(10);
        voice.stop();
        run(40);
    };
    Browser browser;
    Studio studio;
    script(browser.mixer, [&](int ticks) { browser.run(ticks); });
    script(studio, [&](int ticks) { run_ticks(studio, ticks); });
    EXPECT_LT(largest_difference(browser.heard(), studio.take_samples()), 1e-5);
}

TEST(LookAhead, PlaysOnThroughASlowFrameAndMixesSeldomWhileNothingChanges) {
    Browser browser;
    Studio studio;
    browser.run(5);
    EXPECT_EQ(browser.output->pieces, 0);
    run_ticks(studio, 5);
    browser.mixer.play(hum(), {.loop = true});
    studio.play(hum(), {.loop = true});
    browser.run(11);
    browser.run(1, 23);
    browser.run(6);
    EXPECT_LT(largest_difference(browser.heard(), studio.record(40)), 1e-5);
    EXPECT_EQ(browser.output->pieces, 3);
}

TEST(LookAhead, IsShorterForACrowdOfLongSoundsButNotOfShortOnes) {
    for (const auto& [ticks, least, most] : {std::tuple{2, 0.5, 0.5}, {60, 0.15, 0.2}}) {
        Browser browser;
        const Sound sound = level_sound(0.01f, 0.01f, ticks);
        for (int i = 0; i < 40; ++i)
            browser.mixer.play(sound);
        browser.run(1);
        const double seconds = static_cast<double>(browser.output->scheduled.size()) / 2 / audio::capture_rate;
        EXPECT_GE(seconds, least);
        EXPECT_LE(seconds, most);
    }
}

TEST(LookAhead, FadesOutAndInAroundAStallThatOutlastsIt) {
    for (const int stall : {30, 60}) {
        Browser browser;
        browser.mixer.play(hum(), {.loop = true, .start = 2.5ms});
        browser.run(1, stall);
        // A second piece replaces the first before any of that is heard.
        browser.run(1, 0);
        browser.mixer.play(quarter_second());
        browser.run(3);
        const std::vector<float> heard = browser.heard();
        EXPECT_LT(largest_step(heard), 1.3f * hum_step);
        EXPECT_GT(std::ranges::max(std::span{heard}.last(1600)), 0.79f);
    }
}

}  // namespace puck::testing
