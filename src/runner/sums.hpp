#pragma once

// How "by" actions add to "to" actions. A "to" action overwrites its number in each step, so the "by" actions leave
// with the node what they have added since it began, and it writes that on top of its own value.

#include "runner/action_spec.hpp"

#include <cstdint>

namespace puck::detail {

/// A number of a node: a Channel, or one of those that follow.
using Quantity = std::size_t;
inline constexpr Quantity first_tint_quantity = static_cast<Quantity>(Channel::none);
inline constexpr Quantity first_size_quantity = first_tint_quantity + 4;
inline constexpr Quantity speed_quantity = first_size_quantity + 2;
inline constexpr Quantity no_quantity = speed_quantity + 1;

inline Quantity quantity_of(Channel channel) {
    return static_cast<Quantity>(channel);
}

/// The "to" actions of one number.
struct Aims {
    std::uint8_t running = 0;
    /// Changes with each that begins.
    std::uint8_t begun = 0;
};

// A "to" action calls these. Its end is left out if its node has gone.
void begin_aim(ActionContext& context, Quantity quantity);
/// What it is to write in place of its own `value`.
float shifted(ActionContext& context, Quantity quantity, float value, float progress);
void end_aim(ActionContext& context, Quantity quantity);

/// Whether that is anything but its own value.
bool is_shifted(const Stage& stage, Slot slot, Quantity quantity);
/// The number has changed by `change`, and "to" actions are to go on from there to their targets.
void open_gap(Stage& stage, Slot slot, Quantity quantity, float change);

/// A "by" action's part in one number. An offset of a scale is its factor less one.
class Share {
public:
    /// Its offset has gone from `before` to `after`. It will take back `detour` of the first, as a hop does its height.
    void step(ActionContext& context, Quantity quantity, double before, double after, double detour = 0);

private:
    // So small that they fit in the padding of a tween's state.
    std::uint16_t first_tick_ = 0;
    std::uint8_t aims_begun_ = 0;
    /// It counts no further than two.
    std::uint8_t steps_ = 0;
};

}  // namespace puck::detail
