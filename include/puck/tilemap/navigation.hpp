#pragma once

#include <puck/core/cell.hpp>
#include <puck/core/vec2.hpp>

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace puck {

class TileMap;
class TileWorld;

namespace detail {
struct FlowState;
struct NavAccess;
struct NavState;
}  // namespace detail

/// The cost of a cell that cannot be entered, and the distance of one that cannot be reached.
inline constexpr float impassable = std::numeric_limits<float>::infinity();

struct TileCost {
    std::string class_name{};
    float cost = impassable;
};

/// What it costs to step into a cell: a number above zero. The topmost tile that has a cost decides, so a bridge can
/// cross water.
struct NavRules {
    /// By the class of a tile.
    std::vector<TileCost> costs{};
    /// The name of a property that gives other tiles a cost. True, and numbers of zero or less, mean impassable.
    std::string property{};
    /// The names of the tile layers that count, hidden or not; with none, all do.
    std::vector<std::string> layers{};
    /// For a cell whose tiles have no cost, and for one with no tiles.
    float default_cost = 1;
    float empty_cost = 1;
    /// Eight neighbours in place of four, with a diagonal step the square root of 2 as dear. Hexagons always have six.
    bool diagonals = false;
    /// A diagonal step or line may graze one impassable cell. It never squeezes between two.
    bool cuts_corners = false;
    /// The agent covers this many cells a side, of which its own is the top left, and pays for the dearest. On a
    /// hexagonal map it covers its own and those fewer than this many steps away. From 1 to 64.
    int agent_size = 1;
};

struct FindPathOptions {
    /// Dearer paths are not looked for, which bounds the time that a search takes when there is no way.
    float max_cost = impassable;
    /// When the goal cannot be reached, go to the nearest cell that can.
    bool or_nearest = false;
};

/// A map as one kind of agent sees it. It reads the tiles as they are at each call, and keeps nothing for each cell.
/// It is a handle: copies are cheap and share set_cost(). Cells outside the map are impassable; an infinite map ends
/// 16 cells beyond its area().
///
///     NavGrid nav{*map, {.costs = {{"wall", impassable}, {"swamp", 3}}, .diagonals = true}};
///     for (GridCell step : nav.find_path(nav.cell_at(hero->position()), goal)) route.push_back(nav.cell_center(step));
class NavGrid {
public:
    /// Throws Error for a cost that is not above zero, or a layer that the map has not.
    explicit NavGrid(const TileMap& map, NavRules rules = {});
    /// Over the levels that are loaded at each call; the rest is impassable. Cells are those of the first level, and go
    /// on past its edges. Points are in the world's space.
    explicit NavGrid(const TileWorld& world, NavRules rules = {});
    // Declared so that a move copies, and leaves no empty handle.
    NavGrid(const NavGrid&) = default;
    NavGrid& operator=(const NavGrid&) = default;
    ~NavGrid() = default;

    /// The cell of an agent whose middle is at a point of the map's space, and back.
    GridCell cell_at(Vec2 point) const;
    Vec2 cell_center(GridCell cell) const;

    /// For the agent to step into a cell.
    float cost(GridCell cell) const;
    bool is_open(GridCell cell) const { return cost(cell) != impassable; }
    /// Overrules the tiles of one cell, as for a door or a tower.
    void set_cost(GridCell cell, float cost);
    void reset_cost(GridCell cell);
    /// The cells that the agent can step to.
    std::vector<GridCell> neighbors(GridCell cell) const;

    /// A cheapest path, with both its ends, by A*; empty if there is none. `from` may be impassable. It costs the cells
    /// that it looks at, which are all that can be reached when the goal cannot.
    std::vector<GridCell> find_path(GridCell from, GridCell to, const FindPathOptions& options = {}) const;
    /// Whether no impassable cell lies on the line between the middles of two cells, themselves aside. It is the same
    /// both ways. For what can be seen over but not crossed, make a second NavGrid with other costs.
    bool has_line_of_sight(GridCell from, GridCell to) const;

private:
    friend struct detail::NavAccess;

    std::shared_ptr<detail::NavState> state_;
};

/// The way from every cell to the nearest of some goals, for a crowd to share. It spreads from the goals only as far
/// as it is asked, and starts again by itself after an edit; an answer that it has costs one lookup.
class FlowField {
public:
    /// Impassable goals are left out. Cells further than `max_cost` count as cut off.
    explicit FlowField(const NavGrid& grid, const std::vector<GridCell>& goals = {}, float max_cost = impassable);
    ~FlowField();
    FlowField(const FlowField& other);
    FlowField& operator=(const FlowField& other);

    std::vector<GridCell> goals() const;
    /// Setting what is already set costs only the comparison.
    void set_goals(const std::vector<GridCell>& goals);
    void set_goal(GridCell goal);

    /// The cost of the cheapest path to a goal; `impassable` if there is none.
    float distance(GridCell from) const;
    /// The first step of that path; none at a goal, or if there is no path.
    std::optional<GridCell> next(GridCell from) const;
    /// From an agent's middle, in the map's space, towards the middle of its next cell: of length 1, or else zero.
    Vec2 direction(Vec2 point) const;

private:
    friend struct detail::NavAccess;

    /// Shared with the agents that follow it.
    std::shared_ptr<detail::FlowState> state_;
};

}  // namespace puck
