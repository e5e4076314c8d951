#pragma once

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

    friend bool operator==(const LabelStyle&, const LabelStyle&) = default;
};

/// UTF-8 text in any script and direction, which is never read as markup. Bytes that are not UTF-8 show as U+FFFD.
/// It stays sharp at any scale, and shares draw calls with sprites.
///
///     add<Label>("Game over", LabelStyle{.font_size = 48, .color = colors::red});
///
/// A change of text, font, size, alignment, wrapping or spans lays the text out again.
/// Setting what is already set costs only the comparison, so a score may be set in every tick.
class Label : public Node {
public:
    explicit Label(std::string_view text = {}, const LabelStyle& style = {});

    std::string text() const;
    /// A different text drops the spans, whose bytes were counted in the old one.
    void set_text(std::string_view text);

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

    std::vector<TextSpan> spans() const;
    /// Throws Error for a span that ends before it begins.
    void set_spans(std::vector<TextSpan> spans);

    /// Of the lines, from ascent to descent and without outline or shadow, before the node's scale. It is the size of
    /// local_bounds(), and the same on every display.
    Vec2 size() const;
    /// At least one.
    int line_count() const;

private:
    detail::LabelPart* part_;
};

}  // namespace puck
