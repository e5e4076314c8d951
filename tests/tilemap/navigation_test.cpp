#include "support/game.hpp"
#include "support/shapes.hpp"

#include <puck/tilemap/navigation.hpp>
#include <puck/tilemap/tile_map.hpp>

#include <algorithm>
#include <cmath>

namespace puck::testing {
namespace {

/// A map from rows of letters: '#' is a wall, '~' a swamp and '=' a road.
struct Maze {
    explicit Maze(const std::vector<std::string>& rows, TileGrid grid = {.cell_size = {10, 10}}) {
        grid.columns = static_cast<int>(rows[0].size());
        grid.rows = static_cast<int>(rows.size());
        map = game.scene->add<TileMap>(grid);
        ground = map->add<TileLayer>("ground");
        for (const char* name : {"#", "~", "="}) {
            map->add_tile({.class_name = name});
        }
        for (int y = 0; y < grid.rows; ++y) {
            for (int x = 0; x < grid.columns; ++x) {
                if (rows[y][x] != '.') ground->set_tile({x, y}, map->tile_of_class(rows[y].substr(x, 1)));
            }
        }
    }

    NavGrid nav(NavRules rules = {}) const {
        rules.costs = {{"#", impassable}, {"~", 3}, {"=", 0.5f}};
        return NavGrid{*map, rules};
    }

    TestGame game;
    Ref<TileMap> map;
    Ref<TileLayer> ground;
};

/// Dijkstra's algorithm on a graph that is made from where the cells lie, with nothing of the engine's searches. The
/// cells must be square or regular, and 100 points from their nearest neighbours.
class ReferenceGraph {
public:
    ReferenceGraph(const Maze& maze, const NavRules& rules)
        : maze_{&maze}, rules_{rules}, is_hexagonal_{maze.map->grid().orientation == GridOrientation::hexagonal} {
        for (int y = 0; y < maze.map->grid().rows; ++y) {
            for (int x = 0; x < maze.map->grid().columns; ++x) {
                cells.push_back({x, y});
                centers_.push_back(maze.map->cell_center({x, y}));
            }
        }
        for (const Vec2 center : centers_) {
            costs_.push_back(agent_cost(center));
        }
    }

    std::size_t index_of(GridCell cell) const { return std::ranges::find(cells, cell) - cells.begin(); }

    double step_cost(std::size_t from, std::size_t to) const {
        const Vec2 step = centers_[to] - centers_[from];
        if (length_squared(step) < 110 * 110) return costs_[to];
        if (length_squared(step) > 150 * 150 || !rules_.diagonals || is_hexagonal_) return impassable;
        const Vec2 middle = centers_[from] + step / 2;
        const int open = (agent_cost(middle + perpendicular(step) / 2) != impassable ? 1 : 0) +
                         (agent_cost(middle - perpendicular(step) / 2) != impassable ? 1 : 0);
        return open >= (rules_.cuts_corners ? 1 : 2) ? costs_[to] * std::sqrt(2.0) : impassable;
    }

    std::vector<double> distances_from(std::size_t start) const {
        std::vector<double> distances(cells.size(), impassable);
        std::vector<std::size_t> open(cells.size());
        std::ranges::generate(open, [index = 0]() mutable { return index++; });
        distances[start] = 0;
        while (!open.empty()) {
            const std::size_t nearest = std::ranges::min(open, {}, [&](std::size_t cell) { return distances[cell]; });
            std::erase(open, nearest);
            for (const std::size_t other : open) {
                distances[other] = std::min(distances[other], distances[nearest] + step_cost(nearest, other));
            }
        }
        return distances;
    }

    std::vector<GridCell> cells;

private:
    double cell_cost(Vec2 point) const {
        const GridCell cell = maze_->map->cell_at(point);
        const std::string name = maze_->ground->tile_class(cell);
        if (!maze_->map->has_cell(cell) || name == "#") return impassable;
        if (name.empty()) return 1;
        return name == "~" ? 3 : 0.5;
    }

    /// For agents of size 1 and 2.
    double agent_cost(Vec2 center) const {
        double dearest = cell_cost(center);
        if (rules_.agent_size == 1) return dearest;
        const TileGrid grid = maze_->map->grid();
        std::vector<Vec2> covered{{100, 0}, {0, -100}, {100, -100}};
        if (is_hexagonal_) {
            covered.clear();
            for (int side = 0; side < 6; ++side) {
                covered.push_back(unit_vector(60_deg * side + (grid.staggers_columns ? 30_deg : 0_deg)) * 100);
            }
        } else if (grid.orientation != GridOrientation::orthogonal) {
            const bool points_right = grid.orientation == GridOrientation::staggered && grid.staggers_columns;
            std::ranges::transform(covered, covered.begin(),
                                   [&](Vec2 offset) { return rotated(offset, points_right ? 45_deg : -45_deg); });
        }
        for (const Vec2 offset : covered) {
            dearest = std::max(dearest, cell_cost(center + offset));
        }
        return dearest;
    }

