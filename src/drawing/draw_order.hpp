#pragma once

#include "tree/stage.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace puck::detail {

/// Whether `a` is drawn before `b`.
bool is_drawn_before(const NodeTable& nodes, Slot a, Slot b);

/// Where a node is among the layers that are sorted as one, in a group of Grouping::layers. Those of one z come after
/// the rest of that z: first the layers themselves, and then all their children by height.
struct JoinedPlace {
    /// That which the node is, or is in; no_slot if there is none.
    Slot layer = no_slot;
    /// The layer's child that the node is, or is in.
    Slot child = no_slot;
    /// The child's y, or else the layer's, in the group.
    float height = 0;
};

JoinedPlace joined_place(const NodeTable& nodes, Slot slot);

/// The nodes that draw something, back to front. It is never sorted whole: the nodes whose place changed are sorted
/// among themselves and merged into the rest, and only when a frame is drawn.
class DrawOrder {
public:
    explicit DrawOrder(Stage& stage) : nodes_{&stage.nodes} {}

    /// Has a parent's children ordered by y from now on; NodeRecord::y_sorted says for how long.
    void sort_by_y(Slot parent);

    /// Brings slots() up to date, and returns whether it changed.
    bool refresh();
    std::span<const Slot> slots() const { return order_; }

private:
    struct SortedParent {
        Slot slot;
        /// Its JoinedPlace::height when its children were last ordered.
        float height = 0;
    };

    void mark_moved_heights();
    void drop_changed();
    void merge_changed(std::vector<Slot>& changed);

    NodeTable* nodes_;
    std::vector<Slot> order_;
    std::vector<SortedParent> y_sorted_parents_;
    /// By slot: the y by which a child of such a parent was last ordered.
    std::vector<float> heights_;
};

}  // namespace puck::detail
