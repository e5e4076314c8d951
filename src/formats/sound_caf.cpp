// Apple's Core Audio Format. libsndfile reads neither IMA4 nor AAC inside it.

#include "core/format.hpp"
#include "formats/sound_readers.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>

namespace puck::formats {
namespace {

/// Reads big-endian fields from a part of a CAF file.
class CafCursor {
public:
    CafCursor(const SoundFile& file, std::string_view part) : file_{&file}, rest_{part} {}

    std::string_view rest() const { return rest_; }

    [[noreturn]] void refuse(std::string cause) const {
        throw FileError{file_->name, format_text("byte {}", rest_.data() - file_->bytes->data()), std::move(cause)};
    }

    std::string_view take(std::uint64_t size) {
        if (size > rest_.size()) refuse(format_text("is cut short: {} bytes are due, {} are left", size, rest_.size()));
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    std::uint64_t number(std::size_t size) { return sound_number(take(size)); }

    /// Seven bits a byte, with the top bit set in all but the last.
    std::uint64_t base_128() {
        std::uint64_t value = 0;
        for (int i = 0; i < 5; ++i) {
            const std::uint64_t byte = number(1);
            value = value << 7 | (byte & 0x7f);
            if (byte < 0x80) return value;
        }
        refuse("has a size that never ends");
    }

private:
    const SoundFile* file_;
    std::string_view rest_;
};

struct CafPacketTable {
    std::uint64_t packet_count = 0;
    std::uint64_t valid_frames = 0;
    std::uint64_t priming = 0;
    std::string_view sizes{};
};

struct CafContents {
    int rate = 0;
    std::string_view codec{};
    bool is_float = false;
    bool is_little_endian = false;
    std::size_t bytes_per_packet = 0;
    std::size_t channels = 0;
    std::size_t bits = 0;
    std::optional<std::string_view> data{};
    std::optional<std::string_view> cookie{};
    std::optional<CafPacketTable> table{};
};

void read_caf_description(const SoundFile& file, CafCursor chunk, CafContents& caf) {
    const auto rate = std::bit_cast<double>(chunk.number(8));
    caf.codec = chunk.take(4);
    const std::uint64_t flags = chunk.number(4);
    caf.is_float = (flags & 1) != 0;
    caf.is_little_endian = (flags & 2) != 0;
    caf.bytes_per_packet = chunk.number(4);
    chunk.take(4);  // The frames in a packet, which each codec fixes.
    caf.channels = chunk.number(4);
    caf.bits = chunk.number(4);
    require_sound_layout(file, static_cast<std::int64_t>(caf.channels), rate);
    caf.rate = static_cast<int>(std::lround(rate));
}

CafPacketTable read_caf_packet_table(CafCursor chunk) {
    CafPacketTable table;
    table.packet_count = chunk.number(8);
    table.valid_frames = chunk.number(8);
    table.priming = chunk.number(4);
    chunk.take(4);  // The padding, which follows from the rest.
    table.sizes = chunk.rest();
    if (table.valid_frames >> 40 != 0) chunk.refuse("has a packet table with an impossible length");
    return table;
}

CafContents read_caf_chunks(const SoundFile& file) {
    constexpr std::size_t chunk_header_size = 12;
    CafCursor cursor{file, *file.bytes};
    cursor.take(8);
    CafContents caf;
    while (cursor.rest().size() >= chunk_header_size) {
        const std::string_view type = cursor.take(4);
        const std::uint64_t size = cursor.number(8);
        const bool runs_to_end = type == "data" && size == ~std::uint64_t{0};
        CafCursor chunk{file, cursor.take(runs_to_end ? cursor.rest().size() : size)};
        if (type == "desc") read_caf_description(file, chunk, caf);
        if (type == "pakt") caf.table = read_caf_packet_table(chunk);
        if (type == "kuki") caf.cookie = chunk.rest();
        if (type == "data") {
            chunk.take(4);  // The edit count.
            caf.data = chunk.rest();
        }
    }
    if (caf.codec.empty()) cursor.refuse("has no 'desc' chunk");
    if (!caf.data) cursor.refuse("has no 'data' chunk");
    return caf;
}

/// A codec whose packets are all of one size.
class CafFixedDecoder : public PacketDecoder {
protected:
    CafFixedDecoder(const SoundFile& source, const CafContents& caf) : PacketDecoder{source}, caf_{caf} {}

    const CafContents& caf() const { return caf_; }

