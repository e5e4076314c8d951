#include "movement/visibility_graph.hpp"

#include "core/format.hpp"
#include "geometry/pieces.hpp"

#include <puck/core/math.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <queue>
#include <tuple>
#include <utility>

namespace puck::detail {
namespace {

using GraphPoint = VisibilityGraph::Point;

/// In points. With less, a path could slip between two obstacles that lie flush.
constexpr double least_agent_radius = 0.05;
/// A path may come this much too near, so that it can run along a side, or down a passage that just fits.
constexpr double clearance_slop = 0.01;
/// A path rounds a corner in turns of at most this many radians, and so at most 2% further out than it must.
constexpr double widest_corner_turn = std::numbers::pi / 8;

GraphPoint nearest_on_link(GraphPoint from, GraphPoint to, GraphPoint point) {
    const GraphPoint way = to - from;
    return from == to ? from : from + way * std::clamp((point - from).dot(way) / way.dot(way), 0.0, 1.0);
}

bool links_cross(GraphPoint a, GraphPoint b, GraphPoint c, GraphPoint d) {
    return (b - a).cross(c - a) * (b - a).cross(d - a) < 0 && (d - c).cross(a - c) * (d - c).cross(b - c) < 0;
}

/// Out of an anticlockwise outline.
GraphPoint link_normal(GraphPoint from, GraphPoint to) {
    return GraphPoint{to.y - from.y, from.x - to.x}.unit();
}

GraphPoint turned_point(GraphPoint point, double radians) {
    return point * math::cos(radians) + GraphPoint{-point.y, point.x} * math::sin(radians);
}

/// An unevenly scaled circle or capsule becomes a polygon that holds it.
std::vector<Vec2> corners_to_avoid(const geometry::Piece& piece) {
    if (piece.radius()) return {piece.points().begin(), piece.points().end()};
    constexpr int sides = 24;
    const float grown = 1 / cos(Angle::from_degrees(180.0 / sides));
    const Vec2 first = piece.corners[0];
    const Vec2 last = piece.corners[piece.count - 1];
    const Vec2 round_y = cross(piece.round_x, piece.round_y) < 0 ? -piece.round_y : piece.round_y;
    const auto rim = [&](int index) {
        const Vec2 turn = unit_vector(Angle::from_degrees(360.0 * (index % sides) / sides));
        return (piece.round_x * turn.x + round_y * turn.y) * grown;
    };
    std::vector<Vec2> corners;
    for (int index = 0; index < sides; ++index) {
        const Vec2 end = cross(last - first, rim(index + 1) - rim(index)) > 0 ? last : first;
        corners.insert(corners.end(), {end + rim(index), end + rim(index + 1)});
    }
    return corners;
}

}  // namespace

double VisibilityGraph::Point::length() const {
    return std::sqrt(dot(*this));
}

GraphPoint VisibilityGraph::Point::unit() const {
    const double size = length();
    return size > 0 ? *this * (1 / size) : Point{1, 0};
}

bool VisibilityGraph::Hull::contains(Point point) const {
    for (std::size_t index = 0; index < corners.size(); ++index) {
        if ((corner(index + 1) - corner(index)).cross(point - corner(index)) <= 0) return false;
    }
    return true;
}

GraphPoint VisibilityGraph::Hull::nearest_to(Point point) const {
    Point best = corners.front();
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Point other = nearest_on_link(corner(index), corner(index + 1), point);
        if ((other - point).length() < (best - point).length()) best = other;
    }
    return best;
}

bool VisibilityGraph::Hull::is_within(double distance, Point from, Point to) const {
    if (std::max(from.x, to.x) < low.x || std::min(from.x, to.x) > high.x || std::max(from.y, to.y) < low.y ||
        std::min(from.y, to.y) > high.y) {
        return false;
    }
    // A long slanting line passes most of the boxes that its own box meets.
    const Point way = to - from;
    const Point half = (high - low) * 0.5;
    if (std::abs(way.cross(low + half - from)) > std::abs(way.x) * half.y + std::abs(way.y) * half.x) return false;

    const auto is_near = [distance](Point a, Point b, Point point) {
        const Point gap = nearest_on_link(a, b, point) - point;
        return gap.dot(gap) < distance * distance;
    };
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Point a = corner(index);
        const Point b = corner(index + 1);
        if (links_cross(from, to, a, b) || is_near(from, to, a) || is_near(a, b, from) || is_near(a, b, to))
            return true;
    }
    return contains(from);
}

