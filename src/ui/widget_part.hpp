#pragma once

#include "tree/stage.hpp"
#include "ui/brush.hpp"

#include <puck/ui/theme.hpp>
#include <puck/ui/widget.hpp>

#include <memory>
#include <optional>

namespace puck::ui {

class Context;

/// How much of a widget there is for the player, from least to most. A blink takes nothing away.
enum class Presence {
    none,         ///< It or an ancestor is hidden, disabled or paused.
    transparent,  ///< It or an ancestor has an alpha of zero.
    fading,       ///< The same, but that node runs an action, which may be about to fade it in.
    full,
};

/// The private side of a widget. The scene's Context ticks it and hands it keys.
class WidgetPart : public detail::Part {
public:
    explicit WidgetPart(Widget& widget);

    Widget& widget() const { return *widget_; }
    Context& context() const { return *context_; }
    detail::Stage& stage() const { return *stage_; }
    detail::Slot slot() const { return slot_; }
    /// The parent's part, if the parent is a widget.
    WidgetPart* holder() const;

    const Theme& theme() const { return *theme_; }
    void set_theme(const std::shared_ptr<const Theme>& theme);

    // Size.

    Vec2 own_size() const { return own_size_; }
    void set_own_size(Vec2 size);
    /// What a box has stretched it to; zero on an axis where it has not.
    void set_stretch(Vec2 size);
    Vec2 preferred_size() const;
    /// The least width that it asks for. Only what has text to wrap is content with less than it prefers.
    float least_width() const { return own_size_.x > 0 ? own_size_.x : natural_least_width(); }
    /// The height that it prefers once it is so wide.
    float height_at(float width) const { return own_size_.y > 0 ? own_size_.y : natural_height_at(width); }
    Vec2 size() const;
    Rect bounds() const final { return Rect::from_center({}, size()); }
    /// With room for a focus ring and a shadow.
    std::optional<Rect> ink_bounds() const final { return bounds().expanded(32); }
    /// Places the children. Its own size is settled by then.
    virtual void arrange() {}
    virtual bool places_children() const { return false; }
    virtual bool stretches() const { return true; }
    Transform to_screen() const;
    Rect screen_box() const { return to_screen().bounds_of(bounds()); }

    // State.

    bool is_enabled() const { return is_enabled_; }
    void set_enabled(bool enabled);
    /// With `on_any_page`, it may be on a page of tabs that is not the chosen one.
    Presence presence(bool on_any_page = false) const;
    bool is_usable() const { return presence() == Presence::full; }
    /// Whether it may keep a press that it holds, and stay the captor.
    virtual bool may_go_on() const { return presence() >= Presence::fading; }
    bool is_held() const { return held_by_.has_value(); }
    bool has_focus() const;
    bool shows_focus_ring() const;
    /// Whether it is the context's captor.
    bool is_captor() const;
    void redraw() const { stage().nodes.redraw(slot()); }

    /// Once a tick, with the tick's real length.
    void tick(float seconds);

    // Input. All of these may run a game's code.

    bool on_pointer(input::PointerPhase phase, const Pointer& pointer) final;
    /// The down of the press that it holds.
    const std::optional<Pointer>& press_start() const { return held_by_; }
    /// Takes up a press that began on the widget that it replaces. In a scroll view, that runs no game code.
    void resume_press(const Pointer& start);
    /// Whether a scroll view must leave the press that this widget holds alone.
    virtual bool keeps_drag() const { return false; }
    virtual bool takes_focus() const { return false; }
    /// Enter, Space or the south button.
    virtual void activate() {}
    /// A direction, while it has the focus. True if the focus should stay.
    virtual bool nudge(Direction /*direction*/) { return false; }
    /// "ui_grab", while it has the focus. False leaves the press to the game.
    virtual bool pick_up() { return false; }
    /// "ui_tab", for the widgets around the focus and then for the others of its menu, until one gives true.
    virtual bool turn_tab(int /*step*/) { return false; }
    virtual bool holds_pages() const { return false; }
    virtual bool is_tab_bar() const { return false; }
    /// For a tab bar: turns to the title at a point of the screen.
    virtual void turn_tab_at(Vec2 /*screen_point*/) {}
    /// Keeps the press that it holds from being a click.
    virtual void forgo_click() {}
    virtual bool has_forgone_click() const { return false; }
    /// Sees every event first while it is the context's captor. True keeps one from all else.
    virtual bool intercept(const input::Event& /*event*/) { return false; }
    /// Sees events first while it has the focus. True keeps one from all else.
    virtual bool take_event(const input::Event& /*event*/) { return false; }
    virtual void on_focus_lost() {}
    /// Where an input method's window belongs, for a widget that wants text.
    virtual std::optional<Rect> text_area() const { return std::nullopt; }

