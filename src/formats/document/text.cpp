#include "formats/document/text.hpp"

#include "core/format.hpp"
#include "formats/document/letters.hpp"
#include "formats/limits.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace puck::formats {
namespace {

constexpr std::string_view space_characters = " \t\r\n";

void append_code_point(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int tail = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
    text += static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)));
    for (int i = tail - 1; i >= 0; --i)
        text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

bool is_surrogate(char32_t code) {
    return code >= 0xD800 && code <= 0xDFFF;
}

struct Utf8Sequence {
    char32_t code = 0;
    std::size_t length = 0;  ///< Zero when the bytes are not UTF-8.
};

Utf8Sequence first_sequence(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return {lead, 1};
    const std::size_t length = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return {};
    char32_t code = lead & (0x7FU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xC0) != 0x80) return {};
        code = (code << 6) | (next & 0x3F);
    }
    const bool is_overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    if (is_overlong || is_surrogate(code) || code > 0x10FFFF) return {};
    return {code, length};
}

/// The length of the longest start of `text` that is UTF-8.
std::size_t valid_utf8_length(std::string_view text) {
    std::size_t at = 0;
    for (const char* bytes = text.data(); at < text.size();) {
        const std::size_t length = (bytes[at] & 0x80) == 0 ? 1 : first_sequence(text.substr(at)).length;
        if (length == 0) break;
        at += length;
    }
    return at;
}

char32_t from_windows_1252(unsigned char byte) {
    static constexpr std::array<char16_t, 32> from_0x80{0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                                        0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,   0x17D,  0x8F,
                                                        0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                        0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

/// Decodes UTF-16 or UTF-32, whose units have `width` bytes.
std::optional<std::string> decode_wide(std::string_view bytes, std::size_t width, bool big_endian) {
    if (bytes.size() % width != 0) return std::nullopt;
    const auto unit_at = [&](std::size_t at) {
        char32_t unit = 0;
        for (std::size_t i = 0; i < width; ++i) {
            unit = (unit << 8) | static_cast<unsigned char>(bytes[at + (big_endian ? i : width - 1 - i)]);
        }
        return unit;
    };
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += width) {
        char32_t code = unit_at(at);
        if (code >= 0xD800 && code < 0xDC00 && at + width < bytes.size()) {
            at += width;
            const char32_t low = unit_at(at);
            if (low < 0xDC00 || low > 0xDFFF) return std::nullopt;
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        }
        if (is_surrogate(code) || code > 0x10FFFF) return std::nullopt;
        append_code_point(text, code);
    }
    return text;
}

/// Without a mark, the zero bytes of the first character tell: every descriptor starts with an ASCII one.
std::optional<std::string> to_narrow(std::string bytes) {
    if (bytes.size() < 4) return bytes;
    if (bytes[2] == 0 && bytes[3] == 0) return decode_wide(bytes, 4, false);
    if (bytes[0] == 0 && bytes[1] == 0) return decode_wide(bytes, 4, true);
    if (bytes.starts_with("\xFF\xFE") || bytes[1] == 0) return decode_wide(bytes, 2, false);
    if (bytes.starts_with("\xFE\xFF") || bytes[0] == 0) return decode_wide(bytes, 2, true);
    return bytes;
}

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

/// Reading such as GBK as Windows-1252 would silently give the wrong names.
void refuse_foreign_encoding(std::string_view text, const std::string& file) {
    if (!text.starts_with("<?xml")) return;
    const std::string declaration = fold_case(text.substr(0, std::min<std::size_t>(text.find('>'), 200)));
    if (declaration.find("encoding") == std::string::npos) return;
    for (const std::string_view known : {"utf", "ascii", "latin1", "latin-1", "8859-1", "1252"}) {
        if (declaration.find(known) != std::string::npos) return;
    }
    if (valid_utf8_length(text) == text.size()) return;
    throw FileError{file, "line 1", "the declared encoding is not supported; save the file as UTF-8"};
}

char ascii_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::optional<double> parse_plain_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || stop != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
    return number;
}

}  // namespace

