#include <puck/tilemap/navigation.hpp>

#include "core/require.hpp"
#include "tilemap/paths/nav_state.hpp"
#include "tilemap/worlds/world_part.hpp"

#include <algorithm>

namespace puck {
namespace {

void require_cost(float cost, const char* what) {
    if (cost != impassable) require_positive(cost, what);
}

void require_cost_limit(float limit, const char* what) {
    if (limit != impassable) require_not_negative(limit, what);
}

NavRules checked_rules(NavRules rules) {
    for (const TileCost& tile : rules.costs) {
        require_cost(tile.cost, "NavGrid: the cost of a class");
    }
    require_cost(rules.default_cost, "NavGrid: the default cost");
    require_cost(rules.empty_cost, "NavGrid: the cost of an empty cell");
    require_within(rules.agent_size, 1, 64, "NavGrid: the agent's size");
    return rules;
}

}  // namespace

NavGrid::NavGrid(const TileMap& map, NavRules rules)
    : state_{std::make_shared<detail::NavState>(
          detail::NavState{{detail::MapAccess::data(map), nullptr, checked_rules(std::move(rules))}, map})} {
    // These throw if there is no such layer, or a property is no cost.
    for (const std::string& name : state_->own_costs.rules().layers) {
        map.tile_layer(name);
    }
    state_->costs();
}

NavGrid::NavGrid(const TileWorld& world, NavRules rules)
    : state_{std::make_shared<detail::NavState>(detail::NavState{
          {nullptr, detail::MapAccess::world(world).maps(), checked_rules(std::move(rules))}, world})} {
    state_->costs();
}

GridCell NavGrid::cell_at(Vec2 point) const {
    require_finite(point, "NavGrid::cell_at: the point");
    return state_->own_costs.grid().cell_at(point - state_->own_costs.agent_offset());
}

Vec2 NavGrid::cell_center(GridCell cell) const {
    return state_->own_costs.grid().center_of(cell) + state_->own_costs.agent_offset();
}

float NavGrid::cost(GridCell cell) const {
    const tilemap::NavCosts& costs = state_->costs();
    return costs.cost(costs.spot_of(cell));
}

void NavGrid::set_cost(GridCell cell, float cost) {
    require_cost(cost, "NavGrid::set_cost: the cost");
    state_->own_costs.set_override(cell, cost);
}

void NavGrid::reset_cost(GridCell cell) {
    state_->own_costs.set_override(cell, std::nullopt);
}

std::vector<GridCell> NavGrid::neighbors(GridCell cell) const {
    const tilemap::NavCosts& costs = state_->costs();
    const tilemap::Spot spot = costs.spot_of(cell);
    std::vector<GridCell> found;
    for (const tilemap::Spot step : costs.steps()) {
        const bool is_open = costs.cost(spot + step) != impassable;
        if (is_open && costs.has_line_of_sight(spot, spot + step)) found.push_back(costs.cell_of(spot + step));
    }
    return found;
}

std::vector<GridCell> NavGrid::find_path(GridCell from, GridCell to, const FindPathOptions& options) const {
    require_cost_limit(options.max_cost, "NavGrid::find_path: the highest cost");
    const tilemap::NavCosts& costs = state_->costs();
    const tilemap::Spot start = costs.spot_of(from);
    const tilemap::Spot goal = costs.spot_of(to);
    if (from == to) return {from};
    if (!costs.is_near_map(start) || (!options.or_nearest && costs.cost(goal) == impassable)) return {};

    tilemap::NavSearch& search = state_->search;
    search.start(costs, {.target = goal, .max_cost = options.max_cost});
    search.add_source(start);
    tilemap::Spot nearest = start;
    while (nearest != goal) {
        const std::optional<tilemap::Spot> spot = search.settle_next();
        if (!spot) break;
        if (costs.distance(*spot, goal) < costs.distance(nearest, goal)) nearest = *spot;
    }
    if (nearest != goal && !options.or_nearest) return {};

    std::vector<GridCell> path;
    for (std::optional spot = nearest; spot; spot = search.towards_source(*spot)) {
        path.push_back(costs.cell_of(*spot));
    }
    std::ranges::reverse(path);
    return path;
}

bool NavGrid::has_line_of_sight(GridCell from, GridCell to) const {
    const tilemap::NavCosts& costs = state_->costs();
    return costs.has_line_of_sight(costs.spot_of(from), costs.spot_of(to));
}

void detail::FlowState::set_goals(const std::vector<GridCell>& cells) {
    if (cells == goals) return;
    goals = cells;
    started_at.reset();
}

void detail::FlowState::catch_up() {
    const tilemap::NavCosts& costs = nav->costs();
    if (started_at == costs.revision()) return;
    started_at = costs.revision();
    search.start(costs, {.is_backwards = true, .max_cost = max_cost});
    for (const GridCell goal : goals) {
        if (costs.cost(costs.spot_of(goal)) != impassable) search.add_source(costs.spot_of(goal));
    }
}

const tilemap::NavSearch::Visit* detail::FlowState::reach(GridCell from) {
    catch_up();
    return spread_to(nav->own_costs.spot_of(from));
}

const tilemap::NavSearch::Visit* detail::FlowState::spread_to(tilemap::Spot spot) {
    if (!nav->own_costs.is_near_map(spot)) return nullptr;
    const tilemap::NavSearch::Visit& visit = search.at(spot);
    while (!visit.is_settled) {
        if (!search.settle_next()) return nullptr;
    }
    return &visit;
}

FlowField::FlowField(const NavGrid& grid, const std::vector<GridCell>& goals, float max_cost)
    : state_{std::make_shared<detail::FlowState>(
          detail::FlowState{grid, &detail::NavAccess::state(grid), goals, max_cost})} {
    require_cost_limit(max_cost, "FlowField: the highest cost");
}

FlowField::~FlowField() = default;

FlowField::FlowField(const FlowField& other)
    : FlowField{other.state_->grid, other.state_->goals, other.state_->max_cost} {}

FlowField& FlowField::operator=(const FlowField& other) {
    if (this != &other) *state_ = std::move(*FlowField{other}.state_);
    return *this;
}

std::vector<GridCell> FlowField::goals() const {
    return state_->goals;
}

void FlowField::set_goals(const std::vector<GridCell>& goals) {
    state_->set_goals(goals);
}

void FlowField::set_goal(GridCell goal) {
    if (state_->goals.size() == 1 && state_->goals.front() == goal) return;
    state_->goals.assign(1, goal);
    state_->started_at.reset();
}

float FlowField::distance(GridCell from) const {
    const tilemap::NavSearch::Visit* visit = state_->reach(from);
    return visit != nullptr ? static_cast<float>(visit->distance) : impassable;
}

std::optional<GridCell> FlowField::next(GridCell from) const {
    if (state_->reach(from) == nullptr) return std::nullopt;
    const tilemap::NavCosts& costs = state_->nav->own_costs;
    const std::optional<tilemap::Spot> spot = state_->search.towards_source(costs.spot_of(from));
    return spot ? std::optional{costs.cell_of(*spot)} : std::nullopt;
}

Vec2 FlowField::direction(Vec2 point) const {
    const std::optional<GridCell> step = next(state_->grid.cell_at(point));
    return step ? normalized(state_->grid.cell_center(*step) - point) : Vec2{};
}

}  // namespace puck