    const Maze* maze_;
    NavRules rules_;
    bool is_hexagonal_;
    std::vector<Vec2> centers_;
    std::vector<double> costs_;
};

TileGrid random_grid(Rng& rng) {
    TileGrid grid{.cell_size = {100, 100},
                  .orientation = static_cast<GridOrientation>(rng.integer(0, 3)),
                  .staggers_columns = rng.chance(0.5f),
                  .staggers_even = rng.chance(0.5f)};
    if (grid.orientation == GridOrientation::hexagonal) {
        grid.cell_size = grid.staggers_columns ? Vec2{116, 100} : Vec2{100, 116};
        grid.hex_side = 58;
    } else if (grid.orientation != GridOrientation::orthogonal) {
        grid.cell_size = {142, 142};
    }
    return grid;
}

std::vector<std::string> random_rows(Rng& rng, int agent_size) {
    const std::string letters = agent_size == 1 ? "....##~=" : "..........=====~~#";
    std::vector<std::string> rows(rng.integer(5, 9), std::string(rng.integer(5, 9), '.'));
    for (std::string& row : rows) {
        std::ranges::generate(row, [&] { return rng.pick(letters); });
    }
    return rows;
}

bool is_same_cost(double a, double b) {
    return a == b || std::abs(a - b) < 1e-4;
}

double cost_along(const std::vector<GridCell>& path, const ReferenceGraph& graph) {
    double total = path.empty() ? impassable : 0;
    for (std::size_t index = 1; index < path.size(); ++index) {
        total += graph.step_cost(graph.index_of(path[index - 1]), graph.index_of(path[index]));
    }
    return total;
}

}  // namespace

TEST(Paths, AreAsCheapAsDijkstrasOnEveryGridAndAfterEdits) {
    int long_paths = 0;
    EXPECT_TRUE(holds_for_seeds(150, [&](Rng& rng) {
        const NavRules rules{
            .diagonals = rng.chance(0.5f), .cuts_corners = rng.chance(0.5f), .agent_size = rng.integer(1, 2)};
        const Maze maze{random_rows(rng, rules.agent_size), random_grid(rng)};
        const NavGrid nav = maze.nav(rules);
        FlowField flow{nav};
        for (int round = 0; round < 2; ++round) {
            const ReferenceGraph graph{maze, rules};
            const GridCell from = rng.pick(graph.cells);
            const std::vector<double> distances = graph.distances_from(graph.index_of(from));
            for (int query = 0; query < 6; ++query) {
                const GridCell to = rng.pick(graph.cells);
                const double cheapest = distances[graph.index_of(to)];
                const std::vector<GridCell> path = nav.find_path(from, to);
                RC_ASSERT(is_same_cost(cost_along(path, graph), cheapest));
                if (!path.empty()) RC_ASSERT(path.front() == from && path.back() == to);
                long_paths += path.size() > 4 ? 1 : 0;
                if (from == to) continue;

                flow.set_goal(to);
                RC_ASSERT(is_same_cost(flow.distance(from), cheapest));
                std::vector<GridCell> followed{from};
                while (const std::optional<GridCell> next = flow.next(followed.back())) {
                    followed.push_back(*next);
                }
                RC_ASSERT(path.empty() || is_same_cost(cost_along(followed, graph), cheapest));
                RC_ASSERT(nav.has_line_of_sight(from, to) == nav.has_line_of_sight(to, from));
            }
            for (int edit = 0; edit < 4; ++edit) {
                maze.ground->set_tile(rng.pick(graph.cells), MapTile{rng.integer(0, 3)});
            }
        }
    }));
    EXPECT_GT(long_paths, 200);
}

TEST(Paths, AFlowFieldFollowsEditsAndLeadsToTheNearestGoal) {
    const Maze maze{{".......", ".......", "......."}};
    NavGrid nav = maze.nav();
    const FlowField flow{nav, {{0, 1}, {6, 1}}};
    EXPECT_EQ(flow.distance({2, 1}), 2);
    EXPECT_EQ(flow.direction({25, 15}), (Vec2{-1, 0}));
    EXPECT_FALSE(flow.next({0, 1}));

    maze.ground->fill({1, 0}, {1, 2}, maze.map->tile_of_class("#"));
    EXPECT_EQ(flow.distance({2, 1}), 4);
    EXPECT_EQ(flow.next({2, 1}), (GridCell{3, 1}));
    nav.set_cost({6, 1}, impassable);
    EXPECT_EQ(flow.distance({2, 1}), impassable);
    EXPECT_EQ(flow.direction({25, 15}), Vec2{});
    nav.reset_cost({6, 1});
    EXPECT_EQ(FlowField{flow}.distance({2, 1}), 4);
    EXPECT_EQ((FlowField{nav, {{6, 1}}, 3}.distance({2, 1})), impassable);
}

TEST(Paths, TheTopmostTileWithACostDecides) {
    const Maze maze{{".#."}};
    const NavGrid nav = maze.nav({.property = "cost"});
    const NavGrid only_ground = maze.nav({.layers = {"ground"}});
    const Ref<TileLayer> above = maze.map->add<TileLayer>("above");
    above->set_tile({1, 0}, maze.map->add_tile({.class_name = "flowers"}));
    EXPECT_FALSE(nav.is_open({1, 0}));

    Properties bridge;
    bridge.set_number("cost", 2);
    above->set_tile({1, 0}, maze.map->add_tile({.properties = bridge}));
    EXPECT_EQ(nav.cost({1, 0}), 2);
    EXPECT_FALSE(only_ground.is_open({1, 0}));
    above->remove();
    EXPECT_FALSE(nav.is_open({1, 0}));
    EXPECT_FALSE(maze.nav({.empty_cost = impassable}).is_open({0, 0}));
}

TEST(Paths, CanStopShortOrGiveUp) {
    const Maze maze{{"...#.", "...#."}};
    const NavGrid nav = maze.nav();
    EXPECT_TRUE(nav.find_path({0, 0}, {4, 0}).empty());
    EXPECT_EQ(nav.find_path({0, 0}, {4, 0}, {.or_nearest = true}), (std::vector<GridCell>{{0, 0}, {1, 0}, {2, 0}}));
    EXPECT_TRUE(nav.find_path({0, 0}, {2, 1}, {.max_cost = 2}).empty());
    EXPECT_EQ(nav.find_path({0, 0}, {2, 1}, {.max_cost = 3}).size(), 4U);
    EXPECT_TRUE(nav.find_path({2'000'000'000, -2'000'000'000}, {0, 0}).empty());
    EXPECT_EQ(nav.neighbors({2, 0}), (std::vector<GridCell>{{2, 1}, {1, 0}}));
}

TEST(Paths, ALargeAgentStandsInTheMiddleOfItsCells) {
    const Maze maze{{"....", "....", "...."}};
    const NavGrid nav = maze.nav({.agent_size = 2});
    EXPECT_EQ(nav.cell_center({1, 0}), (Vec2{20, 20}));
    EXPECT_EQ(nav.cell_at({23, 17}), (GridCell{1, 0}));
    EXPECT_FALSE(nav.is_open({3, 0}));
}

TEST(Paths, GoRoundTheEdgeOfAnInfiniteMap) {
    const Maze maze{{"."}, {.infinite = true}};
    maze.ground->fill({-3, -16}, {-3, -1}, maze.map->tile_of_class("#"));
    EXPECT_EQ(maze.nav().find_path({-4, -1}, {-2, -1}).size(), 5U);
}

TEST(LineOfSight, IsBlockedByWhatLiesBetween) {
    const Maze maze{{".....", ".#...", "..#..", "....."}};
    const NavGrid strict = maze.nav();
    const NavGrid grazing = maze.nav({.cuts_corners = true});
    EXPECT_TRUE(strict.has_line_of_sight({0, 0}, {4, 1}));
    EXPECT_FALSE(strict.has_line_of_sight({0, 1}, {4, 1}));
    EXPECT_TRUE(strict.has_line_of_sight({4, 1}, {1, 1}));
    EXPECT_FALSE(strict.has_line_of_sight({0, 1}, {1, 0}));
    EXPECT_TRUE(grazing.has_line_of_sight({0, 1}, {1, 0}));
    EXPECT_FALSE(grazing.has_line_of_sight({1, 2}, {2, 1}));
    maze.ground->erase_tile({1, 1});
    EXPECT_TRUE(strict.has_line_of_sight({0, 1}, {4, 1}));
}

TEST(LineOfSight, CrossesHexagons) {
    const Maze maze{{".....", "..#..", "....."},
                    {.cell_size = {100, 116}, .orientation = GridOrientation::hexagonal, .hex_side = 58}};
    EXPECT_FALSE(maze.nav().has_line_of_sight({0, 1}, {4, 1}));
    EXPECT_FALSE(maze.nav().has_line_of_sight({2, 0}, {3, 2}));
    EXPECT_TRUE(maze.nav().has_line_of_sight({1, 0}, {2, 2}));
    EXPECT_FALSE(maze.nav().has_line_of_sight({2, 0}, {2, 2}));
    EXPECT_TRUE(maze.nav({.cuts_corners = true}).has_line_of_sight({2, 0}, {2, 2}));
}

TEST(Paths, RefuseWrongRulesAndOutliveTheirMap) {
    std::optional<NavGrid> kept;
    {
        const Maze maze{{".."}};
        EXPECT_TRUE(throws([&] { maze.nav({.default_cost = 0}); }, "the default cost is 0"));
        EXPECT_TRUE(throws([&] { maze.nav({.agent_size = 0}); }, "the agent's size"));
        EXPECT_TRUE(throws([&] { maze.nav({.layers = {"walls"}}); }, R"(named "walls"; it has "ground")"));
        kept = maze.nav();
    }
    EXPECT_EQ(kept->find_path({0, 0}, {1, 0}).size(), 2U);
}

}  // namespace puck::testing
