#pragma once

#include "collision/collider_store.hpp"
#include "collision/grid.hpp"
#include "collision/watches.hpp"

#include <span>
#include <vector>

namespace puck::collision {

struct IdPair {
    ColliderId a;
    ColliderId b;
};

/// Finds colliders by their bounds. It keeps three grids: one of the settled colliders, which lasts; one for each step,
/// of those awake ones that others look for; and one of all awake ones, built only when queries make it worthwhile.
class BroadPhase {
public:
    explicit BroadPhase(ColliderStore& colliders) : colliders_{colliders} {}

    /// Each pair that is wanted, may have touched in this step and is not settled on both sides, once.
    std::span<const IdPair> find_pairs(const Watches& watches);
    /// Call at the end of a step. From time to time, moves the colliders that keep still to the lasting grid.
    void settle();

    /// Appends each collider that passes the filter and whose bounds meet `area`, once.
    void find(Rect area, Filter filter, std::vector<ColliderId>& found);
    /// Appends at least those that `mover` meets as it slides, some of them more than once.
    void find_along(Rect mover, Vec2 travel, Filter filter, std::vector<ColliderId>& found);

private:
    /// What the awake members of one group do in this step.
    struct Plan {
        Interest interest;
        /// They go into the step's grid, being the fewer in some pairing.
        bool is_target = false;
        bool seeks_targets = false;
        bool seeks_settled = false;
        bool swept = false;
    };

    void make_plans(const Watches& watches);
    void gather_awake();
    void seek(std::span<const GridEntry> seekers, bool are_targets);
    void build_lasting(Grid& grid, const IdSet& members);
    void find_loose(Rect area, Filter filter, std::vector<ColliderId>& found);
    void find_in_grids(Rect area, Filter filter, std::vector<ColliderId>& found) const;

    ColliderStore& colliders_;
    std::vector<Plan> plans_;
    std::vector<GridEntry> targets_;
    std::vector<GridEntry> seekers_;
    std::vector<GridEntry> lasting_;
    std::vector<IdPair> pairs_;
    Grid step_grid_;
    // An entry of these two counts only while its collider is in the grid's tier.
    Grid settled_grid_;
    Grid query_grid_;

    std::size_t idle_ = 0;
    // The work, in colliders looked at, that rebuilding a grid would have saved. It is rebuilt when that would have
    // paid.
    std::size_t settle_debt_ = 0;
    std::size_t query_debt_ = 0;
};

}  // namespace puck::collision
