// Apple's Core Audio Format.

#include "core/format.hpp"
#include "formats/sound/readers.hpp"

#include <bit>
#include <cmath>
#include <optional>

namespace puck::formats {
namespace {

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
    ByteOrder order = ByteOrder::big;
    std::size_t bytes_per_packet = 0;
    std::size_t channels = 0;
    std::size_t bits = 0;
    std::optional<std::string_view> data{};
    std::optional<std::string_view> cookie{};
    std::optional<CafPacketTable> table{};
};

/// Seven bits a byte, with the top bit set in all but the last.
std::uint64_t take_base_128(ByteCursor& cursor) {
    std::uint64_t value = 0;
    for (int i = 0; i < 5; ++i) {
        const std::uint64_t byte = cursor.byte();
        value = value << 7 | (byte & 0x7f);
        if (byte < 0x80) return value;
    }
    cursor.refuse("has a size that never ends");
}

void read_caf_description(const SoundFile& file, ByteCursor chunk, CafContents& caf) {
    const auto rate = std::bit_cast<double>(chunk.number(8));
    caf.codec = chunk.take(4);
    const std::uint64_t flags = chunk.number(4);
    caf.is_float = (flags & 1) != 0;
    caf.order = (flags & 2) != 0 ? ByteOrder::little : ByteOrder::big;
    caf.bytes_per_packet = static_cast<std::size_t>(chunk.number(4));
    chunk.take(4);  // The frames in a packet, which each codec fixes.
    caf.channels = static_cast<std::size_t>(chunk.number(4));
    caf.bits = static_cast<std::size_t>(chunk.number(4));
    require_sound_layout(file, static_cast<std::int64_t>(caf.channels), rate);
    caf.rate = static_cast<int>(std::lround(rate));
}

CafPacketTable read_caf_packet_table(ByteCursor chunk) {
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
    ByteCursor cursor = cursor_over(file, *file.bytes);
    cursor.take(8);
    CafContents caf;
    while (cursor.rest().size() >= chunk_header_size) {
        const std::string_view type = cursor.take(4);
        const std::uint64_t size = cursor.number(8);
        const bool runs_to_end = type == "data" && size == ~std::uint64_t{0};
        ByteCursor chunk = cursor.part(runs_to_end ? cursor.rest().size() : size);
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

RawTrack read_caf_raw(const SoundFile& file, const CafContents& caf) {
    const CafPacketTable table = caf.table.value_or(CafPacketTable{});
    RawTrack track{.format = "CAF",
                   .channels = caf.channels,
                   .rate = caf.rate,
                   .data = caf.data.value_or(""),
                   .priming = static_cast<std::int64_t>(table.priming),
                   .valid_frames = static_cast<std::int64_t>(table.valid_frames)};
    if (caf.codec == "lpcm") {
        track.format = "CAF PCM";
        track.codec = caf.is_float ? RawCodec::floating : RawCodec::integer;
        track.sample_bytes = caf.bytes_per_packet / caf.channels;
        track.order = caf.order;
        if (track.sample_bytes == 0 || caf.bytes_per_packet % caf.channels != 0 || caf.bits > track.sample_bytes * 8) {
            throw FileError{file.name, "",
                            format_text("has {} channels of {} bits in frames of {} bytes", caf.channels, caf.bits,
                                        caf.bytes_per_packet)};
        }
    } else if (caf.codec == "ima4") {
        track.format = "CAF IMA4";
        track.codec = RawCodec::ima4;
    } else if (caf.codec == "ulaw" || caf.codec == "alaw") {
        track.codec = caf.codec == "ulaw" ? RawCodec::mu_law : RawCodec::a_law;
    } else {
        throw FileError{file.name, "", "holds a codec other than PCM, IMA4, mu-law, A-law, AAC or ALAC"};
    }
    return track;
}

/// Finds the AudioSpecificConfig among a cookie's nested MPEG-4 descriptors.
std::string_view find_aac_config(ByteCursor cookie) {
    enum Tag { stream = 3, decoder = 4, config = 5 };
    // Some writers keep the version and flags of the MP4 box that the descriptors came from.
    if (cookie.rest().starts_with('\0')) cookie.take(4);
    while (true) {
        const std::uint64_t tag = cookie.number(1);
        const std::uint64_t size = take_base_128(cookie);
        if (tag == config) return cookie.take(size);
        cookie.take(tag == stream ? 3 : tag == decoder ? 13 : size);
    }
}

/// Gives a cookie's settings as the MP4 box that the module expects. An older cookie has them after two box headers.
std::string find_alac_config(ByteCursor cookie) {
    constexpr std::size_t box_header_size = 12;
    constexpr std::size_t settings_size = 24;
    if (cookie.rest().find("frma") == 4) cookie.take(2 * box_header_size);
    return std::string{"\0\0\0\x24"
                       "alac\0\0\0\0",
                       box_header_size}
        .append(cookie.take(settings_size));
}

CodedTrack read_caf_coded(const SoundFile& file, const CafContents& caf) {
    const bool is_alac = caf.codec == "alac";
    const char* codec = is_alac ? "ALAC" : "AAC";
    if (!caf.table || !caf.cookie) {
        throw FileError{file.name, "", format_text("holds {}, but lacks its 'pakt' or 'kuki' chunk", codec)};
    }
    const ByteCursor cookie = cursor_over(file, *caf.cookie);
    CodedTrack track{.format = format_text("CAF {}", codec),
                     .is_alac = is_alac,
                     .config = is_alac ? find_alac_config(cookie) : std::string{find_aac_config(cookie)},
                     .time_scale = caf.rate,
                     .priming = static_cast<std::int64_t>(caf.table->priming),
                     .valid_frames = static_cast<std::int64_t>(caf.table->valid_frames)};
    ByteCursor sizes = cursor_over(file, caf.table->sizes);
    ByteCursor data = cursor_over(file, *caf.data);
    if (caf.table->packet_count > max_coded_packets) sizes.refuse("has too many packets");
    for (std::uint64_t i = 0; i < caf.table->packet_count; ++i)
        track.packets.push_back(data.take(take_base_128(sizes)));
    return track;
}

}  // namespace

std::unique_ptr<SoundDecoder> open_caf(const SoundFile& file) {
    const CafContents caf = read_caf_chunks(file);
    if (caf.codec.starts_with("aac") || caf.codec == "alac") return open_coded_track(file, read_caf_coded(file, caf));
    return open_raw_track(file, read_caf_raw(file, caf));
}

}  // namespace puck::formats
