#include <puck/ui/touch.hpp>

#include <puck/input/input.hpp>

#include "core/require.hpp"
#include "ui/caption.hpp"
#include "ui/context.hpp"
#include "ui/control_looks.hpp"

#include <algorithm>

namespace puck::ui {
namespace {

/// Shares of a stick's radius: its knob's radius, how far the knob goes, and of that how much counts for nothing.
constexpr float stick_knob_share = 0.42f;
constexpr float stick_travel_share = 0.66f;
constexpr float stick_dead_zone = 0.12f;

/// Drives a named control.
class TouchPart : public WidgetPart {
public:
    using WidgetPart::WidgetPart;

    void connect(std::string_view control, int player) {
        widget().set_interactive(true);
        player_ = player;
        control_ = control;
        publish();
        is_connected_ = true;
    }

    Vec2 value() const { return value_; }
    bool keeps_drag() const final { return true; }
    void on_removed() final { drive({}); }

protected:
    void drive(Vec2 value) {
        if (std::exchange(value_, value) != value && is_connected_) publish();
    }

    float radius() const { return std::min(size().x, size().y) / 2; }

    /// See-through, and outlined so that it shows on any background.
    void paint_disc(const Brush& brush, const Skin& skin, Vec2 center, float disc_radius, Color color) const {
        const Rect box = Rect::from_center(center, Vec2{2, 2} * disc_radius);
        if (brush.skin(skin, box)) return;
        brush.fill(box, disc_radius, color);
        brush.stroke(box, disc_radius, 2, theme().text.with_alpha(is_held() ? 0.8f : 0.45f));
    }

private:
    Reading reading() const final { return {.vector = value_}; }
    void on_release(const Pointer*) final { drive({}); }

    // Left and right buttons may share an axis.
    void publish() const {
        Vec2 sum;
        for (const Ref<Widget>& other : context().widgets()) {
            const auto* part = other ? dynamic_cast<const TouchPart*>(&part_of(*other)) : nullptr;
            if (part != nullptr && part->control_ == control_ && part->player_ == player_) sum += part->value_;
        }
        stage().services.input->set_virtual(control_, sum, player_);
    }

    std::string control_;
    int player_ = 0;
    Vec2 value_;
    bool is_connected_ = false;
};

class StickPart final : public TouchPart {
public:
    using TouchPart::TouchPart;

private:
    Vec2 natural_size() const override { return Vec2{3, 3} * theme().control_size.y; }
    void on_press(const Pointer& pointer) override { on_drag(pointer); }

    void on_drag(const Pointer& pointer) override {
        const float travel = std::max(radius() * stick_travel_share, 0.001f);
        tilt_ = limited(pointer.local, travel) / travel;
        drive(normalized(tilt_) * std::max(length(tilt_) - stick_dead_zone, 0.0f) / (1 - stick_dead_zone));
    }

    void paint(const Brush& brush, detail::Canvas&) const override {
        paint_disc(brush, theme().stick_skin, {}, radius(), theme().well.with_alpha(0.4f));
        paint_disc(brush, theme().stick_knob_skin, is_held() ? tilt_ * radius() * stick_travel_share : Vec2{},
                   radius() * stick_knob_share,
                   is_held() ? theme().accent.with_alpha(0.9f) : theme().text.with_alpha(0.3f));
    }

    Vec2 tilt_;
};

class TouchButtonPart final : public TouchPart {
public:
    using TouchPart::TouchPart;

    Caption caption;
    Texture icon;
    Vec2 held_value;

private:
    Vec2 natural_size() const override { return Vec2{1.5, 1.5} * theme().control_size.y; }
    void restyle() override { caption.set_style(theme().font, theme().font_size, TextAlign::center); }
    void on_press(const Pointer&) override { drive(held_value); }

    void paint(const Brush& brush, detail::Canvas&) const override {
        paint_disc(brush, theme().touch_button_skin, {}, radius(),
                   is_held() ? theme().accent.with_alpha(0.9f) : theme().well.with_alpha(0.4f));
        brush.skin({icon}, Rect::from_center({}, size_to_fit(icon, Vec2{1.4f, 1.4f} * radius())));
        brush.write(caption.fitted(Vec2{1.75f, 1} * radius()), {}, is_held() ? theme().text_on_accent : theme().text);
    }
};

class TouchControlsPart final : public detail::Part {
public:
    explicit TouchControlsPart(Node& node) : node_{&node} {
        detail::stage_of(node).late_updaters.add(detail::slot_of(node), this, detail::late_priority::constraints);
        step({});
    }

    void step(Seconds) override {
        // It shows again only what it hid itself. The game's own set_hidden takes the mark off.
        detail::NodeRecord& record = detail::stage_of(*node_).nodes.record[detail::slot_of(*node_)];
        const bool hides = !node_->input().prefers_touch();
        if (hides ? record.hidden : !record.awaits_touch) return;
        node_->set_hidden(hides);
        record.awaits_touch = hides;
    }

private:
    Node* node_;
};

}  // namespace

TouchControls::TouchControls() {
    detail::stage_of(*this).attach<TouchControlsPart>(detail::slot_of(*this), *this);
}

TouchStick::TouchStick(std::string_view control, int player) : Widget{kind_of<StickPart>()} {
    part_of<StickPart>(*this).connect(control, player);
}

Vec2 TouchStick::value() const {
    return part_of<StickPart>(*this).value();
}

TouchButton::TouchButton(std::string_view control, const Phrase& text, TouchButtonOptions options)
    : Widget{kind_of<TouchButtonPart>()} {
    require_finite(options.value, "TouchButton: the value");
    auto& part = part_of<TouchButtonPart>(*this);
    set_text(text);
    part.held_value = options.value;
    part.connect(control, options.player);
}

void TouchButton::set_text(const Phrase& text) {
    auto& part = part_of<TouchButtonPart>(*this);
    part.caption.set_text(text, part);
}

void TouchButton::set_icon(const Texture& icon) {
    edit<TouchButtonPart>(*this).icon = icon;
}

bool TouchButton::is_down() const {
    return part_of(*this).is_held();
}

}  // namespace puck::ui
