#include "formats/sound/decoder.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"
#include "support/sounds.hpp"

namespace puck::testing {
namespace {

struct SoundSample {
    const char* file;
    const char* format;
    /// The typical error of its codec. One frame out of step would give 0.03.
    double error;
};

constexpr SoundSample sound_samples[]{
    {"tones.flac", "FLAC", 1e-4},      {"tones.aiff", "AIFF", 0.005}, {"tones.ogg", "Ogg Vorbis", 0.01},
    {"tones.opus", "Ogg Opus", 0.015}, {"tones.mp3", "MP3", 0.02},    {"tones_ulaw.caf", "CAF", 0.005},
};

/// Both channels hold 0.5 and then -0.25.
std::string two_caf_frames(const CafDescription& caf) {
    const int width = static_cast<int>(caf.bytes_per_packet / 2);
    std::string audio;
    for (const double sample : {0.5, 0.5, -0.25, -0.25}) {
        auto bits = static_cast<std::uint64_t>(static_cast<std::int64_t>(std::ldexp(sample, width * 8 - 1)));
        if ((caf.flags & 1) != 0) {
            bits = width == 8 ? std::bit_cast<std::uint64_t>(sample)
                              : std::bit_cast<std::uint32_t>(static_cast<float>(sample));
        }
        audio += (caf.flags & 2) != 0 ? little_endian(bits, width) : big_endian(bits, width);
    }
    return audio;
}

std::string aifc_file(const std::string& codec, std::uint64_t bits, const std::string& audio) {
    const auto chunk = [](const std::string& type, const std::string& body) {
        return type + big_endian(body.size(), 4) + body + std::string(body.size() % 2, '\0');
    };
    const std::string rate_24000 = big_endian(0x400d, 2) + big_endian(24'000ull << 49, 8);
    const std::string description = big_endian(2, 2) + big_endian(0, 4) + big_endian(bits, 2) + rate_24000 + codec;
    return chunk("FORM",
                 "AIFC" + chunk("NAME", "odd") + chunk("SSND", big_endian(0, 8) + audio) + chunk("COMM", description));
}

/// Mono, in blocks of 16 bytes.
std::string adpcm_wav_file(std::uint64_t codec, const std::string& audio) {
    const std::string body = "WAVEfmt " + little_endian(16, 4) + little_endian(codec, 2) + little_endian(1, 2) +
                             little_endian(8000, 4) + little_endian(4000, 4) + little_endian(16, 2) +
                             little_endian(4, 2) + "data" + little_endian(audio.size(), 4) + audio;
    return "RIFF" + little_endian(body.size(), 4) + body;
}

}  // namespace

/// A file of one byte, whose samples count up.
class CountingDecoder final : public formats::SoundDecoder {
public:
    CountingDecoder(std::int64_t claimed, std::size_t real)
        : SoundDecoder{{.name = "count", .bytes = std::make_shared<const std::string>("x")}}, real_{real} {
        set_info({.frames = claimed, .channels = 1, .rate = 48'000});
    }

    std::size_t largest_request = 0;

private:
    std::size_t decode(float* samples, std::size_t frames) override {
        largest_request = std::max(largest_request, frames);
        if (next_ == real_) return 0;
        *samples = static_cast<float>(next_++) / 1024;
        return 1;
    }

    void move_to(std::int64_t /*frame*/) override {}

    std::size_t real_;
    std::size_t next_ = 0;
};

TEST(SoundDecoder, TakesMemoryAsSamplesComeAndNotForAClaim) {
    const std::vector<float> samples = CountingDecoder{1000, 1000}.read_all();
    ASSERT_EQ(samples.size(), 1000U);
    EXPECT_EQ(samples[999], 999.0f / 1024);
    CountingDecoder boastful{formats::max_decoded_samples, 1000};
    EXPECT_TRUE(throws([&] { boastful.read_all(); }, "cut short"));
    EXPECT_LT(boastful.largest_request, 2000U);
}

TEST(SoundDecoder, DecodesEachFormatToItsExactLength) {
    for (const SoundSample& sample : sound_samples) {
        SCOPED_TRACE(sample.file);
        const auto decoder = open_sound_bytes(sound_fixture(sample.file));
        EXPECT_EQ(decoder->info().format, sample.format);
        EXPECT_EQ(decoder->info().frames, 6000);
        EXPECT_EQ(decoder->info().channels, 2);
        EXPECT_EQ(decoder->info().rate, 24'000);
        EXPECT_LT(typical_difference(decoder->read_all(), test_tones()), sample.error);
    }
    EXPECT_EQ(open_sound_bytes(wav_file(test_tones(), 2, 24'000))->read_all(), test_tones());
}

TEST(SoundDecoder, SeeksToTheSameSamplesAsReadingThrough) {
    for (const char* file : {"tones.flac", "tones.ogg", "tones.opus", "tones.mp3", "no_header.mp3", "tones_ima4.caf"}) {
        const auto decoder = open_sound_bytes(sound_fixture(file));
        const std::vector<float> whole = decoder->read_all();
        for (const std::size_t frame : {0, 4321, 1, 5999, 0, 2500, 6000}) {
            decoder->seek(static_cast<std::int64_t>(frame));
            // A lossy codec takes a moment to settle after a jump, but a loop's return to the start is exact.
            EXPECT_LE(largest_difference(decoder->read_all(), std::span{whole}.subspan(frame * 2)),
                      frame == 0 ? 1e-6 : 0.01)
                << file << " from " << frame;
        }
    }
}

TEST(SoundDecoder, SeeksExactlyInEveryPageOfAnOggFile) {
    const auto decoder = open_sound_bytes(platform::read_file(in_source("games/ninja/assets/win.ogg")));
    const std::vector<float> whole = decoder->read_all();
    std::vector<float> part(100);
    for (std::int64_t frame = 0; frame + 100 < std::ssize(whole); frame += 5000) {
        decoder->seek(frame);
        decoder->read(part);
        EXPECT_EQ(largest_difference(part, std::span{whole}.subspan(frame, 100)), 0) << frame;
    }
}

TEST(SoundDecoder, CountsTheFramesOfAnMp3ThatDoesNotSayItsLength) {
    // 24,000 frames and the encoder's delay of 1,105 fill 44 blocks of 576.
    const std::string plain = sound_fixture("no_header.mp3");
    for (const std::string& bytes : {plain, plain + "TAG" + std::string(125, ' ')}) {
        const auto decoder = open_sound_bytes(bytes);
        EXPECT_EQ(decoder->info().frames, 44 * 576);
        EXPECT_EQ(decoder->read_all().size(), 2 * 44 * 576);
    }
}

TEST(SoundDecoder, ReadsAnMp3PastTagsAndDamage) {
    const std::string plain = sound_fixture("tones.mp3");
    const std::vector<float> whole = open_sound_bytes(plain)->read_all();
    const std::string tag = "ID3" + big_endian(0x030000, 3) + big_endian(4, 4) + "\xff\xf3\x84\x64";
    EXPECT_EQ(open_sound_bytes(tag + plain + "TAG" + std::string(125, ' '))->read_all(), whole);
    // Its packets are 192 bytes long.
    constexpr std::size_t packet = 192;
    const std::size_t third_last = plain.size() - 3 * packet;
    EXPECT_EQ(open_sound_bytes(std::string{plain}.insert(third_last, "junk"))->read_all(), whole);
    const std::string damaged = std::string{plain}.replace(third_last + 4, 20, 20, '\xff');
    EXPECT_EQ(open_sound_bytes(damaged)->read_all().size(), whole.size());
}

TEST(SoundDecoder, CountsWholeBlocksOfAdpcm) {
    constexpr std::uint64_t microsoft = 2;
    constexpr std::uint64_t ima = 0x11;
    EXPECT_EQ(open_sound_bytes(adpcm_wav_file(microsoft, std::string(40, '\0')))->read_all().size(), 2 * 20);
    const auto padded = open_sound_bytes(adpcm_wav_file(ima, std::string(40, '\0')));
    EXPECT_EQ(padded->read_all().size(), 3 * 25);
    padded->seek(74);
    EXPECT_EQ(padded->read_all(), std::vector{0.0f});
}

TEST(SoundDecoder, SaysWhichOptionalDecoderAFileNeeds) {
    const std::pair<const char*, const char*> files[]{
        {"tones.ogg", "vorbis"},  {"tones.opus", "opus"}, {"tones.flac", "flac"}, {"tones.mp3", "mp3"},
        {"no_header.mp3", "mp3"}, {"tones.aiff", ""},     {"tones_ima4.caf", ""}, {"tones.m4a", ""}};
    for (const auto& [file, decoder] : files)
        EXPECT_EQ(formats::optional_sound_decoder(sound_fixture(file)), decoder) << file;
}

TEST(SoundDecoder, ReadsAWavWhoseWriterCouldNotFillInItsSize) {
    std::string bytes = wav_file(test_tones(), 2, 24'000);
    bytes.replace(4, 4, 4, '\xff').replace(40, 4, 4, '\xff');
    EXPECT_EQ(open_sound_bytes(bytes)->read_all(), test_tones());
}

TEST(SoundDecoder, TamesSamplesThatAreNotFinite) {
    const std::vector<float> samples = open_sound_bytes(wav_file({NAN, INFINITY, 0.5f}, 1, 8000))->read_all();
    EXPECT_EQ(samples, (std::vector<float>{0, 16, 0.5f}));
}

TEST(SoundDecoder, RefusesFilesThatAreCutShort) {
    for (const char* file : {"tones.flac", "tones.aiff", "tones.ogg", "tones.opus", "tones.mp3", "tones_ima4.caf"}) {
        const std::string bytes = sound_fixture(file);
        EXPECT_TRUE(throws([&] { open_sound_bytes(bytes.substr(0, bytes.size() * 9 / 10))->read_all(); }, "cut short"))
            << file;
        for (std::size_t size = 0; size < 100; size += 3) {
            EXPECT_THROW(open_sound_bytes(bytes.substr(0, size))->read_all(), FileError) << file << " at " << size;
        }
    }
}

TEST(SoundDecoder, SaysWhatIsWrongWithAFile) {
    const CafDescription pcm{.bytes_per_packet = 4, .bits = 16};
    const std::pair<std::string, const char*> faults[]{
        {"", "sound: is empty"},
        {"<html>Not found</html>", "is not a WAV"},
        {wav_file({}, 1, 8000), "holds no samples"},
        {wav_file({0, 0}, 1, 7), "rate of 7 Hz"},
        {wav_file(std::vector<float>(9), 9, 8000), "has 9 channels"},
        {adpcm_wav_file(0x55, "1234"), "holds codec 0x0055"},
        {aifc_file("GSM ", 16, "1234"), "holds a codec other than"},
        {aifc_file("NONE", 0, "1234"), "has samples of 0 bytes"},
        {caf_header(pcm), "has no 'data' chunk"},
        {caf_header(pcm) + "data" + big_endian(1ull << 50, 8), "byte 64: is cut short"},
        {caf_header(pcm) + caf_data("1234") + caf_packet_table(0, 99, 0), "it has 1 of 99 frames"},
        {caf_header({.bytes_per_packet = 0}) + caf_data("1234"), "frames of 0 bytes"},
        {caf_header({.channels = 0}) + caf_data("1234"), "has 0 channels"},
        {caf_header({.rate = NAN}) + caf_data("1234"), "rate of nan"},
        {caf_header({.codec = "ima4"}) + caf_data(std::string(68, '\x7f')), "damaged IMA4 packet"},
        {caf_header({.codec = "aac "}) + caf_data("1234"), "lacks its 'pakt'"},
        {sound_fixture("tones.m4a"), "convert the file: ffmpeg -i \"sound\" sound.ogg"},
    };
    for (const auto& fault : faults) {
        EXPECT_TRUE(throws([&] { open_sound_bytes(fault.first)->read_all(); }, fault.second)) << fault.second;
    }
}

TEST(SoundDecoder, RefusesASmallFileThatClaimsAHugeLength) {
    std::string flac = sound_fixture("tones.flac");
    constexpr std::size_t length_field = 22;
    flac.replace(length_field, 4, big_endian(100'000'000, 4));
    EXPECT_TRUE(throws([&] { open_sound_bytes(flac)->read_all(); }, "over the limit"));
    flac.replace(length_field, 4, big_endian(4'000'000'000, 4));
    EXPECT_TRUE(throws([&] { open_sound_bytes(flac); }, "limit of 6 hours"));
}

TEST(AiffSound, ReadsTheCodecsOfCaf) {
    const std::tuple<const char*, std::uint32_t, std::uint32_t> codecs[]{
        {"NONE", 0, 16}, {"twos", 0, 8},  {"sowt", 2, 16}, {"in24", 0, 24},
        {"in32", 0, 32}, {"fl32", 1, 32}, {"fl64", 1, 64}};
    for (const auto& [codec, flags, bits] : codecs) {
        const std::string audio = two_caf_frames({.flags = flags, .bytes_per_packet = bits / 4});
        EXPECT_EQ(open_sound_bytes(aifc_file(codec, bits, audio))->read_all(),
                  (std::vector{0.5f, 0.5f, -0.25f, -0.25f}))
            << codec;
    }
    const std::string caf = sound_fixture("tones_ima4.caf");
    const auto decoder = open_sound_bytes(aifc_file("ima4", 16, caf.substr(caf.find("data") + 16)));
    EXPECT_EQ(decoder->info().rate, 24'000);
    EXPECT_EQ(decoder->read_all(), open_sound_bytes(caf)->read_all());
}

TEST(CafSound, ReadsEveryKindOfPcm) {
    const std::pair<std::uint32_t, std::uint32_t> flags_and_bits[]{{0, 8},  {0, 16}, {2, 16}, {0, 24}, {2, 24},
                                                                   {2, 32}, {1, 32}, {3, 32}, {1, 64}};
    for (const auto& [flags, bits] : flags_and_bits) {
        const CafDescription caf{.flags = flags, .bytes_per_packet = bits / 4, .bits = bits};
        const std::string bytes = caf_header(caf) + caf_chunk("free", "xx") + caf_data(two_caf_frames(caf));
        EXPECT_EQ(open_sound_bytes(bytes)->read_all(), (std::vector{0.5f, 0.5f, -0.25f, -0.25f})) << flags << bits;
    }
}

TEST(CafSound, ReadsDataOfUnknownSize) {
    const CafDescription caf{.bytes_per_packet = 4, .bits = 16};
    const std::string bytes = caf_header(caf) + "data" + big_endian(~0ull, 8) + big_endian(0, 4) + two_caf_frames(caf);
    EXPECT_EQ(open_sound_bytes(bytes)->info().frames, 2);
}

TEST(CafSound, TrimsIma4ToItsPacketTable) {
    const std::string padded = sound_fixture("tones_ima4.caf");
    const std::vector<float> whole = open_sound_bytes(padded)->read_all();
    ASSERT_EQ(whole.size(), 2 * 94 * 64);
    EXPECT_LT(typical_difference(std::span{whole}.first(12'000), test_tones()), 0.01);

    const std::vector<float> trimmed = open_sound_bytes(padded + caf_packet_table(94, 5990, 10))->read_all();
    EXPECT_EQ(largest_difference(trimmed, std::span{whole}.subspan(20, 11'980)), 0);
}

}  // namespace puck::testing
