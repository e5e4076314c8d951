#pragma once

// BMFont descriptors, text, XML or binary, as plain data. All measures are in pixels, y down.

#include <puck/formats/image.hpp>

#include "formats/document/references.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puck::formats {

struct BitmapGlyph {
    char32_t code = 0;
    /// An index into BitmapFontData::pages.
    int page = 0;
    /// Empty for a space.
    PixelRect region{};
    /// From the pen, at the top of the line, to the region's top left.
    int offset_x = 0;
    int offset_y = 0;
    int advance = 0;
    /// The channels that hold it: 1 blue, 2 green, 4 red, 8 alpha. Fewer than all only in a packed font.
    int channels = 15;

    friend bool operator==(const BitmapGlyph&, const BitmapGlyph&) = default;
};

struct KerningPair {
    char32_t first = 0;
    char32_t second = 0;
    int amount = 0;

    friend bool operator==(const KerningPair&, const KerningPair&) = default;
};

/// What one channel of the pages holds.
enum class ChannelUse { glyph, outline, glyph_and_outline, zero, one };

struct BitmapFontData {
    /// "BMFont text", "BMFont XML" or "BMFont binary".
    std::string format{};
    std::string face{};
    /// Above zero.
    int size = 0;
    bool bold = false;
    bool italic = false;
    int line_height = 0;
    /// From the top of the line to the baseline.
    int base = 0;
    /// Whether each channel holds glyphs of its own.
    bool packed = false;
    /// Alpha, red, green and blue.
    std::array<ChannelUse, 4> channel_uses{};
    std::vector<ImageRef> pages{};
    /// By rising code point.
    std::vector<BitmapGlyph> glyphs{};
    /// What is drawn for a character that the font lacks.
    std::optional<BitmapGlyph> fallback{};
    /// By rising first and second.
    std::vector<KerningPair> kerning{};
    /// Doubts that are not faults, since some tools declare wrong counts: the file may have been cut short.
    std::vector<FileError> warnings{};

    /// Both are binary searches.
    const BitmapGlyph* find_glyph(char32_t code) const;
    int kerning_between(char32_t first, char32_t second) const;
};

bool looks_like_binary_font(std::string_view bytes);

/// Throws FileError. A missing page is no fault: see its ImageRef.
BitmapFontData read_bitmap_font(const std::string& path, const ReadOptions& options = {});

/// Throws FileError, naming the font's `path`, if a glyph lies outside a page of the given real size.
void require_glyphs_fit(const BitmapFontData& font, const std::string& path, int page, int width, int height);

}  // namespace puck::formats
