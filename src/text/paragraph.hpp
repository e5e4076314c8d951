#pragma once

// The first half of layout: a text is cut into paragraphs, and each is shaped as one long line.

#include "text/face.hpp"
#include "text/layout.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace puck::text {

/// The options with every span that covers a character applied.
struct CharacterStyle {
    const detail::FontData* font = nullptr;
    float size = 0;
    std::optional<Color> color{};
    const Texture* picture = nullptr;
    bool has_own_size = false;
    Motion motion{};

    Vec2 picture_size() const;

    friend bool operator==(const CharacterStyle&, const CharacterStyle&) = default;
};

/// What ends a line without being in the text: the hyphen of a soft hyphen, or an ellipsis.
struct EndMark {
    const Face* face = nullptr;
    std::uint32_t id = 0;
    /// Of all of it, in points.
    float advance = 0;
    /// How often the glyph is repeated.
    int count = 1;
};

/// Three dots in a font that has no ellipsis of its own.
EndMark ellipsis_in(const CharacterStyle& style);

/// The smallest piece that a line can hold: one grapheme, or several that share a ligature.
struct Cluster {
    /// The first byte of each grapheme, as a range of Paragraph::grapheme_bytes.
    std::size_t first_grapheme = 0;
    std::size_t grapheme_count = 1;
    /// A range of Paragraph::glyphs.
    std::size_t first_glyph = 0;
    std::size_t glyph_count = 0;
    const Face* face = nullptr;
    CharacterStyle style{};
    /// In points. For a tab, that of one space.
    float advance = 0;
    char32_t first_code_point = 0;
    bool right_to_left = false;
    bool may_break_after = false;
    /// It has no face unless the cluster ends in a soft hyphen.
    EndMark hyphen{};
};

struct Paragraph {
    /// In the order of the text.
    std::vector<Cluster> clusters{};
    /// From left to right. Any stretch of the text keeps this order on a line of its own, so wrapping needs no
    /// second shaping, and punctuation keeps the direction that the whole paragraph gives it.
    std::vector<ShapedGlyph> glyphs{};
    /// The first byte of each grapheme, and then the paragraph's end.
    std::vector<std::size_t> grapheme_bytes{};
    /// Gives an empty paragraph its height.
    CharacterStyle style{};
    bool right_to_left = false;
};

/// At least one paragraph.
std::vector<Paragraph> shape_paragraphs(std::string_view text, const LayoutOptions& options);

}  // namespace puck::text
