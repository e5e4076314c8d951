// The path through a real device, with OpenAL Soft's backends that need no hardware.

#include "audio/sound_storage.hpp"
#include "mixing.hpp"
#include "support/scratch_folder.hpp"

#include <sys/resource.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <thread>

namespace puck::testing {
namespace {

/// OpenAL reads its settings once, so each test needs a fresh process. `body` is given the wave backend's file,
/// and ALSA has no devices. No library may print anything.
void run_with_backend(const std::string& backend, void (*body)(const std::string& wave_file)) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto run_and_exit = [&] {
        {
            const ScratchFolder folder;
            const std::string settings = "[general]\nfrequency=48000\nchannels=stereo\nsample-type=float32\n"
                                         "output-limiter=false\nrt-prio=0\n[wave]\nfile=" +
                                         folder.path("out.wav") + "\n";
            setenv("ALSOFT_CONF", folder.write("alsoft.conf", settings).c_str(), 1);
            setenv("ALSOFT_DRIVERS", backend.c_str(), 1);
            setenv("ALSA_CONFIG_PATH", folder.write("no_cards.conf", "\n").c_str(), 1);
            body(folder.path("out.wav"));
        }
        // The parent shows only what is written to standard error.
        const auto& result = *::testing::UnitTest::GetInstance()->current_test_info()->result();
        for (int i = 0; i < result.total_part_count(); ++i)
            std::cerr << result.GetTestPartResult(i);
        std::exit(result.Failed() ? 1 : 0);
    };
    EXPECT_EXIT(run_and_exit(), ::testing::ExitedWithCode(0), "^$");
}

/// What the wave backend has written so far, from the first sound on.
std::vector<float> heard_in(const std::string& wave_file) {
    const std::string bytes = formats::read_file(wave_file);
    const std::size_t header = bytes.find("data");
    if (header == std::string::npos || bytes.size() < header + 16) return {};
    std::vector<float> samples((bytes.size() - header - 8) / sizeof(float));
    std::memcpy(samples.data(), bytes.data() + header + 8, samples.size() * sizeof(float));
    samples.erase(samples.begin(), std::ranges::find_if(samples, [](float sample) { return sample != 0; }));
    return samples;
}

template <class Condition>
bool eventually(const Condition& condition) {
    for (int tries = 0; tries < 2000; ++tries) {
        if (condition()) return true;
        std::this_thread::sleep_for(30ms);
    }
    return false;
}

/// All that a game could observe of a busy two seconds.
std::vector<double> observe_voices(audio::Mixer& mixer) {
    const Sound effect = quarter_second();
    const Sound music = audio::load_sound("music", sound_fixture("tones.ogg"), SoundStorage::streamed);
    mixer.audio().set_voice_limit(4);
    std::vector<Voice> voices{mixer.play(music, {.loop = true, .bus = AudioBus::music})};
    voices[0].fade_to(0.2f, 1s);
    std::vector<double> seen;
    for (int tick = 0; tick < 120; ++tick) {
        if (tick % 3 == 0) voices.push_back(mixer.play(tick % 2 == 0 ? effect : music, {.priority = tick % 5}));
        if (tick % 7 == 0) voices.back().stop(50ms);
        mixer.update_owners([tick](audio::Owner& owner) { owner.paused = tick % 20 > 15; });
        mixer.advance(audio_tick);
        for (const Voice& voice : voices) {
            seen.insert(seen.end(), {voice.position().count(), voice.volume(), voice.is_playing() ? 1.0 : 0.0});
        }
    }
    return seen;
}

std::vector<double> observe_voices_unheard() {
    audio::Mixer mixer{audio::Output::none};
    return observe_voices(mixer);
}

}  // namespace

TEST(SoundDevice, MakesNoDifferenceToWhatAGameSees) {
    run_with_backend("null", [](const std::string&) {
        audio::Mixer heard{audio::Output::device};
        audio::Mixer suspended{audio::Output::device};
        suspended.set_suspended(true);
        Studio captured;
        ASSERT_TRUE(heard.has_device());
        for (audio::Mixer* mixer : std::initializer_list<audio::Mixer*>{&heard, &suspended, &captured}) {
            EXPECT_TRUE(observe_voices(*mixer) == observe_voices_unheard());
        }
    });
}

TEST(SoundDevice, WhenMissingGivesOneWarning) {
    run_with_backend("alsa", [](const std::string&) {
        const LogCapture log;
        audio::Mixer mixer{audio::Output::device};
        EXPECT_FALSE(mixer.has_device());
        mixer.set_suspended(true);
        mixer.set_suspended(false);
        EXPECT_TRUE(observe_voices(mixer) == observe_voices_unheard());
        EXPECT_EQ(log.lines(), std::vector<std::string>{"No sound device could be opened, so the game is silent."});
    });
}

