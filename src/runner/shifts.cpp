#include "runner/shifts.hpp"

#include <algorithm>

namespace puck::detail {

// A slot keeps its place for the nodes that have it later.
Shifts::Shift& Shifts::at(Slot slot, Channel channel) {
    if (!has(slot)) {
        grow_to(index_of_, std::size_t{slot} + 1);
        shifts_.emplace_back();
        index_of_[slot] = static_cast<std::uint32_t>(shifts_.size());
    }
    return shifts_[index_of_[slot] - 1][static_cast<std::size_t>(channel)];
}

// Its start holds the detour already.
void Shifts::begin(Slot slot, Channel channel) {
    if (!has(slot)) return;
    Shift& shift = at(slot, channel);
    shift.gap = kept_finite(static_cast<float>(-shift.detour));
    shift.left = 1;
}

float Shifts::shifted(Slot slot, Channel channel, float value, float progress) {
    if (!has(slot)) return value;
    Shift& shift = at(slot, channel);
    const float left = std::clamp(1 - progress, 0.0f, 1.0f);
    if (left == 0) shift.gap = 0;
    if (left < shift.left) shift.gap *= left / shift.left;
    shift.left = left;
    return kept_finite(static_cast<float>(value + shift.detour + shift.gap));
}

bool Shifts::has_any(Slot slot, Channel channel) const {
    if (!has(slot)) return false;
    const Shift& shift = shifts_[index_of_[slot] - 1][static_cast<std::size_t>(channel)];
    return shift.detours != 0 || shift.gap != 0;
}

void Shifts::open_gap(Slot slot, Channel channel, float change) {
    Shift& shift = at(slot, channel);
    shift.gap = kept_finite(shift.gap + change);
    shift.left = 0;
}

void Shifts::change_detour(Slot slot, Channel channel, float before, float after) {
    if (before == after) return;
    Shift& shift = at(slot, channel);
    shift.detours += (after != 0 ? 1 : 0) - (before != 0 ? 1 : 0);
    shift.detour = shift.detours > 0 ? shift.detour - before + after : 0;
}

void Shifts::forget(Slot slot) {
    if (has(slot)) shifts_[index_of_[slot] - 1] = {};
}

}  // namespace puck::detail
