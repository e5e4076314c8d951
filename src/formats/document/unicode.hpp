#pragma once

// Bytes to text, by utfcpp, and utf8proc or the browser. No encoding is ever guessed.

#include <puck/core/error.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace puck::formats {

/// The text of a file with LF line ends and no byte order mark. The file is UTF-8, or UTF-16 with its mark. Throws
/// FileError, naming `file`, for what cannot be text. Stray bytes, which are not UTF-8, stay as they are.
std::string decode_text(std::string bytes, const std::string& file);

bool is_utf8(std::string_view text);
/// What to say about the first stray byte of a file's text, if it has one.
std::optional<FileError> find_stray_byte(std::string_view text, const std::string& file);

inline constexpr std::string_view replacement_character = "\xEF\xBF\xBD";
/// `text` with replacement_character for its stray bytes.
std::string replace_stray_bytes(std::string_view text);

/// UTF-16 as UTF-8, or nothing if it is not valid.
std::optional<std::string> decode_utf16(std::string_view bytes, bool big_endian);
/// A stray byte gives U+FFFD.
std::u32string code_points_of(std::string_view text);

/// With accents joined to their letters and case folded, for comparing names. What is not UTF-8 stays as it is.
std::string fold_case(std::string_view text);

}  // namespace puck::formats
