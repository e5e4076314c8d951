#pragma once

#include "tree/channel.hpp"

#include <array>
#include <vector>

namespace puck::detail {

/// What "to" actions, which overwrite their numbers in each step, write on top of their own values: the height of a
/// hop that runs beside them, and a gap that closes by their end. So they still end on their targets.
class Shifts {
public:
    /// A "to" action has just read its start.
    void begin(Slot slot, Channel channel);
    float shifted(Slot slot, Channel channel, float value, float progress);
    bool has_any(Slot slot, Channel channel) const;

    /// The number has changed by this much, and they are to go on from there.
    void open_gap(Slot slot, Channel channel, float change);
    /// A relative curve has left the straight way to its end by `after`, and before by `before`.
    void change_detour(Slot slot, Channel channel, float before, float after);
    void forget(Slot slot);

private:
    struct Shift {
        /// The sum of the curves' detours, and how many are not zero.
        double detour = 0;
        int detours = 0;
        float gap = 0;
        /// The progress that was left at the last step, or zero if the gap has opened since.
        float left = 0;
    };

    bool has(Slot slot) const { return slot < index_of_.size() && index_of_[slot] != 0; }
    Shift& at(Slot slot, Channel channel);

    /// By slot: one more than its place in `shifts_`, or zero. Only as long as the last node to have any needs.
    std::vector<std::uint32_t> index_of_;
    std::vector<std::array<Shift, channel_count - 1>> shifts_;
};

}  // namespace puck::detail
