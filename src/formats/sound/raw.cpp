// The codecs of CAF and AIFF files whose packets are all of one size.

#include "core/format.hpp"
#include "formats/sound/readers.hpp"

#include <miniaudio_decoders.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace puck::formats {
namespace {

class RawDecoder : public PacketDecoder {
protected:
    RawDecoder(const SoundFile& source, const RawTrack& track) : PacketDecoder{source}, track_{track} {}

    const RawTrack& track() const { return track_; }

    void describe(std::size_t frame_count, std::int64_t frames_per_packet) {
        const auto coded = static_cast<std::int64_t>(frame_count);
        const std::int64_t claimed = track_.priming + track_.valid_frames;
        if (claimed > coded) {
            throw FileError{file().name, "", format_text("is cut short: it has {} of {} frames", coded, claimed)};
        }
        set_info({.format = track_.format,
                  .frames = track_.valid_frames > 0 ? track_.valid_frames : coded - track_.priming,
                  .channels = static_cast<int>(track_.channels),
                  .rate = track_.rate});
        set_layout({.packet_count = static_cast<std::size_t>((coded - 1) / frames_per_packet + 1),
                    .frames_per_packet = frames_per_packet,
                    .priming = track_.priming});
    }

private:
    RawTrack track_;
};

/// Any codec that gives each sample bytes of its own.
class PcmDecoder final : public RawDecoder {
public:
    PcmDecoder(const SoundFile& source, const RawTrack& raw) : RawDecoder{source, raw} {
        describe(raw.data.size() / frame_bytes(), block_frames);
    }

private:
    static constexpr std::size_t block_frames = 1024;

    std::size_t frame_bytes() const { return track().sample_bytes * track().channels; }

    float to_sample(std::uint64_t bits) const {
        const auto byte = static_cast<ma_uint8>(bits);
        float sample = 0;
        switch (track().codec) {
        case RawCodec::floating:
            if (track().sample_bytes == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
            return static_cast<float>(std::clamp(std::bit_cast<double>(bits), -1e30, 1e30));
        case RawCodec::unsigned_byte:
            return static_cast<float>(byte - 128) / 128;
        case RawCodec::mu_law:
            ma_dr_wav_mulaw_to_f32(&sample, &byte, 1);
            return sample;
        case RawCodec::a_law:
            ma_dr_wav_alaw_to_f32(&sample, &byte, 1);
            return sample;
        default:
            return static_cast<float>(static_cast<std::int32_t>(bits << (32 - track().sample_bytes * 8))) * 0x1p-31f;
        }
    }

    void decode_packet(std::size_t index, std::vector<float>& samples) override {
        const std::size_t block_size = block_frames * frame_bytes();
        const std::string_view block = track().data.substr(index * block_size, block_size);
        const std::size_t width = track().sample_bytes;
        samples.resize(block.size() / frame_bytes() * track().channels);
        for (std::size_t i = 0; i < samples.size(); ++i) {
            samples[i] = to_sample(number_in(block.substr(i * width, width), track().order));
        }
    }
};

/// One channel of IMA ADPCM.
struct ImaChannel {
    static constexpr std::array<int, 89> steps{
        7,    8,     9,     10,    11,    12,    13,    14,    16,    17,    19,    21,    23,    25,   28,
        31,   34,    37,    41,    45,    50,    55,    60,    66,    73,    80,    88,    97,    107,  118,
        130,  143,   157,   173,   190,   209,   230,   253,   279,   307,   337,   371,   408,   449,  494,
        544,  598,   658,   724,   796,   876,   963,   1060,  1166,  1282,  1411,  1552,  1707,  1878, 2066,
        2272, 2499,  2749,  3024,  3327,  3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845, 8630,
        9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};
    static constexpr std::array<int, 8> step_changes{-1, -1, -1, -1, 2, 4, 6, 8};
    static constexpr int last_step = 88;

    int predictor = 0;
    int step_index = 0;

    /// A header holds only the predictor's top nine bits, so the running one is kept while the two agree.
    void begin_packet(int stored_predictor, int stored_index) {
        if (stored_index == step_index && std::abs(stored_predictor - predictor) <= 0x7f) return;
        predictor = stored_predictor;
        step_index = stored_index;
    }

    float next(int nibble) {
        const int step = steps[step_index];
        int change = step >> 3;
        if ((nibble & 4) != 0) change += step;
        if ((nibble & 2) != 0) change += step >> 1;
        if ((nibble & 1) != 0) change += step >> 2;
        predictor = std::clamp(predictor + ((nibble & 8) != 0 ? -change : change), -32768, 32767);
        step_index = std::clamp(step_index + step_changes[nibble & 7], 0, last_step);
        return static_cast<float>(predictor) / 32768;
    }
};

class Ima4Decoder final : public RawDecoder {
public:
    Ima4Decoder(const SoundFile& source, const RawTrack& raw) : RawDecoder{source, raw} {
        const std::size_t packets = raw.data.size() / (channel_bytes * raw.channels);
        describe(packets * packet_frames, packet_frames);
    }

private:
    static constexpr std::size_t packet_frames = 64;
    static constexpr std::size_t channel_bytes = 2 + packet_frames / 2;

    void decode_packet(std::size_t index, std::vector<float>& samples) override {
        const std::size_t channels = track().channels;
        samples.resize(packet_frames * channels);
        ByteCursor packet = cursor_over(file(), track().data.substr(index * channel_bytes * channels));
        for (std::size_t channel = 0; channel < channels; ++channel) {
            const std::uint64_t header = packet.number(2);
            const auto step_index = static_cast<int>(header & 0x7f);
            if (step_index > ImaChannel::last_step) packet.refuse("has a damaged IMA4 packet");

            ImaChannel& state = states_[channel];
            state.begin_packet(static_cast<std::int16_t>(header & 0xff80), step_index);
            std::size_t at = channel;
            for (const char pair : packet.take(packet_frames / 2)) {
                samples[at] = state.next(pair & 0xf);
                samples[at + channels] = state.next(pair >> 4 & 0xf);
                at += 2 * channels;
            }
        }
    }

    void forget_history() override { states_ = {}; }

    std::array<ImaChannel, max_sound_channels> states_{};
};

}  // namespace

std::unique_ptr<SoundDecoder> open_raw_track(const SoundFile& file, const RawTrack& track) {
    if (track.codec == RawCodec::ima4) return std::make_unique<Ima4Decoder>(file, track);
    const std::size_t width = track.sample_bytes;
    if (track.codec == RawCodec::floating ? width != 4 && width != 8 : width < 1 || width > 4) {
        throw FileError{file.name, "", format_text("has samples of {} bytes", width)};
    }
    return std::make_unique<PcmDecoder>(file, track);
}

}  // namespace puck::formats
