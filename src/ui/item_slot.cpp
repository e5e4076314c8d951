#include <puck/ui/item_slot.hpp>

#include "director/input_router.hpp"
#include "ui/clickable_part.hpp"
#include "ui/control_looks.hpp"
#include "ui/floater.hpp"
#include "ui/menu_controls.hpp"
#include "ui/scroll_part.hpp"

#include <algorithm>

namespace puck::ui {
namespace {

/// How long a finger rests on an item before a scroll view leaves it the drag, and an item on tabs before they turn.
constexpr float item_hold_seconds = 0.25f;
/// Of a view at whose edge an item is held, in controls a second.
constexpr float edge_scroll_speed = 8;

/// While its item is carried, it is the context's captor.
class SlotPart final : public ClickablePart {
public:
    using ClickablePart::ClickablePart;

    detail::SharedCallback<> on_click;
    detail::SharedCallback<std::reference_wrapper<ItemSlot>> on_drop;
    std::function<bool(const ItemSlot&)> accepts;
    Texture icon;
    bool is_draggable = true;

    static SlotPart* carried_in(const Context& context) { return dynamic_cast<SlotPart*>(context.captor()); }

    Vec2 icon_size() const { return size_to_fit(icon, size() * 0.9f); }

    /// Where its item is seen while it is carried, in screen space.
    Vec2 carried_place() const {
        if (hand_) return *hand_;
        const WidgetPart* over = pointed_at();
        const Rect box = (over != nullptr ? over : this)->screen_box();
        return box.center() + Vec2{1, 1} * (box.height() / 4);
    }

    bool stretches() const override { return false; }
    bool may_go_on() const override { return presence(/*on_any_page=*/is_captor()) >= Presence::fading; }

    bool keeps_drag() const override {
        return hand_ || (can_be_carried() && (!is_finger_ || held_seconds_ >= item_hold_seconds));
    }

    bool pick_up() override {
        if (carried_in(context()) != nullptr) {
            activate();
        } else if (can_be_carried()) {
            context().play(theme().click_sound);
            start_carrying();
        }
        return true;
    }

    bool intercept(const input::Event& event) override {
        const auto* key = std::get_if<input::KeyChange>(&event);
        if (key != nullptr && key->event.repeat) return false;
        const std::optional<MenuAction> action = action_of(widget().input(), event);
        const auto* press = std::get_if<input::PointerChange>(&event);
        const bool is_press = press != nullptr && press->phase == input::PointerPhase::down && !hand_;
        const bool works_other =
            (is_press && !helps_carrying(part_around<WidgetPart>(stage(), node_at(press->pointer.position)))) ||
            (action == MenuAction::accept && !helps_carrying(context().focus().focused()));
        if (works_other || action == MenuAction::back) context().set_captor(nullptr);
        return action == MenuAction::back;
    }

private:
    ItemSlot& item_slot() const { return static_cast<ItemSlot&>(widget()); }
    bool can_be_carried() const { return is_draggable && icon; }
    void start_carrying();

    detail::Slot node_at(Vec2 screen_point) const {
        return stage().system<detail::InputRouter>().target_at(screen_point);
    }
    SlotPart* slot_at(Vec2 screen_point) const { return part_around<SlotPart>(stage(), node_at(screen_point)); }

    bool helps_carrying(const WidgetPart* part) const {
        return part != nullptr && (part->is_tab_bar() || part_around<SlotPart>(stage(), part->slot()) != nullptr);
    }

    /// By the focus or the mouse, whichever is in use.
    const WidgetPart* pointed_at() const {
        const WidgetPart* focused = context().focus().focused();
        return focused != nullptr && focused->shows_focus_ring() ? focused : context().hovered();
    }

    bool takes(const SlotPart& from) const {
        if (&from == this || !on_drop || !is_usable()) return false;
        // A copy, since it may replace itself.
        const std::function<bool(const ItemSlot&)> test = accepts;
        return (!test || test(from.item_slot())) && !widget().is_removed() && !from.widget().is_removed();
    }