bool VisibilityGraph::Waypoint::is_tangent_to(Point other) const {
    const Point way = other - place;
    const double rounding = 1e-6 * (std::abs(way.x) + std::abs(way.y));
    const double one = way.cross(back);
    const double two = way.cross(ahead);
    return std::min(one, two) >= -rounding || std::max(one, two) <= rounding;
}

VisibilityGraph::VisibilityGraph(float agent_radius) : radius_{std::max<double>(agent_radius, least_agent_radius)} {}

std::uint32_t VisibilityGraph::add(const Shape& shape, const Transform& transform) {
    std::vector<Hull> added(geometry::piece_count(shape));
    for (std::size_t index = 0; index < added.size(); ++index) {
        const geometry::Piece piece = geometry::piece_at(shape, index).transformed(transform);
        Hull& hull = added[index];
        hull.obstacle = last_obstacle_ + 1;
        hull.clearance = radius_ + piece.radius().value_or(0);
        for (const Vec2 corner : corners_to_avoid(piece)) {
            const Point point{corner.x, corner.y};
            if (!std::isfinite(point.x + point.y + hull.clearance)) fail("ObstacleGraph::add: the shape is too large");
            if (hull.corners.empty() || point != hull.corners.back()) hull.corners.push_back(point);
        }
        if (hull.corners.size() > 1 && hull.corners.front() == hull.corners.back()) hull.corners.pop_back();
        const auto [left, right] = std::ranges::minmax(hull.corners, {}, &Point::x);
        const auto [bottom, top] = std::ranges::minmax(hull.corners, {}, &Point::y);
        hull.low = {left.x - hull.clearance, bottom.y - hull.clearance};
        hull.high = {right.x + hull.clearance, top.y + hull.clearance};
    }
    hulls_.insert(hulls_.end(), added.begin(), added.end());
    has_waypoints_ = false;
    return ++last_obstacle_;
}

void VisibilityGraph::remove(std::uint32_t obstacle) {
    if (std::erase_if(hulls_, [obstacle](const Hull& hull) { return hull.obstacle == obstacle; }) > 0)
        has_waypoints_ = false;
}

bool VisibilityGraph::is_clear(Point from, Point to) const {
    return std::ranges::none_of(
        hulls_, [&](const Hull& hull) { return hull.is_within(hull.clearance - clearance_slop, from, to); });
}

// They are the corners of a polygon whose sides touch the hull's clearance from outside.
void VisibilityGraph::add_waypoints(const Hull& hull) {
    const double widest = hull.clearance < 1 ? std::numbers::pi / 2 : widest_corner_turn;
    const std::size_t count = hull.corners.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Point corner = hull.corners[index];
        const Point before = link_normal(hull.corner(index + count - 1), corner);
        const Point after = link_normal(corner, hull.corner(index + 1));
        const double turn =
            count == 1 ? 2 * std::numbers::pi : std::abs(math::atan2(before.cross(after), before.dot(after)));
        const int steps = static_cast<int>(std::ceil(turn / widest - 1e-6));
        for (int done = 0; done < steps; ++done) {
            const double step = turn / steps;
            const Point place =
                corner + turned_point(before, (done + 0.5) * step) * (hull.clearance / math::cos(step / 2));
            if (!is_clear(place, place)) continue;
            waypoints_.push_back({place, turned_point({before.y, -before.x}, done * step),
                                  turned_point({-before.y, before.x}, (done + 1) * step)});
        }
    }
}

const std::vector<std::size_t>& VisibilityGraph::neighbours_of(std::size_t index) {
    Waypoint& own = waypoints_[index];
    if (own.neighbours) return *own.neighbours;
    std::vector<std::size_t>& found = own.neighbours.emplace();
    for (std::size_t next = 0; next < waypoints_.size(); ++next) {
        const Waypoint& other = waypoints_[next];
        if (next == index || !own.is_tangent_to(other.place) || !other.is_tangent_to(own.place)) continue;
        if (is_clear(own.place, other.place)) found.push_back(next);
    }
    return found;
}

