#pragma once

// What lies behind a NavGrid and a FlowField.

#include "tilemap/paths/nav_search.hpp"

namespace puck::detail {

class Goal;

struct NavState {
    /// Up to date with the map.
    const tilemap::NavCosts& costs() {
        own_costs.refresh();
        return own_costs;
    }

    tilemap::NavCosts own_costs;
    /// The map or the world.
    Ref<const Node> space;
    tilemap::NavSearch search{};
    /// What steer::seek has made for this grid, so that agents which seek the same share a search.
    std::vector<std::weak_ptr<Goal>> chases{};
};

struct FlowState {
    void set_goals(const std::vector<GridCell>& cells);
    /// Starts the search again if the map or the goals have changed.
    void catch_up();
    /// After that. Null if there is no path from there.
    const tilemap::NavSearch::Visit* spread_to(tilemap::Spot spot);
    /// Both.
    const tilemap::NavSearch::Visit* reach(GridCell from);

    NavGrid grid;
    NavState* nav;
    std::vector<GridCell> goals;
    float max_cost;
    /// The revision of the costs that `search` was started with.
    std::optional<std::uint64_t> started_at{};
    tilemap::NavSearch search{};
};

struct NavAccess {
    static NavState& state(const NavGrid& grid) { return *grid.state_; }
    static const std::shared_ptr<FlowState>& state(const FlowField& field) { return field.state_; }
};

}  // namespace puck::detail
