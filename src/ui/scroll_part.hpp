#pragma once

#include "ui/box_part.hpp"

#include <optional>

namespace puck::ui {

/// Offsets and speeds here run rightwards and downwards.
class ScrollPart : public BoxPart {
public:
    using BoxPart::BoxPart;

    /// The nearest scroll view that a widget is in.
    static ScrollPart* above(const WidgetPart& part);

    Vec2 offset() const { return offset_; }
    void set_offset(Vec2 offset);
    Vec2 max_offset() const;
    /// From where it is already gliding to. False if it is at the end that way.
    bool scroll_by(Vec2 way);
    void scroll_to(const Node& node);
    /// The same for a box of the content, measured like an offset.
    void scroll_to(Rect place);
    /// The focus is about to leave a descendant, up or down. It may run a game's code.
    virtual void prepare_move(const Node& /*from*/, bool /*backwards*/) {}

    /// Whether it is moving so fast that a press is meant to stop it.
    bool is_flung() const;
    /// Takes over a press from the node that has it.
    void grab(int pointer_id);

    void arrange() override;
    std::optional<Rect> clip_box() const override { return bounds(); }
    bool keeps_drag() const override { return grip_ != Grip::none; }
    bool takes_focus() const override;
    bool nudge(Direction direction) override;

protected:
    void animate(float seconds) override;
    virtual float content_height(float width) const { return natural_height_at(width); }
    /// `range` is max_offset().
    virtual void place_content(Vec2 range, bool jumps);

private:
    enum class Grip { none, content, x_bar, y_bar };

    Insets default_padding() const override;
    void paint(const Brush& brush, detail::Canvas& canvas) const override;
    Reading reading() const override { return {.vector = offset_}; }
    void on_press(const Pointer& pointer) override;
    void on_drag(const Pointer& pointer) override;
    void on_release(const Pointer* pointer) override;

    Vec2 within_range(Vec2 offset) const { return clamped(offset, {{}, max_offset()}); }
    float bar_width() const;
    /// The strip along an edge that is the bar's.
    float bar_lane() const;
    /// The bar's thumb on one axis; none if that axis does not scroll.
    std::optional<Rect> thumb(Grip bar) const;
    void drag_bar(Vec2 local);

    Vec2 offset_;
    /// As of the last arrange(); none before the first.
    std::optional<Vec2> arranged_offset_;
    std::optional<Vec2> goal_;
    Vec2 velocity_;
    /// How far a drag has gone in this tick.
    Vec2 dragged_;
    Grip grip_ = Grip::none;
    /// From the middle of the thumb to where it is held.
    Vec2 thumb_hold_;
    bool has_jumped_ = false;
};

}  // namespace puck::ui
