#pragma once

// Text to positioned glyphs. All is in points with y up, unhinted and the same on every display, and needs no GL.

#include <puck/core/rect.hpp>
#include <puck/text/text_style.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace puck::text {

class Face;

struct LayoutOptions {
    Font font{};
    float font_size = 32;
    TextAlign align = TextAlign::left;
    VerticalAlign vertical_align = VerticalAlign::baseline;
    /// Zero breaks lines only where the text does.
    float wrap_width = 0;
    /// A factor on the font's own distance between baselines.
    float line_spacing = 1;
    std::span<const TextSpan> spans{};
    /// The last of so many lines ends in an ellipsis if there is more. Zero is no limit.
    int max_lines = 0;
    /// Letters that appear one by one cannot share a glyph.
    bool is_typed = false;
};

/// In points, as in TextSpan.
struct Motion {
    float wave = 0;
    float shake = 0;

    friend bool operator==(Motion, Motion) = default;
};

struct PlacedGlyph {
    const Face* face = nullptr;
    std::uint32_t id = 0;
    /// Its origin, on the baseline.
    Vec2 position{};
    float size = 0;
    /// Set by a span.
    std::optional<Color> color{};
    /// Which cell of all the lines' it belongs to; of a ligature's, the last.
    int character = 0;
    Motion motion{};
};

struct PlacedPicture {
    Texture texture{};
    Rect box{};
    /// As in PlacedGlyph.
    std::optional<Color> color{};
    int character = 0;
    Motion motion{};
};

/// Where one grapheme lies on its line.
struct Cell {
    /// Bytes of the text.
    std::size_t begin = 0;
    std::size_t end = 0;
    float left = 0;
    float right = 0;
    bool right_to_left = false;
};

struct Line {
    /// Bytes of the text, with the blanks at which it wraps and without the line end.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// From the descent to the ascent, and without blanks that hang over a wrapped end.
    Rect box{};
    float baseline = 0;
    /// In the order of the text.
    std::vector<Cell> cells{};
};

struct Layout {
    /// Line by line, from left to right. Blanks have none.
    std::vector<PlacedGlyph> glyphs{};
    std::vector<PlacedPicture> pictures{};
    /// At least one, even for no text.
    std::vector<Line> lines{};
    /// All the lines' boxes. Ink may reach a little further.
    Rect bounds{};
    float largest_font_size = 0;
    /// How far a wave or a shake takes any character.
    float largest_motion = 0;
    /// The cells of all the lines.
    int character_count = 0;
    /// Whether `max_lines` has left some of the text out.
    bool is_truncated = false;
    /// Whether a word that is wider than the wrap width had to be cut.
    bool splits_word = false;
    /// Each with the face that it had, which the glyphs point to.
    std::vector<std::pair<Font, std::shared_ptr<const Face>>> fonts{};

    /// Whether one of its fonts has been reloaded since.
    bool is_outdated() const;
};

/// Lays out any bytes, with the point that the alignments name at the origin. Sizes must be finite and above zero.
Layout lay_out(std::string_view text, const LayoutOptions& options);

}  // namespace puck::text
