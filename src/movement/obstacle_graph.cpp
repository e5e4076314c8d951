#include <puck/scene/obstacle_graph.hpp>

#include "core/require.hpp"
#include "movement/visibility_graph.hpp"

#include <puck/scene/node.hpp>

namespace puck {

ObstacleGraph::ObstacleGraph(float agent_radius) : graph_{std::make_unique<detail::VisibilityGraph>(agent_radius)} {
    require_not_negative(agent_radius, "ObstacleGraph: the agent's radius");
}

ObstacleGraph::~ObstacleGraph() = default;

ObstacleGraph::ObstacleGraph(const ObstacleGraph& other)
    : graph_{std::make_unique<detail::VisibilityGraph>(*other.graph_)} {}

ObstacleGraph& ObstacleGraph::operator=(const ObstacleGraph& other) {
    if (this != &other) *graph_ = *other.graph_;
    return *this;
}

ObstacleId ObstacleGraph::add(const Shape& shape) {
    return ObstacleId{graph_->add(shape, {})};
}

ObstacleId ObstacleGraph::add(const Node& node) {
    return ObstacleId{graph_->add(node.collider().shape(), node.world_transform())};
}

void ObstacleGraph::remove(ObstacleId obstacle) {
    graph_->remove(static_cast<std::uint32_t>(obstacle));
}

bool ObstacleGraph::is_open(Vec2 point) const {
    return is_open(point, point);
}

bool ObstacleGraph::is_open(Vec2 from, Vec2 to) const {
    require_finite(from, "ObstacleGraph::is_open: the point");
    require_finite(to, "ObstacleGraph::is_open: the point");
    return graph_->is_open(from, to);
}

Path ObstacleGraph::find_path(Vec2 from, Vec2 to) const {
    require_finite(from, "ObstacleGraph::find_path: the start");
    require_finite(to, "ObstacleGraph::find_path: the goal");
    const std::vector<Vec2> points = graph_->find_path(from, to);
    return points.empty() ? Path{} : Path::polyline(points);
}

}  // namespace puck
