#pragma once

#include "core/scoped_value.hpp"
#include "tree/node_table.hpp"

#include <puck/scene/ref.hpp>

#include <cstdint>
#include <vector>

namespace puck::detail {

/// The nodes, or parts of nodes, that asked to be called in one phase of the tick: by priority, lowest first, and then
/// in order of asking. An entry ends with its node.
class Schedule {
public:
    struct Entry {
        Lease lease{};
        /// Kept here from its first walk on, which spares the others a visit to its record.
        Node* node = nullptr;
        Part* part = nullptr;
        Slot slot = no_slot;
        int priority = 0;
        std::uint64_t serial = 0;
    };

    explicit Schedule(const NodeTable& nodes) : nodes_{&nodes} {}

    void add(Slot slot, Part* part = nullptr, int priority = 0);
    /// After a change of a node's `update_priority`, which is that of an entry with no part.
    void reorder() { sorted_ = false; }

    /// Calls `visit(Entry)` for each. It may change anything; what it adds waits for the next walk.
    template <class Visit>
    void for_each(const Visit& visit) {
        if (has_ended_ || !sorted_) tidy();
        const ScopedValue walking{is_walking_, true};
        const std::size_t count = entries_.size();
        for (std::size_t index = 0; index < count; ++index) {
            Entry& entry = entries_[index];
            if (!entry.lease.holds()) {
                has_ended_ = true;
                continue;
            }
            if (entry.node == nullptr) entry.node = nodes_->record[entry.slot].node;
            visit(Entry{entry});
        }
    }

    /// Drops ended entries and sorts the rest. During a walk, it does nothing.
    void tidy();

private:
    const NodeTable* nodes_;
    std::vector<Entry> entries_;
    std::uint64_t next_serial_ = 0;
    bool sorted_ = true;
    /// The last walk met an entry that has ended.
    bool has_ended_ = false;
    bool is_walking_ = false;
};

/// The order of Stage::late_updaters: each reads what those before it have placed.
namespace late_priority {
inline constexpr int constraints = 0;
inline constexpr int camera = 100;
inline constexpr int scrolling = 200;
inline constexpr int trails = 300;
inline constexpr int layout = 300;
inline constexpr int anchors = 400;
}  // namespace late_priority

}  // namespace puck::detail
