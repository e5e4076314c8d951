#pragma once

#include "tree/node_table.hpp"

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

namespace puck::detail {

class Stage;

/// A scene's timers. Those that are due in one tick are called in the order of their times, then of their creation.
class Timers {
public:
    static constexpr std::int64_t endless = -1;

    struct Entry {
        Lease lease{};
        Slot slot = no_slot;
        /// In the node's own seconds. What a call is late by is taken off the next wait, so nothing drifts.
        double remaining = 0;
        double interval = 0;
        std::int64_t calls_left = 0;
        /// Zero in a free entry.
        std::uint64_t serial = 0;
        std::function<void()> callback;
        bool ignores_time_scale = false;

        bool is_pending() const { return calls_left != 0 && lease.holds(); }
    };

    explicit Timers(Stage& stage);

    /// Returns the new timer's index.
    std::uint32_t add(Slot slot, double delay, double interval, std::int64_t calls, std::function<void()> callback,
                      bool ignores_time_scale);
    Entry& operator[](std::uint32_t index) { return entries_[index]; }

    /// `seconds` is a tick times the time scale.
    void advance(double seconds);
    /// Whether a timer's callback is under way.
    bool is_calling() const { return is_calling_; }

    template <class Visit>
    void for_each_pending(const Visit& visit) {
        for (Entry& entry : entries_) {
            if (entry.is_pending()) visit(entry);
        }
    }

private:
    struct Due {
        /// Whole microseconds, so that rounding does not reorder timers that are meant to coincide.
        std::int64_t lateness;
        std::uint64_t serial;
        std::uint32_t index;

        bool operator<(const Due& other) const {
            return lateness != other.lateness ? lateness < other.lateness : serial > other.serial;
        }
    };

    /// The scene's seconds to one of the timer's, for its node at normal speed.
    double scale_for(bool ignores_time_scale) const { return ignores_time_scale ? time_scale_ : 1; }
    void queue_if_due(std::uint32_t index);
    void call_due();

    Stage* stage_;
    const NodeTable* nodes_;
    /// A deque, as a running callback must stay where it is when it adds timers.
    std::deque<Entry> entries_;
    std::vector<std::uint32_t> free_;
    /// A heap, with the latest on top.
    std::vector<Due> due_;
    std::uint64_t next_serial_ = 1;
    /// That of this tick, whatever a callback has set since.
    double time_scale_ = 1;
    /// How many more timers that callbacks start may still be called in this tick.
    int chained_left_ = 0;
    bool is_calling_ = false;
};

}  // namespace puck::detail
