#pragma once

#include <puck/geometry/shape.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace puck::detail {

/// Convex obstacles, the waypoints round their corners, and which of those see each other. The last two are found as
/// searches need them.
class VisibilityGraph {
public:
    explicit VisibilityGraph(float agent_radius);

    std::uint32_t add(const Shape& shape, const Transform& transform);
    void remove(std::uint32_t obstacle);

    bool is_open(Vec2 from, Vec2 to) const { return is_clear({from.x, from.y}, {to.x, to.y}); }
    /// With both ends; empty if there is no way.
    std::vector<Vec2> find_path(Vec2 from, Vec2 to);

    /// Doubles keep a hundredth of a point far from the origin, and their squares do not overflow.
    struct Point {
        double x = 0;
        double y = 0;

        friend bool operator==(Point, Point) = default;
        friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
        friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
        friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
        double dot(Point other) const { return x * other.x + y * other.y; }
        double cross(Point other) const { return x * other.y - y * other.x; }
        double length() const;
        Point unit() const;
    };

private:
    /// A point, a segment or an anticlockwise polygon, which the agent's middle stays `clearance` away from.
    struct Hull {
        std::uint32_t obstacle = 0;
        std::vector<Point> corners{};
        double clearance = 0;
        /// The box of all that is too near.
        Point low{};
        Point high{};

        Point corner(std::size_t index) const { return corners[index % corners.size()]; }
        bool contains(Point point) const;
        /// The point of its edge that is nearest.
        Point nearest_to(Point point) const;
        bool is_within(double distance, Point from, Point to) const;
    };

    struct Waypoint {
        Point place{};
        /// The ways along the outline to either side. A shortest path never passes between them.
        Point back{};
        Point ahead{};
        std::optional<std::vector<std::size_t>> neighbours{};

        bool is_tangent_to(Point other) const;
    };

    bool is_clear(Point from, Point to) const;
    void add_waypoints(const Hull& hull);
    const std::vector<std::size_t>& neighbours_of(std::size_t index);
    std::optional<Point> nearest_open(Point point) const;
    std::vector<Point> search(Point from, Point to);

    double radius_;
    std::uint32_t last_obstacle_ = 0;
    std::vector<Hull> hulls_;
    std::vector<Waypoint> waypoints_;
    bool has_waypoints_ = false;
};

}  // namespace puck::detail
