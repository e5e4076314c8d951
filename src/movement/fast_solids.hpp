#pragma once

#include "contacts/contacts.hpp"

#include <span>
#include <vector>

namespace puck::detail {

/// The solids that go so far in one tick that a mover, which watches only what is near, would not see them coming.
///
/// One move that takes no time, of more than Stage::far_placement puts a solid somewhere else, as when a platform is
/// used again, and does not count. From the second such tick in a row it is motion.
class FastSolids {
public:
    struct Solid {
        Slot slot;
        /// In the world.
        Transform start;
        Rect way;
    };

    explicit FastSolids(Stage& stage);

    /// For the physics phase, once all but the movers have moved. A tick's first call costs a step for each solid that
    /// has moved.
    std::span<const Solid> of_this_tick();

private:
    void consider(Slot slot, Rect box, Transform start, const Transform& end);
    bool was_placed_far(Slot slot) const;

    Stage* stage_;
    std::vector<Solid> solids_;
    /// The ids of those that have gone that far in this tick, and in the last; rising.
    std::vector<std::uint64_t> far_now_;
    std::vector<std::uint64_t> far_before_;
    std::int64_t tick_ = -2;
    JumpId seen_jump_ = 0;
};

}  // namespace puck::detail
