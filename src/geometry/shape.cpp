#include <puck/geometry/shape.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "geometry/collide.hpp"
#include "geometry/polygon.hpp"
#include "geometry/shape_data.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace puck {
namespace {

using detail::ShapeAccess;
using detail::ShapeData;
using geometry::Piece;

// Checks the points and drops those that repeat the one before.
Polyline checked_line(const std::vector<Vec2>& points, bool closed, const char* call) {
    Polyline line{.points = {}, .closed = closed};
    for (const Vec2 point : points) {
        if (!is_finite(point)) fail("{}: the point {} is not finite", call, point);
        if (line.points.empty() || point != line.points.back()) line.points.push_back(point);
    }
    if (closed && line.points.size() > 1 && line.points.front() == line.points.back()) line.points.pop_back();
    const std::size_t needed = closed ? 3 : 2;
    if (line.points.size() < needed) {
        fail("{}: it needs at least {} different points, but has {}", call, needed, line.points.size());
    }
    return line;
}

Shape shape_of_line(Polyline line) {
    ShapeData data;
    const std::size_t count = line.points.size();
    for (std::size_t i = 0; i + (line.closed ? 0 : 1) < count; ++i) {
        data.pieces.push_back({.corners = {line.points[i], line.points[(i + 1) % count]}, .count = 2});
    }
    data.chains.push_back(std::move(line));
    return ShapeAccess::make(std::move(data));
}

void append_lines(const std::vector<Polyline>& lines, const Transform& transform, std::vector<Polyline>& all) {
    for (const Polyline& line : lines) {
        for (Vec2& point : all.emplace_back(line).points) {
            point = transform.apply(point);
        }
    }
}

void append_part(const Shape& part, const Transform& transform, ShapeData& whole) {
    for (std::size_t index = 0; index < geometry::piece_count(part); ++index) {
        whole.pieces.push_back(geometry::piece_at(part, index).transformed(transform));
    }
    if (const ShapeData* data = ShapeAccess::data(part)) {
        append_lines(data->chains, transform, whole.chains);
        append_lines(data->borders, transform, whole.borders);
    } else if (!part.empty() && !whole.pieces.back().rounded()) {
        const auto corners = whole.pieces.back().points();
        whole.borders.push_back({.points = {corners.begin(), corners.end()}, .closed = true});
    }
}

}  // namespace

Shape Shape::box(Vec2 size, Vec2 center) {
    require_positive(size, "Shape::box: the size");
    require_finite(center, "Shape::box: the center");
    Shape shape;
    shape.center_ = center;
    shape.half_size_ = size / 2;
    return shape;
}

Shape Shape::circle(float radius, Vec2 center) {
    require_positive(radius, "Shape::circle: the radius");
    require_finite(center, "Shape::circle: the center");
    Shape shape;
    shape.center_ = center;
    shape.radius_ = radius;
    return shape;
}

Shape Shape::capsule(Vec2 size, Vec2 center) {
    require_positive(size, "Shape::capsule: the size");
    require_finite(center, "Shape::capsule: the center");
    const float radius = std::min(size.x, size.y) / 2;
    const Vec2 reach = size / 2 - Vec2{radius, radius};
    return capsule(center - reach, center + reach, radius);
}

Shape Shape::capsule(Vec2 from, Vec2 to, float radius) {
    require_finite(from, "Shape::capsule: the first point");
    require_finite(to, "Shape::capsule: the second point");
    require_positive(radius, "Shape::capsule: the radius");
    if (from == to) return circle(radius, from);
    ShapeData data;
    data.pieces.push_back({.corners = {from, to}, .count = 2, .round_x = {radius, 0}, .round_y = {0, radius}});
    return ShapeAccess::make(std::move(data));
}

Shape Shape::polygon(const std::vector<Vec2>& corners) {
    std::vector<Vec2> ring = geometry::without_straight_corners(checked_line(corners, true, "Shape::polygon").points);
    if (ring.size() < 3) fail("Shape::polygon: the corners are all on one line");
    if (const auto place = geometry::find_crossing(ring)) {
        fail("Shape::polygon: the side from {} crosses or touches another", *place);
    }
    if (geometry::signed_area(ring) < 0) std::reverse(ring.begin(), ring.end());

    ShapeData data;
    geometry::split_into_pieces(ring, data.pieces);
    if (data.pieces.empty()) fail("Shape::polygon: it has no area");
    data.borders.push_back({.points = std::move(ring), .closed = true});
    return ShapeAccess::make(std::move(data));
}

Shape Shape::segment(Vec2 from, Vec2 to) {
    return shape_of_line(checked_line({from, to}, false, "Shape::segment"));
}

Shape Shape::chain(const std::vector<Vec2>& points) {
    return shape_of_line(checked_line(points, false, "Shape::chain"));
}

Shape Shape::loop(const std::vector<Vec2>& points) {
    return shape_of_line(checked_line(points, true, "Shape::loop"));
}

Shape Shape::loop(Rect rect) {
    require_positive(rect.size(), "Shape::loop: the rectangle's size");
    const Piece box = geometry::box_piece(rect);
    return loop(std::vector<Vec2>(box.points().begin(), box.points().end()));
}

Shape Shape::compound(const std::vector<Shape>& parts) {
    constexpr std::size_t most_pieces = 1'000'000;
    ShapeData data;
    for (const Shape& part : parts) {
        if (data.pieces.size() + geometry::piece_count(part) > most_pieces) {
            fail("Shape::compound: it would have more than {} pieces", most_pieces);
        }
        append_part(part, {}, data);
    }
    if (data.pieces.empty()) fail("Shape::compound: it needs a part that is not empty");
    return parts.size() == 1 ? parts[0] : ShapeAccess::make(std::move(data));
}

Shape Shape::moved(Vec2 offset) const {
    require_finite(offset, "Shape::moved: the offset");
    return transformed({.origin = offset});
}

Shape Shape::transformed(const Transform& transform) const {
    require_finite(transform.origin, "Shape::transformed: the transform's origin");
    if (!transform.inverse()) fail("Shape::transformed: the transform's scale is zero or not finite");
    if (empty()) return {};

    if (!data_) {
        const Vec2 center = transform.apply(center_);
        const Piece piece = geometry::piece_at(*this, 0).transformed(transform);
        const bool upright = transform.x_axis.y == 0 && transform.y_axis.x == 0;
        const Vec2 scale{std::abs(transform.x_axis.x), std::abs(transform.y_axis.y)};
        if (radius_ == 0 && upright) return box(half_size_ * scale * 2, center);
        if (radius_ > 0 && piece.radius()) return circle(*piece.radius(), center);
    }
    ShapeData data;
    append_part(*this, transform, data);
    return ShapeAccess::make(std::move(data));
}

Rect Shape::bounds() const {
    if (data_) return data_->tree[0].bounds;
    return Rect{center_ - half_size_, center_ + half_size_}.expanded(radius_);
}

float Shape::area() const {
    double sum = 0;
    for (std::size_t index = 0; index < geometry::piece_count(*this); ++index) {
        sum += geometry::piece_at(*this, index).area();
    }
    constexpr float largest = std::numeric_limits<float>::max();
    return sum < largest ? static_cast<float>(sum) : largest;
}

bool Shape::contains(Vec2 point) const {
    require_finite(point, "Shape::contains: the point");
    return geometry::contains({*this, Transform{}}, point);
}

}  // namespace puck
