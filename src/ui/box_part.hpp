#pragma once

#include "ui/widget_part.hpp"

#include <puck/ui/layout.hpp>

#include <functional>
#include <vector>

namespace puck::ui {

/// The box around what a node draws, in its parent's axes and measured from its position.
Rect extent_of(const Node& node);

/// How much of the spare room goes before.
inline float share_before(Align align) {
    return align == Align::start ? 0 : align == Align::end ? 1 : 0.5f;
}

/// A column, unless it is told to be a row.
class BoxPart : public WidgetPart {
public:
    using WidgetPart::WidgetPart;

    const BoxOptions& options() const { return options_; }
    void set_options(const BoxOptions& options);
    void make_row() { is_row_ = true; }

    void arrange() override { arrange_in(bounds(), true); }
    bool places_children() const final { return true; }

protected:
    struct Item {
        Node* node = nullptr;
        WidgetPart* part = nullptr;
        /// From extent_of(), or a widget's preferred size.
        Rect extent{};

        float least_width() const { return part != nullptr ? part->least_width() : extent.width(); }
    };

    Vec2 natural_size() const override;
    float natural_least_width() const override;
    float natural_height_at(float width) const override;
    void paint(const Brush& brush, detail::Canvas& canvas) const override;
    virtual Insets default_padding() const;
    /// `area` includes the padding. Without `jumps`, children are seen to move there.
    void arrange_in(Rect area, bool jumps);
    /// The children that take room.
    template <class Visit>
    void for_items(const Visit& visit) const;
    float spacing() const { return options_.spacing.value_or(theme().spacing); }
    Insets padding() const { return options_.padding.value_or(default_padding()); }
    /// Once before the put() of every child.
    void begin_placing();
    void put(Node& node, Vec2 place, bool jumps);

private:
    struct Placed {
        std::uint64_t id = 0;
        Vec2 place{};
    };

    /// Between (x, y) and (along, across), both ways.
    Vec2 oriented(Vec2 vector) const { return is_row_ ? vector : Vec2{vector.y, vector.x}; }
    /// How much of what its items could give up a row takes from them, to fit within `room`.
    float squeeze_for(float room) const;
    /// The size that an item asks for in a box that has `room` for its width.
    Vec2 size_within(const Item& item, float room, float squeeze) const;

    BoxOptions options_;
    bool is_row_ = false;
    /// Kept between ticks for their memory.
    std::vector<Item> items_;
    std::vector<Placed> placed_;
    std::vector<Placed> placed_before_;
};

template <class Visit>
void BoxPart::for_items(const Visit& visit) const {
    stage().nodes.for_children(slot(), [&](detail::Slot child) {
        if (!stage().nodes.record[child].takes_room()) return;
        Node& node = stage().node(child);
        WidgetPart* part = part_at(stage(), child);
        visit(Item{&node, part, part != nullptr ? Rect::from_center({}, part->preferred_size()) : extent_of(node)});
    });
}

class MenuPart final : public BoxPart {
public:
    using BoxPart::BoxPart;

    detail::SharedCallback<> on_back;

private:
    Vec2 natural_size() const override;
    float natural_least_width() const override;
    float usual_width() const;
};

}  // namespace puck::ui
