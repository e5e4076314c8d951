#pragma once

// The ways in which one name is spelt with different code points. Nothing here depends on the locale.

#include <optional>

namespace puck::formats {

/// For the capitals of Latin, Greek and Cyrillic; anything else stays as it is.
char32_t small_letter(char32_t letter);

/// The one letter that `base` and the mark after it make, in the European alphabets, Vietnamese, kana and Hangul.
/// Files from macOS often have the two apart in their names.
std::optional<char32_t> composed_letter(char32_t base, char32_t mark);

}  // namespace puck::formats