    void draw(detail::Canvas& canvas) final;
    void hash_drawing(float blend, Hasher& hasher) const final;
    void hash(Hasher& hasher) const final;
    void describe(Inspection& show) const final;

    detail::SharedCallback<bool> on_hover;
    detail::SharedCallback<bool> on_focus;

    /// What hash() and describe() report.
    struct Reading {
        std::optional<std::string_view> text{};
        std::optional<float> value{};
        std::optional<Vec2> vector{};
    };

protected:
    /// What the content needs.
    virtual Vec2 natural_size() const = 0;
    virtual float natural_least_width() const { return natural_size().x; }
    virtual float natural_height_at(float /*width*/) const { return natural_size().y; }
    /// After a change of the theme or of its own size, and once before it is used.
    virtual void restyle() {}
    virtual void animate(float /*seconds*/) {}
    virtual void paint(const Brush& brush, detail::Canvas& canvas) const = 0;
    virtual Reading reading() const { return {}; }
    /// While it is enabled.
    virtual Look look() const { return is_held() ? Look::pressed : resting_look(); }
    Look resting_look() const;

    /// One pointer at a time holds a widget, and each press ends in exactly one release.
    virtual void on_press(const Pointer& /*pointer*/) {}
    virtual void on_drag(const Pointer& /*pointer*/) {}
    /// `pointer` is null when the press was cancelled; no game code may run then.
    virtual void on_release(const Pointer* /*pointer*/) {}
    /// Starts holding a press that began on another node.
    void adopt_press(int pointer_id) { held_by_ = Pointer{.id = pointer_id}; }
    /// Whether a pointer is over the part of the widget that can be seen.
    bool is_under(const Pointer& pointer) const;

    /// From 0 to 1, as the mouse comes over it.
    float hover() const { return hover_; }
    /// Moves a look towards a target, all the way in `duration` seconds.
    void approach(float& value, float target, float seconds, float duration) const;
    /// Draws the theme's panel over bounds().
    void paint_panel(const Brush& brush) const;

private:
    bool is_enabled_in_tree() const;
    void cancel_press();

    Widget* widget_;
    /// Kept here, as a widget whose constructor has thrown is gone before its part.
    detail::Stage* stage_ = &detail::stage_of(*widget_);
    detail::Slot slot_ = detail::slot_of(*widget_);
    Context* context_;
    std::shared_ptr<const Theme> theme_;
    Vec2 own_size_;
    Vec2 stretch_;
    std::optional<Pointer> held_by_;
    Vec2 pointer_place_;
    TextClock text_clock_;
    float hover_ = 0;
    bool is_enabled_ = true;
};

/// How far the focus ring reaches outside a widget, in points.
inline constexpr float focus_ring_reach = 4;
/// How far a press may wander, in screen points, and still be a click.
inline constexpr float drag_threshold = 8;

}  // namespace puck::ui

namespace puck::detail {

struct WidgetKind {
    ui::WidgetPart& (*attach)(ui::Widget& widget);
    Grouping grouping;
};

struct WidgetAccess {
    static Part& part(const ui::Widget& widget) { return *widget.part_; }
};

}  // namespace puck::detail

namespace puck::ui {

template <class P>
detail::WidgetKind kind_of(detail::Grouping grouping = detail::Grouping::none) {
    const auto attach = [](Widget& widget) -> WidgetPart& {
        return detail::stage_of(widget).attach<P>(detail::slot_of(widget), widget);
    };
    return {attach, grouping};
}

template <class P = WidgetPart>
P& part_of(const Widget& widget) {
    return static_cast<P&>(detail::WidgetAccess::part(widget));
}

/// For a change that shows.
template <class P>
P& edit(Widget& widget) {
    part_of(widget).redraw();
    return part_of<P>(widget);
}

/// The part of the widget in a slot, if there is one and it is a `P`.
template <class P = WidgetPart>
P* part_at(const detail::Stage& stage, detail::Slot slot) {
    if (slot == detail::no_slot) return nullptr;
    const detail::NodeExtras* extras = stage.nodes.record[slot].extras.get();
    return extras != nullptr ? dynamic_cast<P*>(extras->painter) : nullptr;
}

/// Whether a widget at or below a slot, other than `except`, can have the focus, or will when that one can.
bool has_control_within(const detail::Stage& stage, detail::Slot top, const WidgetPart* except = nullptr);

/// The nearest `P` at or above a slot.
template <class P>
P* part_around(const detail::Stage& stage, detail::Slot slot) {
    for (; slot != detail::no_slot; slot = stage.nodes.parent_of(slot)) {
        if (P* part = part_at<P>(stage, slot)) return part;
    }
    return nullptr;
}

/// A node's part of a kind that is not its painter.
template <class P>
P* attached_part(const Node& node) {
    return detail::stage_of(node).find_part<P>(detail::slot_of(node));
}

}  // namespace puck::ui
