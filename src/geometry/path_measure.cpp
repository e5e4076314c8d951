// Measuring and flattening paths.

#include <puck/geometry/path.hpp>

#include "core/require.hpp"
#include "geometry/polygon.hpp"

#include <algorithm>
#include <cmath>

namespace puck {

Vec2 Path::Curve::point(float t) const {
    if (t >= 1) return end;
    if (is_line) return lerp(start, end, t);
    const Vec2 middle = lerp(first_control, second_control, t);
    return lerp(lerp(lerp(start, first_control, t), middle, t), lerp(middle, lerp(second_control, end, t), t), t);
}

Vec2 Path::Curve::velocity(float t) const {
    if (is_line) return end - start;
    const Vec2 middle = second_control - first_control;
    return 3 * lerp(lerp(first_control - start, middle, t), lerp(middle, end - second_control, t), t);
}

// Three-point Gauss-Legendre quadrature of the speed.
float Path::Curve::length_between(float from, float to) const {
    if (is_line) return distance(start, end) * (to - from);
    const float middle = (from + to) / 2;
    const float reach = (to - from) / 2 * 0.7745967f;
    const auto speed = [this](float t) { return puck::length(velocity(t)); };
    return (to - from) * (5 * speed(middle - reach) + 8 * speed(middle) + 5 * speed(middle + reach)) / 18;
}

float Path::length() const {
    return slices_.empty() ? 0 : static_cast<float>(slices_.back().end_distance);
}

Path::Place Path::place_at(float distance) const {
    if (distance <= 0) return {&curves_[slices_.front().curve], 0};
    if (distance >= length()) return {&curves_[slices_.back().curve], 1};
    const auto ends_before = [&](const Slice& slice) { return slice.end_distance < distance; };
    const auto slice = std::partition_point(slices_.begin(), slices_.end() - 1, ends_before);
    const double start = slice == slices_.begin() ? 0 : (slice - 1)->end_distance;
    const Curve& curve = curves_[slice->curve];

    // A first guess, as if the speed were even over the slice, and then Newton's method.
    const auto wanted = static_cast<float>(distance - start);
    float t = slice->from + (slice->to - slice->from) * wanted / static_cast<float>(slice->end_distance - start);
    for (int round = 0; round < 3 && !curve.is_line; ++round) {
        const float speed = puck::length(curve.velocity(t));
        if (speed == 0) break;
        t = std::clamp(t - (curve.length_between(slice->from, t) - wanted) / speed, slice->from, slice->to);
    }
    return {&curve, t};
}

Vec2 Path::point_at(float distance) const {
    require_finite(distance, "Path::point_at: the distance");
    if (slices_.empty()) return curves_.empty() ? pen_ : curves_.front().start;
    const Place place = place_at(distance);
    return place.curve->point(place.t);
}

Vec2 Path::tangent_at(float distance) const {
    require_finite(distance, "Path::tangent_at: the distance");
    if (slices_.empty()) return {};
    const Place place = place_at(distance);
    const Vec2 velocity = place.curve->velocity(place.t);
    // A curve stands still at an end that its control point lies on, but is on its way just beside it.
    return normalized(velocity != Vec2{} ? velocity : place.curve->velocity(place.t + (place.t < 1 ? 1e-3f : -1e-3f)));
}

Rect Path::bounds() const {
    Rect box{point_at(0), point_at(0)};
    for (const Polyline& line : flattened(0.01f)) {
        box = united(box, geometry::box_around(line.points));
    }
    return box;
}

std::vector<Polyline> Path::flattened(float tolerance) const {
    require_positive(tolerance, "Path::flattened: the tolerance");
    constexpr float max_steps = 4096;
    std::vector<Polyline> lines;
    for (const Curve& curve : curves_) {
        if (curve.opens) lines.push_back({.points = {curve.start}});
        std::vector<Vec2>& points = lines.back().points;

        // Wang's formula: so many even steps keep within the tolerance.
        const float bend = std::max(puck::length(curve.start - 2 * curve.first_control + curve.second_control),
                                    puck::length(curve.first_control - 2 * curve.second_control + curve.end));
        const float needed = std::max(1.0f, std::ceil(std::sqrt(0.75f * bend / tolerance)));
        const int steps = curve.is_line ? 1 : static_cast<int>(std::min(max_steps, needed));
        for (int step = 1; step <= steps; ++step) {
            const Vec2 point = curve.point(static_cast<float>(step) / static_cast<float>(steps));
            if (point != points.back()) points.push_back(point);
        }
        lines.back().closed = curve.closes;
        if (curve.closes && points.size() > 1) points.pop_back();
    }
    return lines;
}

}  // namespace puck
