#include <puck/particles/emission_area.hpp>

#include "core/format.hpp"
#include "core/require.hpp"

#include <algorithm>
#include <cmath>

namespace puck {

EmissionArea EmissionArea::point(Vec2 point) {
    require_finite(point, "EmissionArea::point: the point");
    return rect({point, point});
}

EmissionArea EmissionArea::box(Vec2 size) {
    require_not_negative(size, "EmissionArea::box: the size");
    return rect(Rect::from_center({}, size));
}

EmissionArea EmissionArea::rect(Rect rect) {
    require_valid(rect, "EmissionArea::rect: the rectangle");
    EmissionArea area;
    area.rect_ = rect;
    return area;
}

EmissionArea EmissionArea::circle(float radius) {
    require_not_negative(radius, "EmissionArea::circle: the radius");
    return ring(radius / 2, radius);
}

EmissionArea EmissionArea::ring(float radius, float width) {
    require_not_negative(radius, "EmissionArea::ring: the radius");
    require_not_negative(width, "EmissionArea::ring: the width");
    EmissionArea area;
    area.kind_ = Kind::ring;
    area.inner_radius_ = std::max(radius - width / 2, 0.0f);
    area.outer_radius_ = radius + width / 2;
    require_finite(area.outer_radius_ * area.outer_radius_, "EmissionArea::ring: the radius squared");
    return area;
}

EmissionArea EmissionArea::line(Vec2 from, Vec2 to) {
    return path({from, to});
}

EmissionArea EmissionArea::path(std::vector<Vec2> points) {
    if (points.empty()) fail("EmissionArea::path: there are no points");
    EmissionArea area;
    area.kind_ = Kind::path;
    float travelled = 0;
    Vec2 last = points.front();
    for (const Vec2 next : points) {
        require_finite(next, "EmissionArea::path: a point");
        travelled += distance(last, next);
        area.distances_.push_back(travelled);
        last = next;
    }
    require_finite(travelled, "EmissionArea::path: the length");
    area.points_ = std::move(points);
    return area;
}

Vec2 EmissionArea::pick(Rng& rng) const {
    if (kind_ == Kind::rect) return rect_.min == rect_.max ? rect_.min : rng.point_in(rect_);
    if (kind_ == Kind::ring) {
        // Area grows with the square of the radius.
        const float radius = std::sqrt(rng.uniform(inner_radius_ * inner_radius_, outer_radius_ * outer_radius_));
        return rng.direction() * radius;
    }
    if (points_.empty()) return {};  // moved from
    const float along = rng.uniform(0, distances_.back());
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(distances_, along) - distances_.begin());
    if (next == points_.size()) return points_.back();
    const float share = (along - distances_[next - 1]) / (distances_[next] - distances_[next - 1]);
    return lerp(points_[next - 1], points_[next], share);
}

}  // namespace puck
