#pragma once

#include "scene/node_table.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace puck::detail {

/// The nodes that draw something, back to front. It is never sorted whole: the nodes whose place changed are sorted
/// among themselves and merged into the rest, and only when a frame is drawn.
class DrawOrder {
public:
    explicit DrawOrder(const NodeTable& nodes) : nodes_{&nodes} {}

    /// The node has begun or ceased to draw, or its rank has changed.
    void invalidate(Slot slot);
    /// Has a parent's children ordered by y from now on; NodeRecord::y_sorted says for how long.
    void sort_by_y(Slot parent);

    /// Brings slots() up to date, and returns whether it changed.
    bool refresh();
    std::span<const Slot> slots() const { return order_; }

    /// Brings precedes() up to date with the positions of y-sorted nodes.
    void capture_heights();
    /// Whether `a` is drawn before `b`.
    bool precedes(Slot a, Slot b) const;

private:
    bool precedes_in_tree(Slot a, Slot b) const;
    void drop_changed();
    void merge_changed();

    const NodeTable* nodes_;
    std::vector<Slot> order_;
    /// The invalidated slots, and a flag for each slot that is among them.
    std::vector<Slot> changed_;
    std::vector<std::uint8_t> is_changed_;

    std::vector<Slot> y_sorted_parents_;
    /// By slot: the y by which a child of such a parent was last ordered.
    std::vector<float> heights_;
};

}  // namespace puck::detail
