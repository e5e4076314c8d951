#pragma once

#include "formats/bitmap_font/bitmap_font.hpp"
#include "formats/document/document.hpp"

#include <cstdint>

namespace puck::formats::bitmap_font {

/// BMFont's id -1.
inline constexpr char32_t fallback_code = 0xFFFF'FFFF;
inline constexpr char32_t last_code_point = 0x10'FFFF;

struct PageName {
    std::string name;
    std::string place;
};

/// A font as its file lists it: checked, but not sorted, and with its pages yet to be found.
struct Draft {
    BitmapFontData font{};
    std::vector<PageName> pages{};
};

Draft read_tagged(const Document& document);
Draft read_binary(std::string_view bytes, const std::string& file);

/// What is wrong with a glyph, if anything.
std::optional<std::string> glyph_fault(const BitmapGlyph& glyph, std::size_t page_count);

}  // namespace puck::formats::bitmap_font