    void describe(const char* format, std::int64_t coded_frames, std::int64_t frames_per_packet) {
        const CafPacketTable table = caf_.table.value_or(CafPacketTable{});
        const auto priming = static_cast<std::int64_t>(table.priming);
        const auto valid = static_cast<std::int64_t>(table.valid_frames);
        if (priming + valid > coded_frames) {
            throw FileError{file().name, "",
                            format_text("is cut short: it has {} of {} frames", coded_frames, priming + valid)};
        }
        set_info({.format = format,
                  .frames = valid > 0 ? valid : coded_frames - priming,
                  .channels = static_cast<int>(caf_.channels),
                  .rate = caf_.rate});
        set_layout({.packet_count = static_cast<std::size_t>((coded_frames - 1) / frames_per_packet + 1),
                    .frames_per_packet = frames_per_packet,
                    .priming = priming});
    }

private:
    CafContents caf_;
};

class CafPcmDecoder final : public CafFixedDecoder {
public:
    CafPcmDecoder(const SoundFile& source, const CafContents& contents)
        : CafFixedDecoder{source, contents}, width_{contents.bytes_per_packet / contents.channels} {
        const bool is_known = contents.is_float ? width_ == 4 || width_ == 8 : width_ >= 1 && width_ <= 4;
        if (!is_known || width_ * contents.channels != contents.bytes_per_packet || contents.bits > width_ * 8) {
            throw FileError{file().name, "",
                            format_text("has {} channels of {} bits in frames of {} bytes", contents.channels,
                                        contents.bits, contents.bytes_per_packet)};
        }
        describe("CAF PCM", static_cast<std::int64_t>(contents.data->size() / contents.bytes_per_packet), block_frames);
    }

private:
    static constexpr std::size_t block_frames = 1024;

    float to_sample(std::uint64_t bits) const {
        if (!caf().is_float) {
            return static_cast<float>(static_cast<std::int32_t>(bits << (32 - width_ * 8))) * 0x1p-31f;
        }
        if (width_ == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        return static_cast<float>(std::clamp(std::bit_cast<double>(bits), -1e30, 1e30));
    }

    void decode_packet(std::size_t index, std::vector<float>& samples) override {
        const std::size_t block_size = block_frames * caf().bytes_per_packet;
        const std::string_view block = caf().data->substr(index * block_size, block_size);
        samples.resize(block.size() / caf().bytes_per_packet * caf().channels);
        for (std::size_t i = 0; i < samples.size(); ++i) {
            samples[i] = to_sample(sound_number(block.substr(i * width_, width_), caf().is_little_endian));
        }
    }

    /// Bytes in a sample.
    std::size_t width_;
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

class CafIma4Decoder final : public CafFixedDecoder {
public:
    CafIma4Decoder(const SoundFile& source, const CafContents& contents) : CafFixedDecoder{source, contents} {
        const std::size_t packets = contents.data->size() / (channel_bytes * contents.channels);
        describe("CAF IMA4", static_cast<std::int64_t>(packets * packet_frames), packet_frames);
    }

private:
    static constexpr std::size_t packet_frames = 64;
    static constexpr std::size_t channel_bytes = 2 + packet_frames / 2;

    void decode_packet(std::size_t index, std::vector<float>& samples) override {
        const std::size_t channels = caf().channels;
        samples.resize(packet_frames * channels);
        CafCursor packet{file(), caf().data->substr(index * channel_bytes * channels)};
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

/// Finds the AudioSpecificConfig among a cookie's nested MPEG-4 descriptors.
std::string_view find_aac_config(CafCursor cookie) {
    enum Tag { stream = 3, decoder = 4, config = 5 };
    // Some writers keep the version and flags of the MP4 box that the descriptors came from.
    if (cookie.rest().starts_with('\0')) cookie.take(4);
    while (true) {
        const std::uint64_t tag = cookie.number(1);
        const std::uint64_t size = cookie.base_128();
        if (tag == config) return cookie.take(size);
        cookie.take(tag == stream ? 3 : tag == decoder ? 13 : size);
    }
}

CodedTrack read_caf_aac(const SoundFile& file, const CafContents& caf) {
    if (!caf.table || !caf.cookie) throw FileError{file.name, "", "holds AAC, but lacks its 'pakt' or 'kuki' chunk"};
    CodedTrack track{.format = "CAF AAC",
                     .config = std::string{find_aac_config({file, *caf.cookie})},
                     .time_scale = caf.rate,
                     .priming = static_cast<std::int64_t>(caf.table->priming),
                     .valid_frames = static_cast<std::int64_t>(caf.table->valid_frames)};
    CafCursor sizes{file, caf.table->sizes};
    CafCursor data{file, *caf.data};
    if (caf.table->packet_count > max_coded_packets) sizes.refuse("has too many packets");
    for (std::uint64_t i = 0; i < caf.table->packet_count; ++i)
        track.packets.push_back(data.take(sizes.base_128()));
    return track;
}

}  // namespace

std::unique_ptr<SoundDecoder> open_caf(const SoundFile& file) {
    const CafContents caf = read_caf_chunks(file);
    if (caf.codec == "lpcm") return std::make_unique<CafPcmDecoder>(file, caf);
    if (caf.codec == "ima4") return std::make_unique<CafIma4Decoder>(file, caf);
    if (caf.codec.starts_with("aac")) return open_coded_track(file, read_caf_aac(file, caf));
    return open_with_sndfile(file);
}

}  // namespace puck::formats
