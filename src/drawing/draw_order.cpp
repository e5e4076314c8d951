#include "drawing/draw_order.hpp"

#include "drawing/filter_slots.hpp"

#include <algorithm>
#include <ranges>

namespace puck::detail {
namespace {

bool precedes_in_tree(const NodeTable& nodes, Slot a, Slot b) {
    while (nodes.branch[a] != nodes.branch[b]) {
        if (nodes.parent_of(a) == b || nodes.parent_of(b) == a) return nodes.parent_of(b) == a;
        if (nodes.record[a].depth >= nodes.record[b].depth) {
            a = nodes.parent_of(a);
        } else {
            b = nodes.parent_of(b);
        }
    }
    const bool by_height = a != b && nodes.record[nodes.parent_of(a)].y_sorted;
    if (by_height && nodes.height(a) != nodes.height(b)) return nodes.height(a) > nodes.height(b);
    return nodes.rank[a].sequence < nodes.rank[b].sequence;
}

bool is_joined(const NodeRecord& record) {
    return record.y_sorted && record.is_layer;
}

bool precedes_in_layers(const NodeTable& nodes, Slot a, Slot b) {
    const auto key_of = [&](Slot slot) {
        const JoinedPlace place = joined_place(nodes, slot);
        return place.child != no_slot ? std::pair{2, -place.height} : std::pair{place.layer != no_slot ? 1 : 0, 0.0f};
    };
    const bool share_a_layer = nodes.branch[a] == nodes.branch[b] && is_joined(nodes.record[nodes.parent_of(a)]);
    if (share_a_layer) return precedes_in_tree(nodes, a, b);
    const std::pair a_key = key_of(a);
    const std::pair b_key = key_of(b);
    return a_key != b_key ? a_key < b_key : precedes_in_tree(nodes, a, b);
}

}  // namespace

JoinedPlace joined_place(const NodeTable& nodes, Slot slot) {
    const Slot group = nodes.rank[slot].group;
    JoinedPlace place;
    if (nodes.record[group].grouping != Grouping::layers) return place;
    for (Slot below = no_slot; slot != group; below = std::exchange(slot, nodes.parent_of(slot))) {
        if (is_joined(nodes.record[slot])) place = {slot, below};
        place.height = kept_finite(place.height + nodes.height(slot));
    }
    if (place.child != no_slot) place.height += nodes.height(place.child);
    return place;
}

bool is_drawn_before(const NodeTable& nodes, Slot a, Slot b) {
    // A group stands for all that is in it, and comes just before its members.
    while (nodes.rank[a].group != nodes.rank[b].group) {
        const Slot a_group = nodes.rank[a].group;
        const Slot b_group = nodes.rank[b].group;
        if (a_group == b || b_group == a) return b_group == a;
        if (nodes.record[a_group].depth >= nodes.record[b_group].depth) {
            a = a_group;
        } else {
            b = b_group;
        }
    }
    if (nodes.rank[a].z != nodes.rank[b].z) return nodes.rank[a].z < nodes.rank[b].z;
    const Slot group = nodes.rank[a].group;
    const bool has_layers = group != root_slot && nodes.record[group].grouping == Grouping::layers;
    return has_layers ? precedes_in_layers(nodes, a, b) : precedes_in_tree(nodes, a, b);
}

// A parent that is listed twice only costs a second look, so repeats are dropped when the list would have to grow.
void DrawOrder::sort_by_y(Slot parent) {
    std::vector<SortedParent>& parents = y_sorted_parents_;
    if (parents.size() == parents.capacity()) {
        std::ranges::sort(parents, {}, &SortedParent::slot);  // Deterministic: any of the repeats will do.
        parents.erase(std::ranges::unique(parents, {}, &SortedParent::slot).begin(), parents.end());
        parents.reserve(2 * parents.size());
    }
    parents.push_back({parent});
}

void DrawOrder::mark_moved_heights() {
    const NodeTable& nodes = *nodes_;
    std::erase_if(y_sorted_parents_, [&](SortedParent parent) { return !nodes.record[parent.slot].y_sorted; });
    if (!y_sorted_parents_.empty()) grow_to(heights_, nodes.capacity());
    for (SortedParent& parent : y_sorted_parents_) {
        if (nodes.record[parent.slot].removed) continue;
        const float height = nodes.record[parent.slot].is_layer ? joined_place(nodes, parent.slot).height : 0;
        const bool has_moved = std::exchange(parent.height, height) != height;
        nodes.for_children(parent.slot, [&](Slot child) {
            if (!has_moved && heights_[child] == nodes.height(child)) return;
            heights_[child] = nodes.height(child);
            nodes.for_subtree(child, [this](Slot slot) { nodes_->reordered.add(slot); });
        });
    }
}

bool DrawOrder::refresh() {
    mark_moved_heights();
    const bool has_changed = !nodes_->reordered.empty();
    if (has_changed) drop_changed();
    nodes_->reordered.drain([this](std::vector<Slot>& changed) { merge_changed(changed); });
    return has_changed;
}

void DrawOrder::drop_changed() {
    const std::uint8_t* is_changed = nodes_->reordered.flags();
    Slot* kept = order_.data();
    filter_slots(order_, is_changed, 0, kept, [&](Slot slot) {
        *kept = slot;
        kept += 1u - is_changed[slot];  // no branch, as the entries that go are scattered
    });
    order_.resize(static_cast<std::size_t>(kept - order_.data()));
}

void DrawOrder::merge_changed(std::vector<Slot>& changed) {
    // A removed node no longer follows its ancestors, so it cannot be compared. `shown` spares most records a visit.
    std::erase_if(changed, [this](Slot slot) {
        return nodes_->look[slot] == no_look || (nodes_->shown[slot] == 0 && nodes_->record[slot].removed);
    });
    const auto in_order = [this](Slot a, Slot b) { return is_drawn_before(*nodes_, a, b); };
    if (!std::is_sorted(changed.begin(), changed.end(), in_order)) {
        std::sort(changed.begin(), changed.end(), in_order);  // Deterministic: the tree's order breaks ties.
    }

    // From the back, so that each entry moves once. A new node usually belongs at the very end, so the search for its
    // place starts there and takes doubling steps.
    const auto old_size = static_cast<std::ptrdiff_t>(order_.size());
    grow_to(order_, order_.size() + changed.size());
    auto unmerged_end = order_.begin() + old_size;
    auto merged = order_.end();
    for (const Slot slot : changed | std::views::reverse) {
        const std::ptrdiff_t available = unmerged_end - order_.begin();
        std::ptrdiff_t reach = 1;
        while (reach <= available && in_order(slot, *(unmerged_end - reach))) {
            reach *= 2;
        }
        const auto earliest = unmerged_end - std::min(reach - 1, available);
        const auto place = std::upper_bound(earliest, unmerged_end - reach / 2, slot, in_order);
        merged = std::move_backward(place, unmerged_end, merged);
        *--merged = slot;
        unmerged_end = place;
    }
}

}  // namespace puck::detail
