#include "game_text.hpp"

#include "scenes.hpp"

#include "assets/bundles.hpp"
#include "core/format.hpp"
#include "formats/document/text.hpp"
#include "formats/document/unicode.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "text/unicode.hpp"

#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <optional>

namespace puck::tool {
namespace {

constexpr std::size_t longest_family_name = 64;

bool is_cpp_file(const std::string& path) {
    constexpr std::string_view extensions[] = {"cpp", "cc",  "cxx", "cppm", "ixx", "hpp",
                                               "hh",  "hxx", "h",   "inc",  "inl"};
    return std::ranges::any_of(extensions, [&](std::string_view type) { return assets::has_extension(path, type); });
}

/// Takes `prefix` and up to `max_digits` digits off the start of `text`, if it starts so.
std::optional<std::uint32_t> take_number(std::string_view& text, std::string_view prefix, int base,
                                         std::size_t max_digits) {
    if (!text.starts_with(prefix)) return std::nullopt;
    const std::string_view digits = text.substr(prefix.size(), max_digits);
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (error != std::errc{}) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return value;
}

std::optional<std::uint32_t> take_code_point(std::string_view& text) {
    if (auto unit = take_number(text, "\\u", 16, 4)) {
        const bool starts_pair = *unit >= 0xD800 && *unit < 0xDC00;
        const auto low = starts_pair ? take_number(text, "\\u", 16, 4) : std::nullopt;
        return low ? 0x10000 + ((*unit & 0x3FF) << 10) + (*low & 0x3FF) : *unit;
    }
    if (auto value = take_number(text, "\\U", 16, 8)) return value;
    auto value = take_number(text, "&#x", 16, 8);
    if (!value) value = take_number(text, "&#", 10, 8);
    if (value && text.starts_with(';')) text.remove_prefix(1);
    return value;
}

/// Resolves the numeric escapes of C++, JSON and XML. The others stand for ASCII, which every font is packed with.
std::string unescaped(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        if (const auto value = take_code_point(text)) {
            if (*value < 0xD800 || (*value >= 0xE000 && *value <= 0x10FFFF)) {
                utf8::append(static_cast<char32_t>(*value), std::back_inserter(plain));
            }
        } else if (const auto hex = take_number(text, "\\x", 16, 2)) {
            plain += static_cast<char>(*hex);
        } else if (const auto octal = take_number(text, "\\", 8, 3)) {
            plain += static_cast<char>(*octal);
        } else {
            plain += text.front();
            text.remove_prefix(text.starts_with("\\\\") ? 2 : 1);
        }
    }
    return plain;
}

bool is_word_character(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

struct CodeToken {
    std::size_t length = 1;
    /// What a string or character literal stands for.
    std::string literal{};
};

/// Enough of C++ to tell literals from comments and code.
CodeToken first_token(std::string_view code) {
    const auto find_or_end = [code](std::string_view closer, std::size_t from) {
        return std::min(code.find(closer, from), code.size());
    };
    if (code.starts_with("//")) return {find_or_end("\n", 2)};
    if (code.starts_with("/*")) return {find_or_end("*/", 2) + 2};
    std::size_t end = 1;
    if (code[0] == '"' || code[0] == '\'') {
        while (end < code.size() && code[end] != code[0] && code[end] != '\n') {
            end += code[end] == '\\' ? 2 : 1;
        }
        return {end + 1, unescaped(code.substr(1, end - 1))};
    }
    if (!is_word_character(code[0])) return {};

    // An apostrophe in a number separates its digits.
    const bool is_number = code[0] >= '0' && code[0] <= '9';
    while (end < code.size() && (is_word_character(code[end]) || (is_number && code[end] == '\''))) {
        ++end;
    }
    const std::size_t open = code.substr(end - 1).starts_with("R\"") ? code.find('(', end) : std::string_view::npos;
    if (open == std::string_view::npos) return {end};
    const std::string closer = format_text("){}\"", code.substr(end + 1, open - end - 1));
    const std::size_t close = find_or_end(closer, open);
    return {close + closer.size(), std::string{code.substr(open + 1, close - open - 1)}};
}

}  // namespace

void GameText::add_sources(const std::string& path) {
    if (!platform::is_folder(path)) {
        if (!is_cpp_file(path)) return add_asset(path);
        return add_code(platform::read_file(path), path);
    }
    // A build folder within a project may hold the sources of its libraries.
    if (platform::is_file(path + "/CMakeCache.txt")) return;
    for (const std::string& name : assets::names_in(path)) {
        const std::string entry = platform::join_path(path, name);
        if (!name.starts_with('.') && (is_cpp_file(name) || platform::is_folder(entry))) add_sources(entry);
    }
}

void GameText::add_asset(const std::string& path) {
    // The words in a picture or in a bitmap font's list of letters are never shown as text.
    if (assets::has_extension(path, "svg") || assets::has_extension(path, "fnt")) return;
    if (assets::has_extension(path, "sks")) {
        const SceneText text = text_of_scene(path);
        add_words(text.words, path, 1);
        return quoted.insert(text.families.begin(), text.families.end());
    }
    const std::string start = platform::read_file_start(path, 4096);
    const bool is_utf16 = start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
    if (!is_utf16 && start.find('\0') != std::string::npos) return;
    std::string content;
    try {
        content = formats::decode_text(platform::read_file(path), path);
    } catch (const FileError&) {
        return;
    }

    std::string_view rest = content;
    for (int line = 1; !rest.empty(); ++line) {
        const std::string_view written = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(rest.size(), written.size() + 1));
        const std::string words = unescaped(written);
        add_words(words, path, line);
        for (std::size_t open = words.find('"'); open != std::string::npos;) {
            const std::size_t close = words.find('"', open + 1);
            if (close != std::string::npos) add_quoted(std::string_view{words}.substr(open + 1, close - open - 1));
            open = close;
        }
    }
}

void GameText::add_code(std::string_view code, const std::string& file) {
    for (int line = 1; !code.empty();) {
        const CodeToken token = first_token(code);
        add_words(token.literal, file, line);
        add_quoted(token.literal);
        const std::string_view written = code.substr(0, token.length);
        line += static_cast<int>(std::ranges::count(written, '\n'));
        code.remove_prefix(written.size());
    }
}

void GameText::add_words(std::string_view words, const std::string& file, int line) {
    constexpr std::string_view font_tag = "[font=";
    for (std::size_t at = words.find(font_tag); at != std::string_view::npos; at = words.find(font_tag, at + 1)) {
        const std::string_view rest = words.substr(at + font_tag.size(), longest_family_name + 1);
        add_quoted(rest.substr(0, rest.find(']')));
    }
    // Maps are mostly ASCII, and may be very large.
    if (std::ranges::all_of(words, [](char c) { return static_cast<unsigned char>(c) < 0x80; })) return;
    const std::u32string code_points = text::decode_utf8(words).code_points;
    std::size_t begin = 0;
    for (const std::size_t end : text::grapheme_ends(code_points)) {
        const auto [grapheme, is_new] = graphemes.try_emplace(code_points.substr(begin, end - begin));
        if (is_new) grapheme->second = format_text("{}:{}", file, line);
        begin = end;
    }
}

void GameText::add_quoted(std::string_view words) {
    const bool may_be_name = words.size() <= longest_family_name && words.find('\0') == std::string_view::npos;
    if (may_be_name && !formats::trim_space(words).empty()) quoted.emplace(words);
}

}  // namespace puck::tool