std::optional<std::string> decode_utf16(std::string_view bytes, bool big_endian) {
    return decode_wide(bytes, 2, big_endian);
}

std::string repair_utf8(std::string text) {
    std::size_t valid = valid_utf8_length(text);
    if (valid == text.size()) return text;
    std::string repaired;
    std::string_view rest = text;
    for (; valid < rest.size(); valid = valid_utf8_length(rest)) {
        repaired += rest.substr(0, valid);
        append_code_point(repaired, from_windows_1252(static_cast<unsigned char>(rest[valid])));
        rest.remove_prefix(valid + 1);
    }
    repaired += rest;
    return repaired;
}

std::string decode_text(std::string bytes, const std::string& file) {
    std::optional<std::string> narrow = to_narrow(std::move(bytes));
    if (!narrow) throw FileError{file, "", "it is not text, or is UTF-16 that was damaged or cut short"};
    std::string text = std::move(*narrow);

    constexpr std::string_view mark = "\xEF\xBB\xBF";
    std::size_t start = 0;
    while (text.compare(start, mark.size(), mark) == 0)
        start += mark.size();
    text.erase(0, start);
    // Some tools pad with zeros, or end with DOS's Ctrl-Z.
    text.resize(text.find_last_not_of(std::string_view{"\0\x1A", 2}) + 1);
    unify_line_ends(text);

    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        const auto line = std::count(text.data(), text.data() + zero, '\n') + 1;
        throw FileError{file, format_text("line {}", line), "there is a zero byte, so this is not text"};
    }
    refuse_foreign_encoding(text, file);
    return repair_utf8(std::move(text));
}

std::string_view trim_space(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(space_characters), text.size()));
    return text.substr(0, text.find_last_not_of(space_characters) + 1);
}

bool same_ignoring_case(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (ascii_lower(a[i]) != ascii_lower(b[i])) return false;
    }
    return true;
}

std::string fold_case(std::string_view text) {
    std::string folded;
    while (!text.empty()) {
        auto [code, length] = first_sequence(text);
        if (length == 0) {
            folded += text[0];
            text.remove_prefix(1);
            continue;
        }
        for (text.remove_prefix(length); !text.empty();) {
            const Utf8Sequence next = first_sequence(text);
            const std::optional<char32_t> whole = composed_letter(code, next.code);
            if (!whole) break;
            code = *whole;
            text.remove_prefix(next.length);
        }
        append_code_point(folded, small_letter(code));
    }
    return folded;
}

std::string excerpt(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 120);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80)
        --length;
    std::string shown = "\"";
    for (const char c : text.substr(0, length))
        shown += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    return shown + (length < text.size() ? "...\"" : "\"");
}

std::optional<double> parse_number(std::string_view text) {
    text = trim_space(text);
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) return parse_plain_number(text);

    const double whole = std::abs(parse_plain_number(text.substr(0, comma)).value_or(0));
    const bool may_be_thousands = text.size() - comma == 4 && whole >= 1 && whole < 1000;
    if (may_be_thousands) return std::nullopt;
    std::string with_point{text};
    with_point[comma] = '.';
    return parse_plain_number(with_point);
}

std::optional<std::vector<double>> parse_numbers(std::string_view text) {
    constexpr std::string_view separators = " \t\r\n,{}";
    std::vector<double> numbers;
    for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, at);
        const std::optional<double> number = parse_plain_number(text.substr(at, end - at));
        if (!number || numbers.size() == limits::descriptor_values) return std::nullopt;
        numbers.push_back(*number);
        at = text.find_first_not_of(separators, end);
    }
    return numbers;
}

std::optional<bool> parse_flag(std::string_view text) {
    text = trim_space(text);
    if (same_ignoring_case(text, "true") || same_ignoring_case(text, "yes")) return true;
    if (same_ignoring_case(text, "false") || same_ignoring_case(text, "no")) return false;
    const std::optional<double> number = parse_number(text);
    if (number == 0.0 || number == 1.0) return number == 1.0;
    return std::nullopt;
}

}  // namespace puck::formats
