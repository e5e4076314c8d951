#include "assets/loaders.hpp"
#include "audio/mixer.hpp"
#include "audio/sound_data.hpp"
#include "audio/sound_storage.hpp"
#include "support/expect.hpp"
#include "support/scratch_folder.hpp"
#include "support/sounds.hpp"

namespace puck::testing {

TEST(AacModule, IsNullWhenMissingAndWarnsWhenBroken) {
    const ScratchFolder folder;
    const std::string folders[]{folder.path()};
    const LogCapture log;
    EXPECT_EQ(assets::load_aac_module(folders), nullptr);
    EXPECT_TRUE(log.lines().empty());

    folder.write("puck_ffmpeg.so", "not a library");
    folder.write("puck_ffmpeg.dll", "not a library");
    EXPECT_EQ(assets::load_aac_module(folders), nullptr);
    EXPECT_EQ(log.lines().size(), 1);
}

#ifdef PUCK_AAC_MODULE_FOLDER

namespace {

const formats::AacModule* built_aac_module() {
    static const std::string folders[]{PUCK_AAC_MODULE_FOLDER};
    static const formats::AacModule* const module = assets::load_aac_module(folders);
    return module;
}

/// The packets of an m4a file, laid out as Apple's tools write a CAF file. FFmpeg cannot write one.
std::string tones_in_caf(bool is_alac) {
    struct Parts {
        std::string m4a;
        std::string config{}, sizes{}, audio{};
        int packets = 0;
    } parts{sound_fixture(is_alac ? "tones_alac.m4a" : "tones.m4a")};
    const formats::AacTrackSink sink{&parts,
                                     [](void* user, bool, const char* config, std::size_t size, int, std::int64_t,
                                        std::int64_t) { static_cast<Parts*>(user)->config.assign(config, size); },
                                     [](void* user, std::int64_t offset, std::int64_t size) {
                                         Parts& found = *static_cast<Parts*>(user);
                                         found.audio += found.m4a.substr(offset, size);
                                         found.sizes +=
                                             {static_cast<char>(0x80 | size >> 7), static_cast<char>(size & 0x7f)};
                                         return ++found.packets > 0;
                                     }};
    EXPECT_TRUE(built_aac_module()->read_mp4(parts.m4a.data(), parts.m4a.size(), &sink));

    const auto descriptor = [](char tag, const std::string& body) {
        return tag + std::string{"\x80\x80\x80"} + static_cast<char>(body.size()) + body;
    };
    const std::string cookie =
        is_alac
            ? parts.config.substr(12)
            : descriptor(3, std::string(3, '\0') + descriptor(4, std::string(13, '\0') + descriptor(5, parts.config)));
    return caf_header({.codec = is_alac ? "alac" : "aac "}) + caf_chunk("kuki", cookie) + caf_data(parts.audio) +
           caf_packet_table(parts.packets, 6000, is_alac ? 0 : 1024, parts.sizes);
}

}  // namespace

TEST(AacModule, DecodesM4aAndCafWithoutPrimingOrPadding) {
    const std::tuple<std::string, const char*, double> files[]{{sound_fixture("tones.m4a"), "m4a AAC", 0.01},
                                                               {sound_fixture("tones_alac.m4a"), "m4a ALAC", 1e-4},
                                                               {tones_in_caf(false), "CAF AAC", 0.01},
                                                               {tones_in_caf(true), "CAF ALAC", 1e-4}};
    for (const auto& [bytes, format, error] : files) {
        SCOPED_TRACE(format);
        const auto decoder = open_sound_bytes(bytes, built_aac_module);
        EXPECT_EQ(decoder->info().format, format);
        EXPECT_EQ(decoder->info().rate, 24'000);
        const std::vector<float> whole = decoder->read_all();
        EXPECT_LT(typical_difference(whole, test_tones()), error);
        for (const std::size_t frame : {5000, 0, 1234}) {
            decoder->seek(static_cast<std::int64_t>(frame));
            EXPECT_LT(largest_difference(decoder->read_all(), std::span{whole}.subspan(frame * 2)), 1e-5) << frame;
        }
    }
}

TEST(AacModule, StreamsALoopJustAsItPlaysItDecoded) {
    const auto heard = [](SoundStorage storage) {
        audio::Mixer mixer{audio::Output::none};
        mixer.set_capture(true);
        mixer.play(audio::load_sound("tones.m4a", sound_fixture("tones.m4a"), storage, built_aac_module),
                   {.loop = true});
        mixer.advance(1s);
        return mixer.take_samples();
    };
    const std::vector<float> streamed = heard(SoundStorage::streamed);
    EXPECT_GT(std::ranges::max(streamed), 0.45f);
    EXPECT_LT(largest_difference(streamed, heard(SoundStorage::decoded)), 1e-5);
}

TEST(AacModule, RefusesFilesThatAreCutShort) {
    for (const std::string& bytes : {sound_fixture("tones.m4a"), tones_in_caf(false)}) {
        for (std::size_t size = 1; size < bytes.size() * 9 / 10; size += 97) {
            EXPECT_THROW(open_sound_bytes(bytes.substr(0, size), built_aac_module)->read_all(), FileError) << size;
        }
    }
}

#endif

}  // namespace puck::testing
