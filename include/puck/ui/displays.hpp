#pragma once

// Widgets that only show something.

#include <puck/text/text_style.hpp>
#include <puck/ui/theme.hpp>
#include <puck/ui/widget.hpp>

#include <optional>
#include <string>

namespace puck::ui {

enum class TextRole {
    body,
    title,  ///< Bold, at the theme's title size.
    note,   ///< Smaller, in the muted colour.
};

/// Text in the theme's font and colours. It wraps to its own width or its box's. For other styles, use a Label.
class Text : public Widget {
public:
    explicit Text(const Phrase& text = {}, TextRole role = TextRole::body, TextAlign align = TextAlign::center);

    std::string text() const;
    void set_text(const Phrase& text);
};

/// A backing for other nodes, which keeps presses from what lies behind it. It does not place its children.
class Panel : public Widget {
public:
    /// With no skin it has the theme's look. Throws Error for a border that is wider than its texture.
    explicit Panel(Vec2 size, const Skin& skin = {});

    Skin skin() const;
    void set_skin(const Skin& skin);
};

/// What a bar and a ring share.
class Progress : public Widget {
public:
    float value() const;
    /// Clamped to 0 to 1.
    void set_value(float value);
    /// Of the filled part; with none, the theme's accent.
    std::optional<Color> color() const;
    void set_color(std::optional<Color> color);

protected:
    explicit Progress(const detail::WidgetKind& kind) : Widget{kind} {}
};

/// Fills from left to right.
class ProgressBar : public Progress {
public:
    explicit ProgressBar(float value = 0);
};

/// Fills clockwise from the top.
class ProgressRing : public Progress {
public:
    explicit ProgressRing(float value = 0);
};

}  // namespace puck::ui
