#include "runner/sums.hpp"

#include "runner/action_runner.hpp"
#include "tree/stage.hpp"

#include <algorithm>

namespace puck::detail {
namespace {

/// What is put on top of the "to" actions of one number.
struct Shift {
    double added = 0;
    /// It closes evenly by their end.
    float gap = 0;
    /// Their progress that was left at their last step, or zero if the gap has opened since.
    float left = 0;
};

/// Only for a node on which a "to" action has been disturbed.
struct Shifts final : Part {
    std::array<Shift, no_quantity> of;
};

Shift* find_shift(const Stage& stage, Slot slot, Quantity quantity) {
    auto* shifts = stage.find_part<Shifts>(slot);
    return shifts != nullptr ? &shifts->of[quantity] : nullptr;
}

Shift& shift_of(Stage& stage, Slot slot, Quantity quantity) {
    Shift* found = find_shift(stage, slot, quantity);
    return found != nullptr ? *found : stage.attach<Shifts>(slot).of[quantity];
}

bool multiplies(Quantity quantity) {
    return quantity == quantity_of(Channel::scale_x) || quantity == quantity_of(Channel::scale_y);
}

void add_to_shift(Shift& shift, Quantity quantity, double before, double after) {
    const double sum =
        multiplies(quantity) ? (1 + shift.added) * ((1 + after) / (1 + before)) - 1 : shift.added + (after - before);
    // A factor of zero could not be taken back.
    if (std::isfinite(sum) && (!multiplies(quantity) || sum != -1)) shift.added = sum;
}

}  // namespace

void begin_aim(ActionContext& context, Quantity quantity) {
    context.stage.system<ActionRunner>().begin_aim(context.slot, quantity);
    if (Shift* shift = find_shift(context.stage, context.slot, quantity)) *shift = {};
}

float shifted(ActionContext& context, Quantity quantity, float value, float progress) {
    Shift* shift = find_shift(context.stage, context.slot, quantity);
    if (shift == nullptr) return value;
    const float left = std::clamp(1 - progress, 0.0f, 1.0f);
    if (left == 0) shift->gap = 0;
    if (left < shift->left) shift->gap *= left / shift->left;
    shift->left = left;
    return kept_finite(static_cast<float>(value + shift->added * (multiplies(quantity) ? value : 1) + shift->gap));
}

void end_aim(ActionContext& context, Quantity quantity) {
    context.stage.system<ActionRunner>().end_aim(context.slot, quantity);
}

bool is_shifted(const Stage& stage, Slot slot, Quantity quantity) {
    const Shift* shift = find_shift(stage, slot, quantity);
    return shift != nullptr && (shift->added != 0 || shift->gap != 0);
}

void open_gap(Stage& stage, Slot slot, Quantity quantity, float change) {
    Shift& shift = shift_of(stage, slot, quantity);
    shift.gap = kept_finite(shift.gap + change);
    shift.left = 0;
}

void Share::step(ActionContext& context, Quantity quantity, double before, double after, double detour) {
    Stage& stage = context.stage;
    const Aims aims = stage.system<ActionRunner>().aims(context.slot, quantity);
    const auto tick = static_cast<std::uint16_t>(stage.services.ticks);
    const bool has_just_begun = steps_ == 1 && static_cast<std::uint16_t>(tick - first_tick_) <= 1;
    if (steps_ == 0) first_tick_ = tick;
    if (steps_ < 2) ++steps_;
    const bool is_new_aim = std::exchange(aims_begun_, aims.begun) != aims.begun;
    if (aims.running == 0) return;

    // A new "to" action has taken the offset for a part of its start. Some of it counts as added all the same: the
    // detour, so that a hop lands on the target, or a first step, so that two may start together in either order.
    const double earlier = has_just_begun ? before : detour;
    if (is_new_aim && earlier != 0) {
        const float unit =
            multiplies(quantity) ? read_channel(stage.nodes, context.slot, static_cast<Channel>(quantity)) : 1;
        add_to_shift(shift_of(stage, context.slot, quantity), quantity, 0, earlier);
        open_gap(stage, context.slot, quantity, static_cast<float>(-earlier * unit));
    }
    if (after != before) add_to_shift(shift_of(stage, context.slot, quantity), quantity, before, after);
}

}  // namespace puck::detail