std::optional<GraphPoint> VisibilityGraph::nearest_open(Point point) const {
    if (is_clear(point, point)) return point;
    const auto blocks = [](const Hull& hull, Point at) {
        return hull.is_within(hull.clearance - clearance_slop, at, at);
    };
    const auto pushed_out = [&](Point at) {
        constexpr int most_pushes = 16;
        for (int done = 0; done < most_pushes; ++done) {
            const auto hull = std::ranges::find_if(hulls_, [&](const Hull& any) { return blocks(any, at); });
            if (hull == hulls_.end()) break;
            const Point edge = hull->nearest_to(at);
            at = edge + (at - edge).unit() * (hull->contains(at) ? -hull->clearance : hull->clearance);
        }
        return at;
    };

    // Pushing gets it out of a nook. Where it is deep among obstacles, some side or corner is nearest.
    std::vector<Point> places{pushed_out(point)};
    for (const Hull& hull : hulls_) {
        for (std::size_t index = 0; index < hull.corners.size(); ++index) {
            const Point from = hull.corner(index);
            const Point to = hull.corner(index + 1);
            places.push_back(nearest_on_link(from, to, point) + link_normal(from, to) * hull.clearance);
        }
    }
    for (const Waypoint& waypoint : waypoints_) {
        places.push_back(waypoint.place);
    }
    // Deterministic: only repeats tie.
    std::ranges::sort(places, {},
                      [&](Point place) { return std::tuple{(place - point).dot(place - point), place.x, place.y}; });

    // One that is only squeezed must not get out through a wall.
    const auto meets_solid = [&](Point to) {
        return std::ranges::any_of(hulls_, [&](const Hull& hull) {
            return hull.is_within(hull.clearance - radius_ + clearance_slop, point, to);
        });
    };
    const bool is_buried = meets_solid(point);
    const auto found = std::ranges::find_if(
        places, [&](Point place) { return is_clear(place, place) && (is_buried || !meets_solid(place)); });
    return found != places.end() ? std::optional{*found} : std::nullopt;
}

// A*. The ends are joined to all that they see, as one that lies against a corner may see no tangent.
std::vector<GraphPoint> VisibilityGraph::search(Point from, Point to) {
    if (is_clear(from, to)) return {from, to};
    struct Visit {
        double cost = std::numeric_limits<double>::infinity();
        std::optional<std::size_t> previous{};
        bool is_done = false;
    };
    using Entry = std::pair<double, std::size_t>;
    std::vector<Visit> visits(waypoints_.size());
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;  // Deterministic: indices break ties.
    const auto reach = [&](std::size_t index, double cost, std::optional<std::size_t> previous) {
        if (visits[index].is_done || cost >= visits[index].cost) return;
        visits[index] = {cost, previous};
        open.emplace(cost + (to - waypoints_[index].place).length(), index);
    };
    for (std::size_t index = 0; index < waypoints_.size(); ++index) {
        const Point place = waypoints_[index].place;
        if (is_clear(from, place)) reach(index, (place - from).length(), std::nullopt);
    }

    while (!open.empty()) {
        const std::size_t index = open.top().second;
        open.pop();
        if (std::exchange(visits[index].is_done, true)) continue;
        const Point place = waypoints_[index].place;
        if (is_clear(place, to)) {
            std::vector<Point> points{to};
            for (std::optional<std::size_t> at = index; at; at = visits[*at].previous) {
                points.push_back(waypoints_[*at].place);
            }
            points.push_back(from);
            std::ranges::reverse(points);
            return points;
        }
        for (const std::size_t next : neighbours_of(index)) {
            reach(next, visits[index].cost + (waypoints_[next].place - place).length(), index);
        }
    }
    return {};
}

std::vector<Vec2> VisibilityGraph::find_path(Vec2 from, Vec2 to) {
    if (!std::exchange(has_waypoints_, true)) {
        waypoints_.clear();
        for (const Hull& hull : hulls_) {
            add_waypoints(hull);
        }
    }
    const std::optional<Point> start = nearest_open({from.x, from.y});
    const std::optional<Point> goal = nearest_open({to.x, to.y});
    if (!start || !goal) return {};
    std::vector<Vec2> points;
    if (*start != Point{from.x, from.y}) points.push_back(from);
    const std::vector<Point> found = search(*start, *goal);
    if (found.empty()) return {};
    for (const Point point : found) {
        constexpr double largest = std::numeric_limits<float>::max();
        points.emplace_back(std::clamp(point.x, -largest, largest), std::clamp(point.y, -largest, largest));
    }
    return points;
}

}  // namespace puck::detail