    void click() override {
        SlotPart* from = carried_in(context());
        if (from == nullptr) {
            if (!on_click && can_be_carried()) start_carrying();
            on_click();
        } else if (from == this) {
            context().set_captor(nullptr);
        } else if (takes(*from)) {
            context().set_captor(nullptr);
            on_drop(from->item_slot());
        }
    }

    void on_press(const Pointer& pointer) override {
        ClickablePart::on_press(pointer);
        pressed_at_ = pointer.screen;
        is_finger_ = pointer.kind == PointerKind::touch;
        held_seconds_ = 0;
    }

    void on_drag(const Pointer& pointer) override {
        ClickablePart::on_drag(pointer);
        const bool is_free = context().captor() == nullptr || is_captor();
        const bool starts =
            !hand_ && is_free && can_be_carried() && distance(pointer.screen, pressed_at_) >= drag_threshold;
        if (hand_ || starts) hand_ = pointer.screen;
        if (starts && !is_captor()) start_carrying();
    }

    void on_release(const Pointer* pointer) override {
        if (!std::exchange(hand_, std::nullopt)) return ClickablePart::on_release(pointer);
        if (!is_captor()) return;
        context().set_captor(nullptr);
        const SlotPart* target = pointer != nullptr ? slot_at(pointer->screen) : nullptr;
        if (target == nullptr || !target->takes(*this)) return;
        context().play(theme().click_sound);
        target->on_drop(item_slot());
    }

    void animate(float seconds) override {
        ClickablePart::animate(seconds);
        if (is_held()) held_seconds_ += seconds;
        if (!is_captor()) return;
        if (!can_be_carried()) return context().set_captor(nullptr);
        if (hand_) scroll_at_edge(*hand_, seconds);
        const SlotPart* over = hand_ ? slot_at(*hand_) : dynamic_cast<const SlotPart*>(pointed_at());
        const std::uint64_t target = over != nullptr && over->takes(*this) ? over->widget().id() : 0;
        if (std::exchange(target_id_, target) != target) stage().nodes.redraw(detail::root_slot);
        if (hand_) turn_tabs_under(*hand_, seconds);
    }

    void turn_tabs_under(Vec2 hand, float seconds) {
        WidgetPart* part = part_at(stage(), node_at(hand));
        const bool is_on_tabs = part != nullptr && part->is_tab_bar() && part->is_usable();
        seconds_on_tabs_ = is_on_tabs ? seconds_on_tabs_ + seconds : 0;
        if (is_on_tabs && seconds_on_tabs_ >= item_hold_seconds) part->turn_tab_at(hand);
    }

    void scroll_at_edge(Vec2 hand, float seconds) const {
        auto* view = part_around<ScrollPart>(stage(), node_at(hand));
        if (view == nullptr) return;
        const Rect inner = view->screen_box().expanded(-screen_box().height() / 2);
        const auto way = [](float value, float low, float high) {
            return (value > high ? 1 : 0) - (value < low ? 1 : 0);
        };
        const Vec2 outwards{way(hand.x, inner.min.x, inner.max.x), -way(hand.y, inner.min.y, inner.max.y)};
        if (outwards != Vec2{}) view->scroll_by(outwards * (theme().control_size.y * edge_scroll_speed * seconds));
    }

    /// Whether the item that is carried could be dropped here now.
    bool is_target() const {
        const SlotPart* from = carried_in(context());
        return from != nullptr && from->target_id_ == widget().id();
    }

    Look look() const override { return is_target() ? Look::focused : ClickablePart::look(); }
    void restyle() override { caption.set_style(theme().font, note_font_size(theme()), TextAlign::right); }
    Reading reading() const override { return {.text = caption.text(), .value = is_captor() ? 1 : 0}; }
    Vec2 natural_size() const override { return Vec2{1, 1} * theme().control_size.y; }

