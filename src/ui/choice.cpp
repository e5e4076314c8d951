#include <puck/ui/controls.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "core/scoped_value.hpp"
#include "ui/clickable_part.hpp"
#include "ui/control_looks.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

namespace puck::ui {
namespace {

class ChoicePart final : public ClickablePart {
public:
    using ClickablePart::ClickablePart;

    detail::SharedCallback<int> on_change;
    int index = 0;

    int count() const { return static_cast<int>(options_.size()); }

    void set_options(const Choice::Options& options) {
        std::deque<Caption> worded;  // apart, as a missing picture throws
        for (const Phrase& option : options) {
            worded.emplace_back().set_text(option, *this);
        }
        options_.swap(worded);
        index = std::min(index, count() - 1);
        restyle();
    }

    bool nudge(Direction direction) override {
        if (direction == Direction::up || direction == Direction::down) return false;
        is_going_back_ = direction == Direction::left;
        flash();
        context().play(theme().focus_sound);
        turn(is_going_back_ ? -1 : 1);
        return true;
    }

private:
    void turn(int step) {
        if (count() < 2) return;
        index = (index + count() + step) % count();
        on_change(index);
    }

    void click() override {
        is_going_back_ = is_going_back_ && is_pointer_click_;
        turn(is_going_back_ ? -1 : 1);
    }

    void on_press(const Pointer& pointer) override {
        ClickablePart::on_press(pointer);
        const Rect box = picker();
        // Wider than the arrow, for a finger.
        is_going_back_ =
            pointer.local.x > box.min.x - theme().font_size && pointer.local.x < box.min.x + box.width() / 3;
    }

    void on_release(const Pointer* pointer) override {
        const ScopedValue by_pointer{is_pointer_click_, true};
        ClickablePart::on_release(pointer);
    }

    void restyle() override {
        caption.set_style(theme().font, theme().font_size, TextAlign::left);
        for (Caption& option : options_) {
            option.set_style(theme().font, theme().font_size, TextAlign::center);
        }
    }

    Reading reading() const override { return {.text = caption.text(), .value = static_cast<float>(index)}; }

    float arrow_width() const {
        const float width = std::max(theme().previous_skin.texture.size().x, theme().next_skin.texture.size().x);
        return width > 0 ? width : std::round(theme().font_size * 0.6f);
    }

    /// With the gap after it.
    float caption_width() const { return caption.text().empty() ? 0 : caption.size().x + theme().font_size; }

    /// For the arrows and the widest option, so that nothing moves as they change.
    float wanted_picker_width() const {
        float widest = 0;
        for (const Caption& option : options_) {
            widest = std::max(widest, option.size().x);
        }
        return widest + 2 * arrow_width() + theme().font_size;
    }

    Vec2 natural_size() const override {
        return {std::ceil(caption_width() + wanted_picker_width() + 2 * control_inset(theme())),
                theme().control_size.y};
    }

    /// Around the arrows. Where there is room it starts where a slider's track does.
    Rect picker() const {
        const float room = std::max(size().x - 2 * control_inset(theme()), 0.0f);
        const float usual = size().x * 0.6f - control_inset(theme());
        const float wanted = caption.text().empty() ? room : std::max(wanted_picker_width(), usual);
        const float width = std::max(std::min(wanted, room - caption_width()), std::min(wanted, room / 2));
        return {{room / 2 - width, -size().y / 2}, {room / 2, size().y / 2}};
    }

    void paint(const Brush& brush, detail::Canvas&) const override {
        if (options_.empty()) return;
        const Theme& style = theme();
        const Rect box = picker();
        paint_highlight(brush.with(resting_look()), style, bounds(), hover());
        const float left = control_inset(style) - size().x / 2;
        brush.write(caption.fitted({box.min.x - left, size().y}), {left, 0}, style.text);
        const Vec2 room{box.width() - 2 * arrow_width(), size().y};
        brush.write(options_[index].fitted(room), box.center(), style.text);

        for (const bool is_back : {true, false}) {
            const bool is_worked = is_back == is_going_back_;
            const Vec2 place{is_back ? box.min.x + arrow_width() / 2 : box.max.x - arrow_width() / 2, 0};
            const Brush arrow_brush = is_worked ? brush : brush.with(resting_look());
            if (arrow_brush.stamp(is_back ? style.previous_skin : style.next_skin, place)) continue;
            brush.arrow(place, style.font_size * 0.7f, is_back ? Direction::left : Direction::right,
                        lerp(style.muted_text, style.accent, is_worked ? press() : 0));
        }
    }

    std::deque<Caption> options_;
    /// Which arrow was last worked.
    bool is_going_back_ = false;
    bool is_pointer_click_ = false;
};

}  // namespace

Choice::Choice(const Phrase& text, const Options& options, int index, std::function<void(int)> on_change)
    : Widget{kind_of<ChoicePart>()} {
    set_interactive(true);
    set_text(text);
    set_options(options);
    set_index(index);
    this->on_change(std::move(on_change));
}

void Choice::on_change(std::function<void(int)> callback) {
    part_of<ChoicePart>(*this).on_change = std::move(callback);
}

std::string Choice::text() const {
    return part_of<ChoicePart>(*this).caption.text();
}

void Choice::set_text(const Phrase& text) {
    part_of<ChoicePart>(*this).set_text(text);
}

void Choice::set_options(const Options& options) {
    if (options.empty()) fail("ui::Choice: there must be at least one option");
    edit<ChoicePart>(*this).set_options(options);
}

int Choice::index() const {
    return part_of<ChoicePart>(*this).index;
}

void Choice::set_index(int index) {
    require_within(index, 0, part_of<ChoicePart>(*this).count() - 1, "ui::Choice: the index");
    if (index != this->index()) edit<ChoicePart>(*this).index = index;
}

}  // namespace puck::ui
