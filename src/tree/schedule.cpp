#include "tree/schedule.hpp"

#include <algorithm>
#include <tuple>

namespace puck::detail {

void Schedule::add(Slot slot, Part* part, int priority) {
    if (nodes_->record[slot].removed) return;
    if (!entries_.empty() && entries_.back().priority > priority) sorted_ = false;
    entries_.push_back({nodes_->generations.lease(slot), nullptr, part, slot, priority, next_serial_++});
}

void Schedule::tidy() {
    if (is_walking_) return;
    has_ended_ = false;
    std::erase_if(entries_, [](const Entry& entry) { return !entry.lease.holds(); });
    if (std::exchange(sorted_, true)) return;
    for (Entry& entry : entries_) {
        const NodeExtras* extras = entry.part == nullptr ? nodes_->record[entry.slot].extras.get() : nullptr;
        if (extras != nullptr) entry.priority = extras->update_priority;
    }
    const auto in_order = [](const Entry& a, const Entry& b) {
        return std::tie(a.priority, a.serial) < std::tie(b.priority, b.serial);
    };
    // Deterministic: serials break ties.
    if (!std::ranges::is_sorted(entries_, in_order)) std::sort(entries_.begin(), entries_.end(), in_order);
}

}  // namespace puck::detail
