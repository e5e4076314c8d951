#pragma once

// What layout needs to know about characters.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace puck::text {

struct DecodedText {
    std::u32string code_points{};
    /// The first byte of each code point, and then the length of the text.
    std::vector<std::size_t> bytes{};
};

/// Each byte that is not part of a character becomes U+FFFD.
DecodedText decode_utf8(std::string_view text);

/// The end of each grapheme, which is what a reader takes for one character. CRLF is one.
std::vector<std::size_t> grapheme_ends(std::u32string_view text);

bool is_line_end(char32_t code_point);
/// Spaces and tabs at which a line may break; they may hang over its end.
bool is_blank(char32_t code_point);
/// Controls, joiners, selectors and the like, which need no glyph.
bool is_invisible(char32_t code_point);
bool is_control(char32_t code_point);
bool is_letter(char32_t code_point);
/// True for a grapheme that is meant to be a coloured picture.
bool is_emoji(std::u32string_view grapheme);

enum class CharacterDirection { left_to_right, right_to_left, number, neutral };
CharacterDirection direction_of(char32_t code_point);

/// For each code point, whether a line may end after it (Unicode's line breaking rules).
std::vector<bool> line_break_chances(std::u32string_view text);

}  // namespace puck::text
