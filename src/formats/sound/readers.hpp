#pragma once

// The decoders behind open_sound, and what they share.

#include "formats/bytes.hpp"
#include "formats/sound/decoder.hpp"

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace puck::formats {

std::unique_ptr<SoundDecoder> open_wav(const SoundFile& file);
std::unique_ptr<SoundDecoder> open_aiff(const SoundFile& file);
std::unique_ptr<SoundDecoder> open_caf(const SoundFile& file);
std::unique_ptr<SoundDecoder> open_m4a(const SoundFile& file);

/// Leaves out the ID3 tags before the sound.
std::string_view without_id3_tags(std::string_view bytes);

/// Throws FileError for an Ogg file that ends inside a page, or before any page of sound. Its libraries would play what
/// there is, and say nothing.
void require_whole_ogg_pages(const SoundFile& file);
/// The same for a WAV or AIFF file that is shorter than its header says.
void require_whole_chunks(const SoundFile& file);

enum class RawCodec { integer, unsigned_byte, floating, mu_law, a_law, ima4 };

/// Audio taken out of a CAF or AIFF file, in a codec whose packets are all of one size.
struct RawTrack {
    const char* format = "";
    RawCodec codec = RawCodec::integer;
    std::size_t sample_bytes = 1;
    ByteOrder order = ByteOrder::big;
    std::size_t channels = 0;
    int rate = 0;
    std::string_view data{};
    std::int64_t priming = 0;
    /// Zero for all that follow the priming.
    std::int64_t valid_frames = 0;
};

std::unique_ptr<SoundDecoder> open_raw_track(const SoundFile& file, const RawTrack& track);

/// Over six hours of AAC at 96 kHz.
inline constexpr std::size_t max_coded_packets = std::size_t{1} << 21;

/// Audio taken out of its container, for the AAC module to decode.
struct CodedTrack {
    std::string format{};
    bool is_alac = false;
    std::string config{};
    std::vector<std::string_view> packets{};
    /// The unit of the two counts below, in parts of a second. HE-AAC may decode to twice this rate.
    int time_scale = 0;
    std::int64_t priming = 0;
    std::int64_t valid_frames = 0;
};

std::unique_ptr<SoundDecoder> open_coded_track(const SoundFile& file, CodedTrack track);

/// Throws FileError for a count of channels or a rate that is past the limits.
void require_sound_layout(const SoundFile& file, std::int64_t channels, double rate);

/// For the big-endian fields of a part of the file.
inline ByteCursor cursor_over(const SoundFile& file, std::string_view part) {
    return {file.name, *file.bytes, part, ByteOrder::big, "is"};
}

/// Trims and seeks a stream of packets that each decode to the same count of frames, but for the last.
class PacketDecoder : public SoundDecoder {
protected:
    struct Layout {
        std::size_t packet_count = 0;
        std::int64_t frames_per_packet = 0;
        /// Frames to drop from the start.
        std::int64_t priming = 0;
        /// Packets that must be decoded before the one that is wanted.
        std::int64_t preroll = 0;
    };

    using SoundDecoder::SoundDecoder;
    void set_layout(Layout layout);

private:
    /// Replaces the contents of `samples`.
    virtual void decode_packet(std::size_t index, std::vector<float>& samples) = 0;
    /// Called before a jump.
    virtual void forget_history() {}

    std::size_t decode(float* samples, std::size_t frames) final;
    void move_to(std::int64_t frame) final;

    Layout layout_;
    std::size_t next_packet_ = 0;
    std::vector<float> packet_;
    /// How many samples from the start of `packet_` are used or unwanted. It may reach into later packets.
    std::size_t cursor_ = 0;
};

}  // namespace puck::formats
