// AIFF and AIFF-C. They hold the same codecs as CAF, and miniaudio reads neither IMA4 nor several kinds of PCM in them.

#include "formats/sound/readers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace puck::formats {
namespace {

struct AiffCodec {
    std::string_view tag;
    RawCodec codec = RawCodec::integer;
    /// Zero where the header's count of bits decides.
    std::size_t sample_bytes = 0;
    ByteOrder order = ByteOrder::big;
};

constexpr auto aiff_codecs = std::to_array<AiffCodec>({
    {"NONE"},
    {"twos"},
    {"sowt", RawCodec::integer, 0, ByteOrder::little},
    {"in24", RawCodec::integer, 3},
    {"42n1", RawCodec::integer, 3, ByteOrder::little},
    {"in32", RawCodec::integer, 4},
    {"23ni", RawCodec::integer, 4, ByteOrder::little},
    {"raw ", RawCodec::unsigned_byte, 1},
    {"fl32", RawCodec::floating, 4},
    {"FL32", RawCodec::floating, 4},
    {"fl64", RawCodec::floating, 8},
    {"FL64", RawCodec::floating, 8},
    {"ulaw", RawCodec::mu_law, 1},
    {"ULAW", RawCodec::mu_law, 1},
    {"alaw", RawCodec::a_law, 1},
    {"ALAW", RawCodec::a_law, 1},
    {"ima4", RawCodec::ima4},
});

RawTrack read_aiff_description(const SoundFile& file, ByteCursor chunk, bool names_codec) {
    const auto channels = static_cast<std::size_t>(chunk.number(2));
    chunk.take(4);  // The count of frames, which follows from the size of the data.
    const auto bits = static_cast<std::size_t>(chunk.number(2));
    // The rate is an 80-bit float.
    constexpr int exponent_bias = 16383 + 63;
    const int exponent = static_cast<int>(chunk.number(2)) - exponent_bias;
    const double rate = std::ldexp(static_cast<double>(chunk.number(8)), exponent);
    require_sound_layout(file, static_cast<std::int64_t>(channels), rate);

    const auto found = std::ranges::find(aiff_codecs, names_codec ? chunk.take(4) : "NONE", &AiffCodec::tag);
    if (found == aiff_codecs.end()) chunk.refuse("holds a codec other than PCM, IMA4, mu-law or A-law");
    return {.format = "AIFF",
            .codec = found->codec,
            .sample_bytes = found->sample_bytes != 0 ? found->sample_bytes : (bits + 7) / 8,
            .order = found->order,
            .channels = channels,
            .rate = static_cast<int>(rate)};
}

}  // namespace

std::unique_ptr<SoundDecoder> open_aiff(const SoundFile& file) {
    constexpr std::size_t chunk_header_size = 8;
    require_whole_chunks(file);
    ByteCursor cursor = cursor_over(file, without_id3_tags(*file.bytes));
    cursor.take(chunk_header_size);
    const bool names_codec = cursor.take(4) == "AIFC";

    std::optional<RawTrack> track;
    std::optional<std::string_view> data;
    while (!track || !data) {
        if (cursor.rest().size() < chunk_header_size) cursor.refuse("lacks its 'COMM' or 'SSND' chunk");
        const std::string_view type = cursor.take(4);
        const std::uint64_t size = cursor.number(4);
        // A program that writes to a pipe leaves a huge size.
        ByteCursor chunk = cursor.part(std::min<std::uint64_t>(size, cursor.rest().size()));
        if (size % 2 != 0 && !cursor.rest().empty()) cursor.take(1);
        if (type == "COMM") track = read_aiff_description(file, chunk, names_codec);
        if (type == "SSND") {
            const std::uint64_t padding = chunk.number(4);
            chunk.take(4 + padding);
            data = chunk.rest();
        }
    }
    track->data = *data;
    return open_raw_track(file, *track);
}

}  // namespace puck::formats
