#pragma once

#include "tree/stage.hpp"

namespace puck::detail {

/// The nodes that are hidden only for the dark half of a blink, and so keep their room in a layout.
class Blinks {
public:
    explicit Blinks(Stage& stage) : nodes_{&stage.nodes} {}

    void set_dark(Slot slot, bool is_dark) {
        grow_to(dark_ids_, nodes_->capacity());
        dark_ids_[slot] = is_dark ? nodes_->record[slot].id : 0;
    }

    static bool takes_room(const Stage& stage, Slot slot) {
        if (stage.nodes.shown[slot] != 0) return true;
        const Blinks* blinks = stage.find_system<Blinks>();
        const NodeRecord& record = stage.nodes.record[slot];
        return blinks != nullptr && slot < blinks->dark_ids_.size() && blinks->dark_ids_[slot] == record.id &&
               !record.inactive;
    }

private:
    const NodeTable* nodes_;
    /// By slot. An id, as a node that is removed in the dark leaves its slot to another.
    std::vector<std::uint64_t> dark_ids_;
};

}  // namespace puck::detail
