#include "formats/document/unicode.hpp"

#include "core/format.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace puck::formats {
namespace {

void unify_line_ends(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return;
    for (std::size_t at = kept; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '\r' && text[at + 1] == '\n') continue;
        text[kept++] = c == '\r' ? '\n' : c;
    }
    text.resize(kept);
}

std::string line_of_offset(std::string_view text, std::size_t offset) {
    return format_text("line {}", std::ranges::count(text.substr(0, offset), '\n') + 1);
}

}  // namespace

std::string decode_text(std::string bytes, const std::string& file) {
    std::string text = std::move(bytes);
    if (const bool big_endian = text.starts_with("\xFE\xFF"); big_endian || text.starts_with("\xFF\xFE")) {
        std::optional<std::string> narrow = decode_utf16(text, big_endian);
        if (!narrow) throw FileError{file, "", "it is UTF-16 that was damaged or cut short"};
        text = std::move(*narrow);
    }

    // A tool that adds a mark may keep the one that was there.
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    std::size_t start = 0;
    while (text.compare(start, mark.size(), mark) == 0)
        start += mark.size();
    text.erase(0, start);
    // Some tools pad with zeros, or end with DOS's Ctrl-Z.
    text.resize(text.find_last_not_of(std::string_view{"\0\x1A", 2}) + 1);
    unify_line_ends(text);

    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        throw FileError{file, line_of_offset(text, zero),
                        "there is a zero byte, so this is not text, or is UTF-32 or UTF-16 without a byte order mark; "
                        "save the file as UTF-8"};
    }
    return text;
}

bool is_utf8(std::string_view text) {
    return utf8::is_valid(text.begin(), text.end());
}

std::optional<FileError> find_stray_byte(std::string_view text, const std::string& file) {
    const auto offset = static_cast<std::size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin());
    if (offset == text.size()) return std::nullopt;
    return FileError{file, line_of_offset(text, offset),
                     format_text("the byte 0x{:02X} is not UTF-8; save the file as UTF-8", text[offset] & 0xFF)};
}

std::string replace_stray_bytes(std::string_view text) {
    std::string replaced;
    utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(replaced));
    return replaced;
}

std::optional<std::string> decode_utf16(std::string_view bytes, bool big_endian) {
    if (bytes.size() % 2 != 0) return std::nullopt;
    std::u16string units(bytes.size() / 2, u'\0');
    for (std::size_t index = 0; index < units.size(); ++index) {
        const int high = bytes[2 * index + (big_endian ? 0 : 1)] & 0xFF;
        const int low = bytes[2 * index + (big_endian ? 1 : 0)] & 0xFF;
        units[index] = static_cast<char16_t>(high << 8 | low);
    }
    try {
        std::string text;
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
        return text;
    } catch (const utf8::exception&) {
        return std::nullopt;
    }
}

std::u32string code_points_of(std::string_view text) {
    const std::string valid = replace_stray_bytes(text);
    std::u32string code_points;
    utf8::utf8to32(valid.begin(), valid.end(), std::back_inserter(code_points));
    return code_points;
}

}  // namespace puck::formats
