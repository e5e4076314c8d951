#pragma once

#include <puck/assets/phrase.hpp>
#include <puck/gfx/blend.hpp>
#include <puck/scene/node.hpp>
#include <puck/text/text_style.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace puck {

namespace detail {
class LabelPart;
}

/// How a label looks. Lengths are in points.
struct LabelStyle {
    Font font{};
    /// The height of an em.
    float font_size = 32;
    Color color = colors::white;
    /// Which part of each line, and which height of the whole text, lie on the label's position.
    TextAlign align = TextAlign::center;
    VerticalAlign vertical_align = VerticalAlign::center;
    /// Lines wrap to fit this width, and a word that is too long for it is broken. Zero does not wrap.
    float wrap_width = 0;
    /// A factor on the font's own distance between lines.
    float line_spacing = 1;
    TextOutline outline{};
    TextShadow shadow{};
    BlendMode blend_mode = BlendMode::alpha;
    /// What needs more lines is left out, and the last ends in an ellipsis. Zero is no limit.
    int max_lines = 0;

    friend bool operator==(const LabelStyle&, const LabelStyle&) = default;
};

/// Where a label has what a reader takes for one character: a letter with its marks, an emoji, a space or a picture.
struct TextCharacter {
    /// Bytes of Label::text().
    std::size_t begin = 0;
    std::size_t end = 0;
    /// Counting from zero.
    int line = 0;
    /// In the label's space, as high as its line, and without any wave or shake.
    Rect box{};
};

/// UTF-8 text in any script and direction, which is read as markup only if it comes from markup(). Bytes that are not
/// UTF-8 show as U+FFFD. It stays sharp at any scale, and shares draw calls with sprites.
///
///     add<Label>("Game over", LabelStyle{.font_size = 48, .color = colors::red});
///
/// A change of text, font, size, alignment, wrapping or spans lays the text out again.
/// Setting what is already set costs only the comparison, so a score may be set in every tick.
class Label : public Node {
public:
    explicit Label(const Phrase& text = {}, const LabelStyle& style = {});

    /// As it is shown: translated, with its arguments, without tags, and with U+FFFC for each `[img]`.
    std::string text() const;
    /// A different text drops the spans, whose bytes were counted in the old one, and all of it is visible.
    void set_text(const Phrase& text);

    LabelStyle style() const;
    /// Throws Error, and changes nothing, for a size or spacing that is not above zero or a width below zero.
    void set_style(const LabelStyle& style);

    Font font() const;
    void set_font(const Font& font);
    /// A font file among the assets, or else an installed family.
    void set_font(std::string_view name);
    float font_size() const;
    void set_font_size(float size);
    Color color() const;
    void set_color(Color color);
    TextAlign align() const;
    void set_align(TextAlign align);
    VerticalAlign vertical_align() const;
    void set_vertical_align(VerticalAlign align);
    float wrap_width() const;
    void set_wrap_width(float width);
    float line_spacing() const;
    void set_line_spacing(float factor);
    TextOutline outline() const;
    void set_outline(TextOutline outline);
    TextShadow shadow() const;
    void set_shadow(TextShadow shadow);
    BlendMode blend_mode() const;
    void set_blend_mode(BlendMode mode);
    int max_lines() const;
    void set_max_lines(int count);

    /// They apply after the text's markup.
    std::vector<TextSpan> spans() const;
    /// Throws Error for a span that ends before it begins.
    void set_spans(std::vector<TextSpan> spans);

    /// Of the lines, from ascent to descent and without outline or shadow, before the node's scale. It is the size of
    /// local_bounds(), and the same on every display.
    Vec2 size() const;
    /// At least one.
    int line_count() const;
    /// Whether `max_lines` leaves some of the text out.
    bool is_truncated() const;

    /// In the order of reading, without line ends. It costs a pass over them.
    std::vector<TextCharacter> characters() const;
    int character_count() const;
    /// For a typewriter: draws only so many, where they are in the whole text. See act::type_out.
    void set_visible_characters(int count);
    /// At most character_count().
    int visible_characters() const;

private:
    detail::LabelPart* part_;
};

}  // namespace puck
