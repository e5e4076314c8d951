#pragma once

#include "contacts/contacts.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace puck::detail {

/// The solids that go so far in one tick that a mover, which watches only what is near, would not see them coming, or
/// that they could pass an agent's middle.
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
        /// Too far for a mover to see it coming.
        bool is_far;
    };

    explicit FastSolids(Stage& stage);

    /// Has the next list also hold the solids of these categories that go farther than `travel`.
    void look_for(Mask solid, float travel) {
        sought_ = sought_ | solid;
        least_travel_ = std::min(least_travel_, travel);
    }
    /// For the physics phase, once all but the agents and movers have moved. A tick's first call costs a step for each
    /// solid that has moved.
    std::span<const Solid> of_this_tick();
    /// Whether it went too far to be seen coming in the tick before this one.
    bool was_far(Slot slot) const;

private:
    static constexpr float far_travel = Stage::far_placement / 2;

    void consider(Slot slot, Rect box, Transform start, const Transform& end);
    bool was_placed_far(Slot slot) const;

    Stage* stage_;
    std::vector<Solid> solids_;
    /// The ids of those that have gone that far in this tick, and in the last; rising.
    std::vector<std::uint64_t> far_now_;
    std::vector<std::uint64_t> far_before_;
    Mask sought_;
    float least_travel_ = far_travel;
    std::int64_t tick_ = -2;
    JumpId seen_jump_ = 0;
};

}  // namespace puck::detail
