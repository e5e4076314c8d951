// Building paths.

#include <puck/geometry/path.hpp>

#include "core/format.hpp"
#include "core/require.hpp"

#include <algorithm>
#include <cmath>

namespace puck {
namespace {

void require_path_points(const std::vector<Vec2>& points, const char* call) {
    if (points.size() < 2) fail("{}: it needs at least 2 points, but has {}", call, points.size());
    if (!std::all_of(points.begin(), points.end(), is_finite)) fail("{}: a point is not finite", call);
}

// A cardinal spline through all of `points` but the first and last, which only steer its ends.
void draw_cardinal(Path& path, const std::vector<Vec2>& points, float tension) {
    require_finite(tension, "Path: a spline's tension");
    const auto handle = [&](std::size_t at) { return (points[at + 1] - points[at - 1]) * ((1 - tension) / 6); };
    for (std::size_t at = 1; at + 2 < points.size(); ++at) {
        path.cubic_to(points[at] + handle(at), points[at + 1] - handle(at + 1), points[at + 1]);
    }
}

}  // namespace

Path Path::rect(Rect rect) {
    return rounded_rect(rect, 0);
}

Path Path::rounded_rect(Rect rect, float radius) {
    require_valid(rect, "Path: the rectangle");
    require_not_negative(radius, "Path::rounded_rect: the radius");
    radius = std::min({radius, rect.width() / 2, rect.height() / 2});
    const Rect inner = rect.expanded(-radius);
    Path path;
    path.move_to({inner.min.x, rect.min.y});
    Vec2 outwards{0, -radius};
    for (const Vec2 center : {Vec2{inner.max.x, inner.min.y}, inner.max, Vec2{inner.min.x, inner.max.y}, inner.min}) {
        path.line_to(center + outwards).arc_around(center, 90_deg);
        outwards = perpendicular(outwards);
    }
    return path.close();
}

Path Path::circle(float radius, Vec2 center) {
    require_not_negative(radius, "Path::circle: the radius");
    return ellipse({2 * radius, 2 * radius}, center);
}

Path Path::ellipse(Vec2 size, Vec2 center) {
    require_not_negative(size, "Path::ellipse: the size");
    require_finite(center, "Path: the centre");
    return Path{}.move_to({1, 0}).arc_around({}, 360_deg).close().transformed(Transform::from(center, {}, size / 2));
}

Path Path::polygon(const std::vector<Vec2>& corners) {
    require_path_points(corners, "Path::polygon");
    return polyline(corners).close();
}

Path Path::polyline(const std::vector<Vec2>& points) {
    require_path_points(points, "Path::polyline");
    Path path;
    path.move_to(points.front());
    std::for_each(points.begin() + 1, points.end(), [&](Vec2 point) { path.line_to(point); });
    return path;
}

Path Path::spline(const std::vector<Vec2>& points, float tension) {
    require_path_points(points, "Path::spline");
    return Path{}.move_to(points.front()).spline_through({points.begin() + 1, points.end()}, tension);
}

Path Path::closed_spline(const std::vector<Vec2>& points, float tension) {
    require_path_points(points, "Path::closed_spline");
    std::vector<Vec2> ring = points;
    if (ring.size() > 2 && ring.back() == ring.front()) ring.pop_back();
    const Vec2 last = ring.back();
    ring.insert(ring.begin(), last);
    ring.push_back(points[0]);
    ring.push_back(points[1]);
    Path path;
    draw_cardinal(path.move_to(points.front()), ring, tension);
    return path.close();
}

Path& Path::move_to(Vec2 point) {
    require_finite(point, "Path::move_to: the point");
    pen_ = point;
    is_drawing_ = false;
    return *this;
}

Path& Path::line_to(Vec2 point) {
    require_finite(point, "Path::line_to: the point");
    append({pen_, lerp(pen_, point, 1.0f / 3), lerp(pen_, point, 2.0f / 3), point, true, !is_drawing_});
    return *this;
}

Path& Path::quad_to(Vec2 control, Vec2 end) {
    require_finite(control, "Path::quad_to: the control point");
    require_finite(end, "Path::quad_to: the end");
    return cubic_to(lerp(pen_, control, 2.0f / 3), lerp(end, control, 2.0f / 3), end);
}

Path& Path::cubic_to(Vec2 first_control, Vec2 second_control, Vec2 end) {
    require_finite(first_control, "Path::cubic_to: the first control point");
    require_finite(second_control, "Path::cubic_to: the second control point");
    require_finite(end, "Path::cubic_to: the end");
    append({pen_, first_control, second_control, end, false, !is_drawing_});
    return *this;
}

// A curve for each eighth of a turn strays by 4 millionths of the radius.
Path& Path::arc_around(Vec2 center, Angle sweep) {
    require_finite(center, "Path: an arc's centre");
    require_within(sweep / 360_deg, -1000, 1000, "Path: an arc's sweep, in turns,");
    const Vec2 spoke = pen_ - center;
    if (spoke == Vec2{} || sweep == Angle{}) return *this;
    if (std::abs(sweep / 360_deg) > 1.001f) {
        // Each turn lies exactly on the one before. Otherwise every two would cross, which is costly to fill.
        const Angle turn = sweep < Angle{} ? -360_deg : 360_deg;
        const int turns = static_cast<int>(sweep / turn);
        const Vec2 start = pen_;
        for (int done = 0; done < turns; ++done) {
            arc_around(center, turn);
            curves_.back().end = pen_ = start;
        }
        return arc_around(center, sweep - turn * turns);
    }
    const int count = std::max(1, static_cast<int>(std::ceil(std::abs(sweep / 45_deg) - 1e-3f)));
    const Vec2 quarter_step = unit_vector(sweep / (4 * count));
    const float handle = 4 * quarter_step.y / (3 * quarter_step.x);
    for (int index = 1; index <= count; ++index) {
        const Vec2 from = rotated(spoke, sweep * (index - 1) / count);
        const Vec2 to = rotated(spoke, sweep * index / count);
        cubic_to(pen_ + perpendicular(from) * handle, center + to - perpendicular(to) * handle, center + to);
    }
    return *this;
}

Path& Path::arc(Vec2 center, float radius, Angle start, Angle sweep) {
    require_finite(center, "Path::arc: the centre");
    require_not_negative(radius, "Path::arc: the radius");
    require_finite(start, "Path::arc: the start");
    const Vec2 first = center + unit_vector(start) * radius;
    return (is_drawing_ ? line_to(first) : move_to(first)).arc_around(center, sweep);
}

Path& Path::spline_through(const std::vector<Vec2>& points, float tension) {
    if (points.empty()) return *this;
    std::vector<Vec2> all{pen_, pen_};
    all.insert(all.end(), points.begin(), points.end());
    all.push_back(points.back());
    require_path_points(all, "Path::spline_through");
    draw_cardinal(*this, all, tension);
    return *this;
}

Path& Path::close() {
    if (!is_drawing_) return *this;
    // An arc that has come round to within a rounding error needs no line.
    const float rounding = 1e-6f * (puck::length(sub_path_start_) + length());
    if (distance(pen_, sub_path_start_) > rounding) line_to(sub_path_start_);
    curves_.back().end = sub_path_start_;
    curves_.back().closes = true;
    return move_to(sub_path_start_);
}

Path& Path::add(const Path& other) {
    constexpr std::size_t most_curves = 1'000'000;
    if (curves_.size() + other.curves_.size() > most_curves) {
        fail("Path::add: it would have more than {} lines and curves", most_curves);
    }
    const std::vector<Curve> added = other.curves_;  // `other` may be this path
    for (const Curve& curve : added) {
        append(curve);
    }
    return *this;
}

Path Path::reversed() const {
    Path result;
    result.pen_ = pen_;
    bool is_closed = false;
    for (auto curve = curves_.rbegin(); curve != curves_.rend(); ++curve) {
        const bool opens = curve == curves_.rbegin() || (curve - 1)->opens;
        if (opens) is_closed = curve->closes;
        result.append({curve->end, curve->second_control, curve->first_control, curve->start, curve->is_line, opens,
                       is_closed && curve->opens});
    }
    return result;
}

Path Path::transformed(const Transform& transform) const {
    const auto mapped = [&](Vec2 point) {
        const Vec2 result = transform.apply(point);
        require_finite(result, "Path::transformed: a point");
        return result;
    };
    Path result;
    for (const Curve& curve : curves_) {
        result.append({mapped(curve.start), mapped(curve.first_control), mapped(curve.second_control),
                       mapped(curve.end), curve.is_line, curve.opens, curve.closes});
    }
    if (!is_drawing_) result.move_to(mapped(pen_));
    return result;
}

void Path::append(Curve curve) {
    // The square of any length then fits a float.
    constexpr double farthest = 1e15;
    for (const Vec2 point : {curve.start, curve.first_control, curve.second_control, curve.end}) {
        require_within(point.x, -farthest, farthest, "Path: the x of a point");
        require_within(point.y, -farthest, farthest, "Path: the y of a point");
    }
    constexpr int slices_a_curve = 16;
    const int count = curve.is_line ? 1 : slices_a_curve;
    for (int index = 0; index < count; ++index) {
        const float from = static_cast<float>(index) / static_cast<float>(count);
        const float to = static_cast<float>(index + 1) / static_cast<float>(count);
        const double start = slices_.empty() ? 0 : slices_.back().end_distance;
        const double end = start + curve.length_between(from, to);
        if (end > start) slices_.push_back({end, static_cast<std::uint32_t>(curves_.size()), from, to});
    }
    curves_.push_back(curve);
    if (curve.opens) sub_path_start_ = curve.start;
    pen_ = curve.end;
    is_drawing_ = !curve.closes;
}

}  // namespace puck
