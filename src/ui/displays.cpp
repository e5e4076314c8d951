#include <puck/ui/displays.hpp>

#include "core/require.hpp"
#include "ui/caption.hpp"
#include "ui/control_looks.hpp"
#include "ui/theme.hpp"
#include "ui/widget_part.hpp"

#include <algorithm>
#include <cmath>

namespace puck::ui {
namespace {

class TextPart final : public WidgetPart {
public:
    using WidgetPart::WidgetPart;

    Caption caption;

    void set_role(TextRole role, TextAlign align) {
        role_ = role;
        align_ = align;
        restyle();
    }

private:
    void restyle() override {
        const Theme& style = theme();
        if (role_ == TextRole::title) {
            const Font bold = style.font.with_style({FontWeight::bold, style.font.style().italic});
            caption.set_style(bold, style.title_font_size, align_);
        } else {
            caption.set_style(style.font, role_ == TextRole::note ? note_font_size(style) : style.font_size, align_);
        }
    }

    Reading reading() const override { return {.text = caption.text()}; }

    Vec2 natural_size() const override {
        const Vec2 exact = caption.layout().bounds.size();
        return {std::ceil(exact.x), std::ceil(exact.y)};
    }

    float natural_least_width() const override {
        constexpr float narrowest_line = 4;  // in ems
        return std::min(natural_size().x, narrowest_line * theme().font_size);
    }

    float natural_height_at(float width) const override { return std::ceil(wrapped_to(width).bounds.height()); }

    /// A box's sums differ in their last bits, which must not lay the text out again.
    const text::Layout& wrapped_to(float width) const { return caption.wrapped(std::round(width * 16) / 16); }

    void paint(const Brush& brush, detail::Canvas&) const override {
        const float side = align_ == TextAlign::left ? -1.0f : align_ == TextAlign::right ? 1.0f : 0.0f;
        brush.write(wrapped_to(size().x), {side * size().x / 2, 0},
                    role_ == TextRole::note ? theme().muted_text : theme().text);
    }

    TextRole role_ = TextRole::body;
    TextAlign align_ = TextAlign::center;
};

class PanelPart final : public WidgetPart {
public:
    using WidgetPart::WidgetPart;

    Skin skin;

private:
    Vec2 natural_size() const override { return skin.texture.size(); }

    void paint(const Brush& brush, detail::Canvas&) const override {
        if (!brush.skin(skin, bounds())) paint_panel(brush);
    }
};

class ProgressPart : public WidgetPart {
public:
    using WidgetPart::WidgetPart;

    float value = 0;
    std::optional<Color> color;

private:
    Reading reading() const override { return {.value = value}; }
};

class BarPart final : public ProgressPart {
public:
    using ProgressPart::ProgressPart;

private:
    Vec2 natural_size() const override { return {theme().control_size.x, 2 * std::round(theme().control_size.y / 6)}; }

    void paint(const Brush& brush, detail::Canvas&) const override {
        // A row does not make it thicker.
        const Rect box = Rect::from_center({}, {size().x, preferred_size().y});
        if (!brush.skin(theme().bar_track_skin, box)) paint_well(brush, theme(), box, round_radius(theme()));
        if (brush.skin(theme().bar_fill_skin, box, color.value_or(colors::white), value)) return;
        const Rect inside = box.expanded(-std::min(2.0f, box.height() / 5));
        const Color fill = color.value_or(theme().accent);
        brush.fill(Rect::from_corner(inside.min, inside.size() * Vec2{value, 1}), round_radius(theme()),
                   {lightened(fill, 0.15f), fill});
    }
};

class RingPart final : public ProgressPart {
public:
    using ProgressPart::ProgressPart;

private:
    Vec2 natural_size() const override { return Vec2{1, 1} * theme().control_size.y; }

    void paint(const Brush& brush, detail::Canvas&) const override {
        const float diameter = std::min(size().x, size().y);
        const float width = diameter / 7;
        const Rect box = Rect::from_center({}, {diameter, diameter});
        if (!brush.skin(theme().ring_track_skin, box))
            brush.arc(box, width, 1, lerp(theme().well, theme().border, 0.6f));
        if (brush.sector(theme().ring_fill_skin, box, value, color.value_or(colors::white))) return;
        brush.arc(box, width, value, color.value_or(theme().accent));
    }
};

}  // namespace

Text::Text(const Phrase& text, TextRole role, TextAlign align) : Widget{kind_of<TextPart>()} {
    part_of<TextPart>(*this).set_role(role, align);
    set_text(text);
}

std::string Text::text() const {
    return part_of<TextPart>(*this).caption.text();
}

void Text::set_text(const Phrase& text) {
    auto& part = part_of<TextPart>(*this);
    part.caption.set_text(text, part);
}

Panel::Panel(Vec2 size, const Skin& skin) : Widget{kind_of<PanelPart>()} {
    set_interactive(true);
    set_size(size);
    set_skin(skin);
}

Skin Panel::skin() const {
    return part_of<PanelPart>(*this).skin;
}

void Panel::set_skin(const Skin& skin) {
    require_valid(skin, "Panel: the skin's border");
    edit<PanelPart>(*this).skin = skin;
}

float Progress::value() const {
    return part_of<ProgressPart>(*this).value;
}

void Progress::set_value(float value) {
    require_finite(value, "Progress::set_value: the value");
    value = std::clamp(value, 0.0f, 1.0f);
    if (value != this->value()) edit<ProgressPart>(*this).value = value;
}

std::optional<Color> Progress::color() const {
    return part_of<ProgressPart>(*this).color;
}

void Progress::set_color(std::optional<Color> color) {
    require_finite(color.value_or(Color{}), "Progress::set_color: the colour");
    edit<ProgressPart>(*this).color = color;
}

ProgressBar::ProgressBar(float value) : Progress{kind_of<BarPart>()} {
    set_value(value);
}

ProgressRing::ProgressRing(float value) : Progress{kind_of<RingPart>()} {
    set_value(value);
}

}  // namespace puck::ui