    void paint(const Brush& brush, detail::Canvas&) const override {
        const Theme& style = theme();
        const Rect box = bounds();
        if (!brush.skin(style.slot_skin, box)) {
            const float radius = style.corner_radius * 0.6f;
            brush.fill(box, radius, lightened(style.well, 0.08f * std::max(hover(), press())));
            brush.stroke(box, radius, is_target() ? 2 : 1, is_target() ? style.accent : style.border);
        }
        brush.skin({icon}, Rect::from_center({}, icon_size()), colors::white.with_alpha(is_captor() ? 0.3f : 1));
        if (caption.text().empty()) return;
        const float inset = std::round(box.width() / 14);
        const text::Layout& words = caption.fitted(box.size() - Vec2{2, 0} * inset);
        const Vec2 corner{box.max.x - inset, box.min.y + words.bounds.height() / 2};
        brush.write(words, corner + Vec2{1, -1} * std::max(inset / 3, 0.5f),
                    style.well);  // so that it shows on the icon
        brush.write(words, corner, style.text);
    }

    /// While it is dragged, where the pointer is in screen space.
    std::optional<Vec2> hand_;
    Vec2 pressed_at_;
    float held_seconds_ = 0;
    float seconds_on_tabs_ = 0;
    std::uint64_t target_id_ = 0;
    bool is_finger_ = false;
};

/// The item in the air. It removes itself once that is no longer carried.
class CarriedItemPart final : public WidgetPart {
public:
    using WidgetPart::WidgetPart;

    void follow(const SlotPart& source) {
        source_ = source.widget();
        place_on_screen(*this, source.carried_place());
    }

private:
    const SlotPart* source() const {
        return source_ && part_of(*source_).is_captor() ? &part_of<SlotPart>(*source_) : nullptr;
    }

    Vec2 natural_size() const override { return source() != nullptr ? source()->icon_size() : Vec2{}; }
    void animate(float /*seconds*/) override { source() != nullptr ? follow(*source()) : widget().remove(); }

    void paint(const Brush& brush, detail::Canvas&) const override {
        if (source() != nullptr) brush.skin({source()->icon}, bounds());
    }

    Ref<Widget> source_;
};

void SlotPart::start_carrying() {
    target_id_ = 0;
    seconds_on_tabs_ = 0;
    context().set_captor(this);
    Floater::add_for<CarriedItemPart>(*this).follow(*this);
}

}  // namespace

ItemSlot::ItemSlot(const Texture& icon, const Phrase& text) : Widget{kind_of<SlotPart>()} {
    set_interactive(true);
    set_icon(icon);
    set_text(text);
}

void ItemSlot::on_drop(std::function<void(ItemSlot&)> callback) {
    part_of<SlotPart>(*this).on_drop = std::move(callback);
}

void ItemSlot::set_accepts(std::function<bool(const ItemSlot&)> accepts) {
    part_of<SlotPart>(*this).accepts = std::move(accepts);
}

void ItemSlot::on_click(std::function<void()> callback) {
    part_of<SlotPart>(*this).on_click = std::move(callback);
}

Texture ItemSlot::icon() const {
    return part_of<SlotPart>(*this).icon;
}

void ItemSlot::set_icon(const Texture& icon) {
    if (icon != this->icon()) edit<SlotPart>(*this).icon = icon;
}

std::string ItemSlot::text() const {
    return part_of<SlotPart>(*this).caption.text();
}

void ItemSlot::set_text(const Phrase& text) {
    part_of<SlotPart>(*this).set_text(text);
}

bool ItemSlot::is_draggable() const {
    return part_of<SlotPart>(*this).is_draggable;
}

void ItemSlot::set_draggable(bool draggable) {
    part_of<SlotPart>(*this).is_draggable = draggable;
}

bool ItemSlot::is_carried() const {
    return part_of(*this).is_captor();
}

}  // namespace puck::ui