TEST(SoundDevice, KeepsMusicLoopingThroughAStalledFrame) {
    run_with_backend("wave", [](const std::string& wave_file) {
        // No sample is zero, so a gap would show.
        std::vector<float> loop = test_tones();
        for (float& sample : loop)
            sample = 0.5f + sample / 2;
        audio::Mixer mixer{audio::Output::device};
        mixer.play(audio::load_sound("loop", wav_file(loop, 2, 48'000), SoundStorage::streamed), {.loop = true});
        mixer.advance(audio_tick);

        // One and a half seconds, which is twice what the queue holds, with no further tick.
        std::vector<float> expected;
        for (int i = 0; i < 12; ++i)
            expected.insert(expected.end(), loop.begin(), loop.end());
        ASSERT_TRUE(eventually([&] { return heard_in(wave_file).size() >= expected.size(); }));
        const std::vector<float> heard = heard_in(wave_file);
        EXPECT_LT(largest_difference(std::span{heard}.first(expected.size()), expected), 1e-5);
    });
}

TEST(SoundDevice, LetsAnEffectFinishWhenTicksComeInABurst) {
    run_with_backend("wave", [](const std::string& wave_file) {
        audio::Mixer mixer{audio::Output::device};
        const Voice voice = mixer.play(level_sound(0.5f, 0.5f, 3));
        run_ticks(mixer, 6);
        EXPECT_TRUE(voice.has_ended());
        ASSERT_TRUE(eventually([&] { return heard_in(wave_file).size() > 10'000; }));
        EXPECT_EQ(std::ranges::count_if(heard_in(wave_file), [](float s) { return s > 0.49f; }), 6 * frames_per_tick);
    });
}

TEST(SoundDevice, WhenLostGivesOneWarningAndTheGameGoesOn) {
    run_with_backend("wave", [](const std::string&) {
        const LogCapture log;
        audio::Mixer mixer{audio::Output::device};
        const Sound music = audio::load_sound("music", sound_fixture("tones.ogg"), SoundStorage::streamed);
        const Voice voice = mixer.play(music, {.loop = true});

        // The backend disconnects when it can write no more.
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit small_files{50'000, 50'000};
        ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small_files), 0);
        ASSERT_TRUE(eventually([&] {
            mixer.advance(audio_tick);
            return !mixer.has_device();
        }));
        run_ticks(mixer, 10);
        EXPECT_TRUE(voice.is_playing());
        EXPECT_EQ(log.lines(), std::vector<std::string>{"The sound device was lost, so the game is silent."});
    });
}

TEST(SoundDevice, IsTakenUpWhenItAppearsAndAgainAfterItWasLost) {
    run_with_backend("wave", [](const std::string& wave_file) {
        // The backend cannot open while a folder is in its file's place.
        std::filesystem::create_directory(wave_file);
        const LogCapture log;
        audio::Mixer mixer{audio::Output::device};
        const Sound music =
            audio::load_sound("music", wav_file(std::vector(9600, 0.5f), 2, 48'000), SoundStorage::streamed);
        mixer.play(music, {.loop = true});
        const auto tick_until = [&mixer](bool has_device) {
            return eventually([&] {
                run_ticks(mixer, 20);
                return mixer.has_device() == has_device;
            });
        };
        const auto is_music_heard = [&wave_file] {
            const auto is_music = [](float sample) { return std::abs(sample - 0.5f) < 0.01f; };
            return eventually([&] { return std::ranges::count_if(heard_in(wave_file), is_music) > 5000; });
        };
        run_ticks(mixer, 600);
        EXPECT_FALSE(mixer.has_device());
        std::filesystem::remove(wave_file);
        ASSERT_TRUE(tick_until(true));
        EXPECT_TRUE(is_music_heard());

        std::signal(SIGXFSZ, SIG_IGN);
        rlimit usual{};
        ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
        const rlimit small_files{10'000, usual.rlim_max};
        ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small_files), 0);
        ASSERT_TRUE(tick_until(false));
        ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &usual), 0);
        std::filesystem::remove(wave_file);
        ASSERT_TRUE(tick_until(true));
        EXPECT_TRUE(is_music_heard());

        using ::testing::HasSubstr;
        EXPECT_THAT(log.lines(), ::testing::ElementsAre(HasSubstr("No sound device"), HasSubstr("heard again"),
                                                        HasSubstr("was lost"), HasSubstr("heard again")));
    });
}

}  // namespace puck::testing
