#pragma once

#include <puck/geometry/path.hpp>
#include <puck/geometry/shape.hpp>

#include <cstdint>
#include <memory>

namespace puck {

class Node;

namespace detail {
class VisibilityGraph;
}

/// Names an obstacle in the graph that gave it, and in that graph's copies.
enum class ObstacleId : std::uint32_t {};

/// Finds ways for a round agent among obstacles of any shape, which may overlap. It belongs to no scene.
///
///     ObstacleGraph graph{12};
///     graph.add(*rock);
///     const Path path = graph.find_path(guard->position(), hero->position());
///     if (!path.empty()) guard->run(act::follow_path_at(path, 90));
class ObstacleGraph {
public:
    /// Paths keep `agent_radius` away from every obstacle, and at least a twentieth of a point.
    explicit ObstacleGraph(float agent_radius = 0);
    ~ObstacleGraph();
    ObstacleGraph(const ObstacleGraph& other);
    ObstacleGraph& operator=(const ObstacleGraph& other);

    /// A Shape::loop is a fence, which keeps paths in or out.
    ObstacleId add(const Shape& shape);
    /// The node's hitbox or body, where it is in the world now. Throws Error if it has neither.
    ObstacleId add(const Node& node);
    /// Does nothing if it has gone.
    void remove(ObstacleId obstacle);

    /// Whether the agent has room at a point, and all along a line. Each looks at every obstacle's box.
    bool is_open(Vec2 point) const;
    bool is_open(Vec2 from, Vec2 to) const;

    /// A shortest path, of straight lines; empty if there is none. An end where the agent has no room is taken to the
    /// nearest point where it has: the path steps there from `from`, or stops there short of `to`.
    ///
    /// The first search to pass a corner costs the square of the number of obstacles there. What it finds is kept
    /// until the next add() or remove().
    Path find_path(Vec2 from, Vec2 to) const;

private:
    std::unique_ptr<detail::VisibilityGraph> graph_;
};

}  // namespace puck
