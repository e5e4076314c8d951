#include "formats/sound/loop_points.hpp"

#include "formats/bytes.hpp"
#include "formats/sound/readers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace puck::formats {
namespace {

/// Takes up to `count` bytes off the front.
std::string_view take_loop_bytes(std::string_view& bytes, std::uint64_t count) {
    const std::string_view taken =
        bytes.substr(0, static_cast<std::size_t>(std::min<std::uint64_t>(count, bytes.size())));
    bytes.remove_prefix(taken.size());
    return taken;
}

std::uint64_t take_loop_word(std::string_view& bytes) {
    return number_in(take_loop_bytes(bytes, 4), ByteOrder::little);
}

/// In capitals, and without the `_` or `-` that some programs put after LOOP.
std::string loop_tag_of(std::string_view name) {
    std::string tag;
    for (const char letter : name) {
        if (letter != '_' && letter != '-') tag += static_cast<char>(letter & ~0x20);
    }
    return tag;
}

std::optional<std::int64_t> loop_frame_of(std::string_view text, int rate) {
    constexpr double most_frames = 1e15;
    double whole_minutes = 0;
    double number = 0;
    double decimal = 0;
    for (const char letter : text) {
        if (letter >= '0' && letter <= '9') {
            number = decimal > 0 ? number + (letter - '0') * (decimal /= 10) : number * 10 + (letter - '0');
        } else if (letter == ':') {
            whole_minutes = whole_minutes * 60 + number;
            number = 0;
        } else if (letter == '.') {
            decimal = 1;
        } else if (letter > ' ') {
            return std::nullopt;
        }
    }
    const bool is_time = text.find_first_of(":.") != std::string_view::npos;
    return std::llround(std::min(is_time ? (whole_minutes * 60 + number) * rate : number, most_frames));
}

}  // namespace

FrameRange wav_loop(std::string_view bytes) {
    take_loop_bytes(bytes, 12);
    while (!bytes.empty()) {
        const std::string_view name = take_loop_bytes(bytes, 4);
        const std::uint64_t size = take_loop_word(bytes);
        std::string_view chunk = take_loop_bytes(bytes, size + size % 2);
        if (name != "smpl") continue;
        take_loop_bytes(chunk, 28);
        const std::uint64_t loops = take_loop_word(chunk);
        take_loop_bytes(chunk, 12);  // the size of the sampler's own data, and the loop's id and direction
        const auto first = static_cast<std::int64_t>(take_loop_word(chunk));
        const auto last = static_cast<std::int64_t>(take_loop_word(chunk));
        if (loops > 0 && first < last) return {first, last + 1};
    }
    return {};
}

FrameRange comment_loop(std::span<const std::string_view> comments, int rate) {
    std::int64_t start = 0;
    std::int64_t length = 0;
    std::int64_t end = 0;
    for (std::string_view comment : comments) {
        const std::string tag = loop_tag_of(take_loop_bytes(comment, comment.find('=')));
        take_loop_bytes(comment, 1);
        if (tag == "LOOPSTART") start = loop_frame_of(comment, rate).value_or(0);
        if (tag == "LOOPLENGTH") length = loop_frame_of(comment, rate).value_or(0);
        if (tag == "LOOPEND") end = loop_frame_of(comment, rate).value_or(0);
    }
    return {start, length > 0 ? start + length : end > 0 ? end : std::numeric_limits<std::int64_t>::max()};
}

FrameRange comment_loop(char* const* texts, const int* lengths, int count, int rate) {
    std::vector<std::string_view> comments(static_cast<std::size_t>(count));
    for (std::size_t index = 0; index < comments.size(); ++index)
        comments[index] = {texts[index], static_cast<std::size_t>(lengths[index])};
    return comment_loop(comments, rate);
}

FrameRange flac_loop(std::string_view bytes, int rate) {
    constexpr std::uint64_t comment_block = 4;
    constexpr std::uint64_t last_block = 0x80;
    if (take_loop_bytes(bytes, 4) != "fLaC") return {};
    std::vector<std::string_view> comments;
    for (std::uint64_t kind = 0; kind < last_block && !bytes.empty();) {
        kind = number_in(take_loop_bytes(bytes, 1), ByteOrder::big);
        const std::uint64_t size = number_in(take_loop_bytes(bytes, 3), ByteOrder::big);
        std::string_view block = take_loop_bytes(bytes, size);
        if (kind % last_block != comment_block) continue;
        take_loop_bytes(block, take_loop_word(block) + 4);  // the encoder's name, and the count
        while (!block.empty())
            comments.push_back(take_loop_bytes(block, take_loop_word(block)));
    }
    return comment_loop(comments, rate);
}

}  // namespace puck::formats
