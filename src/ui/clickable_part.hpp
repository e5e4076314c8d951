#pragma once

#include "ui/caption.hpp"
#include "ui/context.hpp"

namespace puck::ui {

/// What is worked by a press and a release on it, or by a key.
class ClickablePart : public WidgetPart {
public:
    using WidgetPart::WidgetPart;

    Caption caption;

    void set_text(const Phrase& text) { caption.set_text(text, *this); }
    bool is_pressed() const { return is_held() && is_inside_; }
    bool takes_focus() const final { return true; }
    void forgo_click() final { may_click_ = false; }
    bool has_forgone_click() const final { return !may_click_; }

    void activate() final {
        flash();
        context().play(theme().click_sound);
        click();
    }

protected:
    virtual void click() = 0;
    /// From 0 to 1. A scene that stands still below another shows none.
    float press() const { return is_pressed() ? 1 : context().is_on_top() ? press_ : 0; }
    Look look() const override { return press() > 0.5f ? Look::pressed : resting_look(); }

    /// Looks pressed for a moment.
    void flash() {
        press_ = 1;
        redraw();
    }

    void animate(float seconds) override {
        constexpr float fade_seconds = 0.15f;
        approach(press_, 0, seconds, fade_seconds);
    }

    void on_press(const Pointer& /*pointer*/) override { is_inside_ = may_click_ = true; }
    void on_drag(const Pointer& pointer) override { is_inside_ = is_under(pointer); }
    void on_release(const Pointer* pointer) override {
        if (pointer != nullptr && may_click_ && is_under(*pointer)) activate();
    }

private:
    float press_ = 0;
    bool is_inside_ = false;
    bool may_click_ = false;
};

}  // namespace puck::ui
