// MP3 and MP2. miniaudio decodes their frames, but it cannot seek by them, drops those beside a tag or a fault, and
// keeps the encoder's padding, which would put a gap in a loop.

#include "core/format.hpp"
#include "formats/optional_decoders.hpp"
#include "formats/sound/readers.hpp"

#include <miniaudio_decoders.h>

#include <algorithm>
#include <array>
#include <optional>

namespace puck::formats {
namespace {

struct Mp3Header {
    int layer = 0;
    int rate = 0;
    int channels = 0;
    /// Of sound, once decoded.
    int frames = 0;
    /// In bytes, with the header.
    std::size_t size = 0;
    /// Where a Xing tag would be.
    std::size_t data_offset = 0;

    bool continues(const Mp3Header& first) const { return layer == first.layer && rate == first.rate; }
};

/// Nothing unless `bytes` begins with a whole packet.
std::optional<Mp3Header> read_mp3_header(std::string_view bytes) {
    static constexpr std::array rates{44'100, 48'000, 32'000};
    // MPEG-1 layer III, MPEG-1 layer II, and both at the lower rates.
    static constexpr std::array<std::array<int, 15>, 3> kilobit_rates{{
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
    }};
    if (bytes.size() < 4 || bytes[0] != '\xff') return {};
    const auto bits = static_cast<std::uint32_t>(number_in(bytes.substr(0, 4), ByteOrder::big));
    const std::uint32_t version = bits >> 19 & 3;
    const int layer = 4 - static_cast<int>(bits >> 17 & 3);
    const std::uint32_t bit_rate = bits >> 12 & 15;
    const std::uint32_t rate = bits >> 10 & 3;
    if (bits >> 21 != 0x7ff || version == 1 || (layer != 2 && layer != 3) || bit_rate % 15 == 0 || rate == 3) return {};

    const bool is_mpeg_1 = version == 3;
    const bool is_mono = (bits >> 6 & 3) == 3;
    Mp3Header header{.layer = layer,
                     .rate = rates[rate] / (is_mpeg_1      ? 1
                                            : version == 2 ? 2
                                                           : 4),
                     .channels = is_mono ? 1 : 2,
                     .frames = is_mpeg_1 || layer == 2 ? 1152 : 576,
                     .data_offset = is_mpeg_1 && !is_mono   ? 36u
                                    : is_mpeg_1 || !is_mono ? 21u
                                                            : 13u};
    const int kilobits = kilobit_rates[is_mpeg_1 ? 3 - layer : 2][bit_rate];
    header.size = static_cast<std::size_t>(header.frames * kilobits * 125 / header.rate) + (bits >> 9 & 1);
    return header.size <= bytes.size() ? std::optional{header} : std::nullopt;
}

/// Skips what is not sound. Chance makes many a header, so there a packet counts only if another follows it.
std::vector<std::string_view> find_mp3_packets(std::string_view bytes) {
    std::vector<std::string_view> packets;
    std::optional<Mp3Header> first;
    bool is_in_step = false;
    while (!bytes.empty() && packets.size() < max_coded_packets) {
        const std::optional<Mp3Header> header = read_mp3_header(bytes);
        bool is_packet = header && header->continues(first.value_or(*header));
        if (is_packet && !is_in_step && header->size < bytes.size()) {
            const std::optional<Mp3Header> next = read_mp3_header(bytes.substr(header->size));
            is_packet = next && next->continues(*header);
        }
        is_in_step = is_packet;
        if (is_packet) packets.push_back(bytes.substr(0, header->size));
        if (is_packet && !first) first = header;
        bytes.remove_prefix(is_packet ? header->size : 1);
    }
    return packets;
}

/// What an encoder says of its work, in a first packet that holds no sound.
struct XingTag {
    /// Zero if it does not say.
    std::int64_t packets = 0;
    /// Frames of silence before and after the sound.
    std::int64_t delay = 0;
    std::int64_t padding = 0;
};

std::optional<XingTag> read_xing_tag(std::string_view packet, const Mp3Header& header) {
    const auto field = [packet](std::size_t at, std::size_t size) {
        return packet.substr(std::min(at, packet.size()), size);
    };
    const auto number = [&](std::size_t at, std::size_t size) {
        return static_cast<std::int64_t>(number_in(field(at, size), ByteOrder::big));
    };
    std::size_t at = header.data_offset;
    if (header.layer != 3 || (field(at, 4) != "Xing" && field(at, 4) != "Info")) return {};
    const std::int64_t flags = number(at + 4, 4);
    at += 8;
    XingTag tag{.packets = (flags & 1) != 0 ? number(at, 4) : 0};
    // The counts of packets and bytes, a table for seeking, and a quality. LAME's part follows, from its name on.
    for (const auto& [flag, size] : {std::pair{1, 4u}, {2, 4u}, {4, 100u}, {8, 4u}})
        at += (flags & flag) != 0 ? size : 0;
    if (number(at, 1) != 0) {
        tag.delay = number(at + 21, 3) >> 12;
        tag.padding = number(at + 21, 3) & 0xfff;
    }
    return tag;
}

class Mp3Decoder final : public PacketDecoder {
public:
    explicit Mp3Decoder(const SoundFile& source)
        : PacketDecoder{source}, packets_{find_mp3_packets(without_id3_tags(*source.bytes))} {
        const std::optional<Mp3Header> header = read_mp3_header(packets_.empty() ? "" : packets_[0]);
        if (!header) throw FileError{file().name, "", "is cut short, or holds no MP3 sound of a standard bit rate"};
        packet_frames_ = header->frames;
        const std::optional<XingTag> tag = read_xing_tag(packets_[0], *header);
        if (tag) packets_.erase(packets_.begin());

        std::int64_t first = 0;
        std::int64_t end = std::ssize(packets_) * std::int64_t{packet_frames_};
        if (tag && tag->packets > 0) {
            constexpr std::int64_t decoder_delay = 529;
            first = tag->delay + decoder_delay;
            end = tag->packets * packet_frames_ - std::max<std::int64_t>(tag->padding - decoder_delay, 0);
        }
        set_info({.format = "MP3", .frames = end - first, .channels = header->channels, .rate = header->rate});
        set_layout({.packet_count = packets_.size(),
                    .frames_per_packet = packet_frames_,
                    .priming = first,
                    .preroll = packets_to_settle()});
    }

private:
    /// A packet's data may begin up to 511 bytes back in those before it, and its sound overlaps that of the last two.
    std::int64_t packets_to_settle() const {
        constexpr std::size_t reservoir_bytes = 511;
        constexpr std::size_t overhead_bytes = 38;
        std::size_t smallest = reservoir_bytes;
        for (const std::string_view packet : packets_)
            smallest = std::min(smallest, packet.size());
        const std::size_t data_bytes = std::max(smallest, overhead_bytes + 8) - overhead_bytes;
        return static_cast<std::int64_t>(reservoir_bytes / data_bytes) + 3;
    }

    /// A packet that cannot be decoded is heard as silence, and one with other channels than the first is made to fit.
    void decode_packet(std::size_t index, std::vector<float>& samples) override {
        std::array<float, std::size_t{2} * MA_DR_MP3_MAX_PCM_FRAMES_PER_MP3_FRAME> decoded{};
        ma_dr_mp3dec_frame_info found{};
        const std::string_view packet = packets_[index];
        const int frames = ma_dr_mp3dec_decode_frame(&mp3_, reinterpret_cast<const ma_uint8*>(packet.data()),
                                                     static_cast<int>(packet.size()), decoded.data(), &found);
        const int channels = info().channels;
        samples.assign(static_cast<std::size_t>(packet_frames_) * channels, 0);
        for (int i = 0; i < std::min(frames, packet_frames_) * channels; ++i)
            samples[i] = decoded[i / channels * found.channels + i % channels % found.channels];
    }

    void forget_history() override { ma_dr_mp3dec_init(&mp3_); }

    std::vector<std::string_view> packets_;
    int packet_frames_ = 0;
    ma_dr_mp3dec mp3_{};
};

}  // namespace

std::unique_ptr<SoundDecoder> open_mp3(const SoundFile& file) {
    return std::make_unique<Mp3Decoder>(file);
}

}  // namespace puck::formats
