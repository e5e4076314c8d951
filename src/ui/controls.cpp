// Buttons and toggles.

#include <puck/ui/controls.hpp>

#include "ui/clickable_part.hpp"
#include "ui/control_looks.hpp"

#include <algorithm>
#include <cmath>

namespace puck::ui {
namespace {

constexpr float switch_seconds = 0.1f;

class ButtonPart final : public ClickablePart {
public:
    using ClickablePart::ClickablePart;

    detail::SharedCallback<> on_click;
    Texture icon;
    bool is_primary = false;

private:
    void click() override { on_click(); }
    void restyle() override { caption.set_style(theme().font, theme().font_size, TextAlign::center); }
    Reading reading() const override { return {.text = caption.text()}; }

    Vec2 icon_size() const {
        if (!icon) return {};
        const float height = own_size().y > 0 ? own_size().y : theme().control_size.y;
        return icon.size() * std::min(1.0f, height * 0.64f / icon.size().y);
    }

    /// With the gap after it.
    float icon_width() const { return icon_size().x + (icon && !caption.text().empty() ? theme().font_size / 2 : 0); }

    Vec2 natural_size() const override {
        const Theme& style = theme();
        const float margins = caption.text().empty() ? 0 : 2 * style.font_size;
        return {std::max(std::ceil(icon_width() + caption.size().x + margins), style.control_size.y),
                std::max(style.control_size.y, std::ceil(caption.size().y + style.font_size / 2))};
    }

    void paint(const Brush& brush, detail::Canvas&) const override {
        const Theme& style = theme();
        const Vec2 sunk{0, -1.5f * press()};
        const Rect box = bounds().moved(sunk);
        const Skin& skin =
            is_primary && is_set(style.primary_button_skin) ? style.primary_button_skin : style.button_skin;
        if (skin.states != SkinStates{}) {
            brush.skin(skin, skin.states.pressed ? bounds() : box);
        } else if (skin.texture) {
            brush.skin(skin, box, lightened(colors::white, -0.1f + 0.1f * hover() - 0.2f * press()));
        } else {
            const Color face = lightened(is_primary ? style.accent : style.button, 0.1f * hover() * (1 - press()));
            const Color lit = lightened(face, -0.2f * press());
            brush.shadow(bounds().moved({0, -2}), style.corner_radius, 2.5f, {0, 0, 0, 0.3f * face.a * (1 - press())});
            brush.fill(box, style.corner_radius, {lightened(lit, 0.05f * (1 - press())), lightened(lit, -0.07f)});
            brush.stroke(box, style.corner_radius, 1, {Color{1, 1, 1, 0.2f * (1 - press())}, Color{1, 1, 1, 0.02f}});
        }

        const text::Layout& words = caption.fitted(box.size() - Vec2{icon_width() + style.font_size / 2, 0});
        const float half = (icon_width() + words.bounds.width()) / 2;
        if (icon) brush.skin({icon}, Rect::from_center(sunk + Vec2{icon_size().x / 2 - half, 0}, icon_size()));
        brush.write(words, sunk + Vec2{icon_width() / 2, 0}, is_primary ? style.text_on_accent : style.text);
    }
};

class TogglePart final : public ClickablePart {
public:
    using ClickablePart::ClickablePart;

    detail::SharedCallback<bool> on_change;

    bool is_on() const { return is_on_; }
    void set_on(bool on) {
        if (std::exchange(is_on_, on) == on) return;
        knob_ = on ? 1 : 0;
        redraw();
    }

private:
    void click() override {
        is_on_ = !is_on_;
        on_change(is_on_);
    }

    void restyle() override { caption.set_style(theme().font, theme().font_size, TextAlign::left); }
    Reading reading() const override { return {.text = caption.text(), .value = is_on_ ? 1 : 0}; }

    Vec2 switch_size() const {
        const Vec2 off = theme().toggle_off_skin.texture.size();
        const Vec2 on = theme().toggle_on_skin.texture.size();
        if (off != Vec2{} || on != Vec2{}) return {std::max(off.x, on.x), std::max(off.y, on.y)};
        return {std::round(theme().control_size.y * 1.1f), knob_diameter(theme()) + 6};
    }

    Vec2 natural_size() const override {
        const float words = caption.text().empty() ? 0 : caption.size().x + theme().font_size;
        return {std::ceil(words + switch_size().x + 2 * control_inset(theme())), theme().control_size.y};
    }

    void animate(float seconds) override {
        ClickablePart::animate(seconds);
        approach(knob_, is_on_ ? 1 : 0, seconds, switch_seconds);
    }

    void paint(const Brush& brush, detail::Canvas&) const override {
        const Theme& style = theme();
        const float half = size().x / 2 - control_inset(style);
        paint_highlight(brush, style, bounds(), std::max(hover(), press()));
        const Vec2 room{2 * half - switch_size().x - style.font_size / 2, size().y};
        brush.write(caption.fitted(room), {-half, 0}, style.text);

        const Rect track = Rect::from_center({half - switch_size().x / 2, 0}, switch_size());
        if (is_set(style.toggle_on_skin) || is_set(style.toggle_off_skin)) {
            brush.stamp(is_on_ ? style.toggle_on_skin : style.toggle_off_skin, track.center());
            return;
        }
        paint_well(brush, style, track, round_radius(style));
        brush.fill(track, round_radius(style), style.accent.with_alpha(style.accent.a * knob_));
        const float travel = track.width() - track.height();
        paint_knob(brush, style, track.center() + Vec2{travel * (knob_ - 0.5f), 0},
                   lerp(style.muted_text, style.text_on_accent, knob_));
    }

    bool is_on_ = false;
    float knob_ = 0;
};

}  // namespace

Button::Button(const Phrase& text, std::function<void()> on_click) : Widget{kind_of<ButtonPart>()} {
    set_interactive(true);
    set_text(text);
    this->on_click(std::move(on_click));
}

void Button::on_click(std::function<void()> callback) {
    part_of<ButtonPart>(*this).on_click = std::move(callback);
}

std::string Button::text() const {
    return part_of<ButtonPart>(*this).caption.text();
}

void Button::set_text(const Phrase& text) {
    part_of<ButtonPart>(*this).set_text(text);
}

Texture Button::icon() const {
    return part_of<ButtonPart>(*this).icon;
}

void Button::set_icon(const Texture& icon) {
    edit<ButtonPart>(*this).icon = icon;
}

bool Button::is_primary() const {
    return part_of<ButtonPart>(*this).is_primary;
}

void Button::set_primary(bool primary) {
    edit<ButtonPart>(*this).is_primary = primary;
}

bool Button::is_down() const {
    return part_of<ButtonPart>(*this).is_pressed();
}

Toggle::Toggle(const Phrase& text, bool on, std::function<void(bool)> on_change) : Widget{kind_of<TogglePart>()} {
    set_interactive(true);
    set_text(text);
    set_on(on);
    this->on_change(std::move(on_change));
}

void Toggle::on_change(std::function<void(bool)> callback) {
    part_of<TogglePart>(*this).on_change = std::move(callback);
}

std::string Toggle::text() const {
    return part_of<TogglePart>(*this).caption.text();
}

void Toggle::set_text(const Phrase& text) {
    part_of<TogglePart>(*this).set_text(text);
}

bool Toggle::is_on() const {
    return part_of<TogglePart>(*this).is_on();
}

void Toggle::set_on(bool on) {
    part_of<TogglePart>(*this).set_on(on);
}

}  // namespace puck::ui
