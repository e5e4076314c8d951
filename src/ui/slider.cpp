#include <puck/ui/controls.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "ui/caption.hpp"
#include "ui/context.hpp"
#include "ui/control_looks.hpp"
#include "ui/scroll_part.hpp"

#include <algorithm>
#include <cmath>

namespace puck::ui {
namespace {

constexpr double key_steps = 20;
/// Captions take at least this much of the width, so that the tracks of a menu's sliders line up.
constexpr float caption_share = 0.4f;
/// How far a press in a scroll view goes sideways before it is the slider's, in points.
constexpr float slide_threshold = 4;

class SliderPart final : public WidgetPart {
public:
    using WidgetPart::WidgetPart;

    Caption caption;
    detail::SharedCallback<float> on_change;

    float value() const { return value_; }
    SliderRange range() const { return range_; }

    void set(double value, SliderRange range) {
        range_ = range;
        if (range.step > 0 && value < range.max)
            value = range.min + std::round((value - range.min) / range.step) * range.step;
        const auto nearest = static_cast<float>(std::clamp<double>(value, range.min, range.max));
        if (std::exchange(value_, nearest) != nearest) redraw();
    }

    bool takes_focus() const override { return true; }
    bool keeps_drag() const override { return is_sliding_; }

    bool nudge(Direction direction) override {
        const double way = unit_vector(direction).x;
        if (way == 0) return false;
        // From a whole number of steps, so that rounding never leaves it just short of an end.
        const double step = range_.step > 0 ? range_.step : span() / key_steps;
        const double steps = (double{value_} - range_.min) / step + way * 0.501;
        if (change_to(range_.min + std::round(steps) * step)) context().play(theme().focus_sound);
        return true;
    }

private:
    double span() const { return double{range_.max} - range_.min; }

    bool change_to(double value) {
        const float before = value_;
        set(value, range_);
        if (value_ == before) return false;
        on_change(value_);
        return true;
    }

    void restyle() override { caption.set_style(theme().font, theme().font_size, TextAlign::left); }
    Reading reading() const override { return {.text = caption.text(), .value = value_}; }

    Vec2 natural_size() const override {
        const Vec2 usual = theme().control_size;
        return {std::max(usual.x, std::ceil(caption.size().x + usual.x / 2 + theme().font_size)), usual.y};
    }

    /// A caption never takes the track's room.
    Vec2 caption_room() const {
        const float shortest_track = std::min(theme().control_size.x / 3, size().x * (1 - caption_share));
        return size() - Vec2{2 * control_inset(theme()) + shortest_track, 0};
    }

    Rect track() const {
        const float inset = control_inset(theme());
        const float half = size().x / 2;
        float start = inset;
        const float words = std::min(caption.size().x, caption_room().x);
        if (!caption.text().empty()) start = std::max(2 * inset + words, size().x * caption_share);
        const float thickness = std::round(knob_diameter(theme()) * 0.2f);
        return {{std::min(start - half, half - inset), -thickness}, {half - inset, thickness}};
    }

    /// Where the middle of the knob can be.
    Rect travel() const {
        const Texture& knob = theme().slider_knob_skin.texture;
        return track().expanded(-std::min(knob ? knob.size().x : knob_diameter(theme()), track().width()) / 2);
    }

    void slide_to(Vec2 local) {
        const Rect path = travel();
        if (path.width() > 0) change_to(range_.min + span() * (local.x - path.min.x) / path.width());
    }

    void on_press(const Pointer& pointer) override {
        pressed_at_ = pointer.local;
        is_on_track_ = pointer.local.x >= track().min.x - control_inset(theme());
        is_sliding_ = is_on_track_ && ScrollPart::above(*this) == nullptr;
        if (is_sliding_) slide_to(pointer.local);
    }

    void on_drag(const Pointer& pointer) override {
        if (is_on_track_ && std::abs(pointer.local.x - pressed_at_.x) >= slide_threshold) is_sliding_ = true;
        if (is_sliding_) slide_to(pointer.local);
    }

    void on_release(const Pointer* pointer) override {
        is_sliding_ = false;
        if (pointer == nullptr || !is_on_track_) return;
        slide_to(pointer->local);
        context().play(theme().click_sound);
    }

    void paint(const Brush& brush, detail::Canvas&) const override {
        const Theme& style = theme();
        const float attention = is_held() ? 1 : hover();
        paint_highlight(brush, style, bounds(), attention);
        brush.write(caption.fitted(caption_room()), {control_inset(style) - size().x / 2, 0}, style.text);

        const Rect groove = track();
        const Rect path = travel();
        const float knob_x = path.min.x + path.width() * static_cast<float>((double{value_} - range_.min) / span());
        const Rect filled{groove.min, {knob_x, groove.max.y}};
        const auto paint_skin = [&](const Skin& skin, Rect box) {
            const float height = skin.texture ? skin.texture.size().y : box.height();
            return brush.skin(skin, Rect::from_center(box.center(), {box.width(), height}));
        };
        if (!paint_skin(style.slider_track_skin, groove)) paint_well(brush, style, groove, round_radius(style));
        if (!paint_skin(style.slider_fill_skin, filled)) brush.fill(filled, round_radius(style), style.accent);
        if (brush.stamp(style.slider_knob_skin, {knob_x, 0})) return;
        paint_knob(brush, style, {knob_x, 0}, style.text, is_sliding_ ? 2 : 0);
    }

    SliderRange range_;
    float value_ = 0;
    Vec2 pressed_at_;
    bool is_on_track_ = false;
    bool is_sliding_ = false;
};

}  // namespace

Slider::Slider(const Phrase& text, float value, std::function<void(float)> on_change, SliderRange range)
    : Widget{kind_of<SliderPart>()} {
    set_interactive(true);
    set_text(text);
    set_range(range);
    set_value(value);
    this->on_change(std::move(on_change));
}

void Slider::on_change(std::function<void(float)> callback) {
    part_of<SliderPart>(*this).on_change = std::move(callback);
}

std::string Slider::text() const {
    return part_of<SliderPart>(*this).caption.text();
}

void Slider::set_text(const Phrase& text) {
    auto& part = part_of<SliderPart>(*this);
    part.caption.set_text(text, part);
}

float Slider::value() const {
    return part_of<SliderPart>(*this).value();
}

void Slider::set_value(float value) {
    require_finite(value, "Slider::set_value: the value");
    part_of<SliderPart>(*this).set(value, range());
}

SliderRange Slider::range() const {
    return part_of<SliderPart>(*this).range();
}

void Slider::set_range(SliderRange range) {
    require_finite(Vec2{range.min, range.max}, "Slider: the range");
    require_not_negative(range.step, "Slider: the step");
    if (range.min >= range.max) fail("Slider: the range runs from {} to {}, but must rise", range.min, range.max);
    edit<SliderPart>(*this).set(value(), range);
}

}  // namespace puck::ui
