#pragma once

// Text as people and tools save it. Nothing here depends on the locale.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puck::formats {

/// The text of a file as UTF-8 with LF line ends and no byte order mark. Takes UTF-8, UTF-16 and UTF-32; a byte that
/// is not valid UTF-8 is read as Windows-1252. Throws FileError, naming `file`, for bytes that are not text.
std::string decode_text(std::string bytes, const std::string& file);

/// UTF-16 as UTF-8, or nothing if it ends within a character.
std::optional<std::string> decode_utf16(std::string_view bytes, bool big_endian);
/// `text` with each byte that is not valid UTF-8 read as Windows-1252.
std::string repair_utf8(std::string text);

std::string_view trim_space(std::string_view text);
/// Ignores the case of ASCII letters only.
bool same_ignoring_case(std::string_view a, std::string_view b);
/// UTF-8 with its accents joined to their letters and its capitals made small, for comparing file names.
std::string fold_case(std::string_view text);
/// The start of `text` in quotes and on one line, for a message.
std::string excerpt(std::string_view text);

/// A finite number, perhaps with spaces round it. A decimal comma is taken unless it could be a thousands separator.
std::optional<double> parse_number(std::string_view text);
/// The numbers in such as "{{0, 0}, {8, 8}}" or "1,2 3,4", or nothing if anything else is there.
std::optional<std::vector<double>> parse_numbers(std::string_view text);
/// "true", "false", "yes", "no", "1" or "0".
std::optional<bool> parse_flag(std::string_view text);

}  // namespace puck::formats
