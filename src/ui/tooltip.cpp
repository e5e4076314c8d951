#include <puck/input/input.hpp>
#include <puck/ui/widget.hpp>

#include "director/input_router.hpp"
#include "input/access.hpp"
#include "input/devices.hpp"
#include "tree/schedule.hpp"
#include "ui/caption.hpp"
#include "ui/control_looks.hpp"
#include "ui/floater.hpp"

#include <algorithm>
#include <cmath>

namespace puck::ui {
namespace {

constexpr float tooltip_delay_seconds = 0.5f;

struct TooltipText final : detail::Part {
    Phrase text;
};

class BubblePart final : public WidgetPart {
public:
    using WidgetPart::WidgetPart;

    Caption caption;

private:
    void restyle() override { caption.set_style(theme().font, note_font_size(theme()), TextAlign::center); }
    Reading reading() const override { return {.text = caption.text()}; }
    const text::Layout& words() const { return caption.wrapped(theme().control_size.x); }

    Vec2 natural_size() const override {
        const Vec2 half = words().bounds.size() / 2 + Vec2{1, 0.6f} * control_inset(theme());
        return Vec2{std::ceil(half.x), std::ceil(half.y)} * 2;
    }

    void paint(const Brush& brush, detail::Canvas&) const override {
        if (!context().is_on_top()) return;
        const Theme& style = theme();
        if (!brush.skin(style.tooltip_skin, bounds()) && !brush.skin(style.panel_skin, bounds())) {
            brush.shadow(bounds().moved({0, -2}), style.corner_radius / 2, 5, {0, 0, 0, 0.4f});
            paint_well(brush, style, bounds(), style.corner_radius / 2);
        }
        brush.write(words(), {}, style.text);
    }
};

/// Shows the tooltip of the widget that the player dwells on. It is a part of the scene's node.
class Tooltips final : public detail::Part {
public:
    explicit Tooltips(const WidgetPart& first) : stage_{&first.stage()}, context_{&first.context()} {
        stage_->late_updaters.add(detail::root_slot, this, detail::late_priority::anchors + 1);
    }

    void step(Seconds) override {
        WidgetPart* touched = held_by_finger();
        const WidgetPart* pointed = pointed_at();
        const WidgetPart* dwelt_on = touched != nullptr ? touched : pointed;
        const WidgetPart* subject = context_->captor() == nullptr ? with_tooltip(dwelt_on) : nullptr;
        if (subject != (subject_ ? &part_of(*subject_) : nullptr) || subject == nullptr) {
            subject_ = subject != nullptr ? Ref<Widget>{subject->widget()} : Ref<Widget>{};
            dwelt_seconds_ = 0;
            if (bubble_) bubble_->remove();
        }
        if (subject == nullptr) return;
        dwelt_seconds_ += context_->seconds();
        if (dwelt_seconds_ < tooltip_delay_seconds) return;
        if (touched != nullptr) touched->forgo_click();
        show(*subject, touched != nullptr);
    }

private:
    WidgetPart* held_by_finger() const {
        for (const Pointer& pointer : detail::InputAccess::devices(*stage_->services.input).pointers) {
            const Ref<Node> holder = stage_->system<detail::InputRouter>().holder(pointer.id);
            WidgetPart* part = holder ? part_at(*stage_, detail::slot_of(*holder)) : nullptr;
            if (pointer.kind == PointerKind::touch && with_tooltip(part) != nullptr) return part;
        }
        return nullptr;
    }

    /// By the mouse or the focus, whichever moved last.
    const WidgetPart* pointed_at() {
        const WidgetPart* focused = context_->focus().focused();
        if (focused != nullptr && !focused->shows_focus_ring()) focused = nullptr;
        const Vec2 mouse = stage_->services.input->mouse_position();
        const std::uint64_t focus = focused != nullptr ? focused->widget().id() : 0;
        if (std::exchange(last_focus_, focus) != focus) follows_mouse_ = false;
        if (std::exchange(last_mouse_, mouse) != mouse) follows_mouse_ = true;
        const WidgetPart* part = follows_mouse_ || focused == nullptr ? context_->hovered() : focused;
        return part != nullptr && !part->is_held() && context_->is_on_top() ? part : nullptr;
    }

    static const WidgetPart* with_tooltip(const WidgetPart* part) {
        for (; part != nullptr; part = part->holder()) {
            const auto* tooltip = attached_part<TooltipText>(part->widget());
            if (tooltip != nullptr && !tooltip->text.empty()) return part;
        }
        return nullptr;
    }

    /// Below the widget, or above it for a finger, unless there is room only on the other side.
    void show(const WidgetPart& subject, bool prefers_above) {
        if (!bubble_) bubble_ = Floater::add_for<BubblePart>(subject).widget();
        auto& bubble = part_of<BubblePart>(*bubble_);
        bubble.caption.set_text(attached_part<TooltipText>(subject.widget())->text, bubble);

        const Vec2 half = bubble.screen_box().size() / 2;
        const Rect screen = stage_->screen.safe_rect();
        const Rect beside = subject.screen_box().expanded((focus_ring_reach + 2) * bubble_->scale().y);
        const bool fits_above = beside.max.y + 2 * half.y <= screen.max.y;
        const bool fits_below = beside.min.y - 2 * half.y >= screen.min.y;
        const bool is_above = fits_above == fits_below ? prefers_above : fits_above;
        const Vec2 wanted{beside.center().x, is_above ? beside.max.y + half.y : beside.min.y - half.y};
        const auto within = [](float value, float low, float high) {
            return std::round(std::max(std::min(value, high), low));
        };
        place_on_screen(bubble, {within(wanted.x, screen.min.x + half.x, screen.max.x - half.x),
                                 within(wanted.y, screen.min.y + half.y, screen.max.y - half.y)});
    }

    detail::Stage* stage_;
    Context* context_;
    Ref<Widget> subject_;
    Ref<Widget> bubble_;
    float dwelt_seconds_ = 0;
    std::uint64_t last_focus_ = 0;
    Vec2 last_mouse_ = stage_->services.input->mouse_position();
    bool follows_mouse_ = false;
};

}  // namespace

void Widget::set_tooltip(const Phrase& text) {
    const WidgetPart& part = part_of(*this);
    if (attached_part<Tooltips>(scene()) == nullptr) part.stage().attach<Tooltips>(detail::root_slot, part);
    auto* tooltip = attached_part<TooltipText>(*this);
    if (tooltip == nullptr) tooltip = &part.stage().attach<TooltipText>(part.slot());
    tooltip->text = text;
    if (!text.empty()) set_interactive(true);
}

}  // namespace puck::ui
