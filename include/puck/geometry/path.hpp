#pragma once

#include <puck/core/rect.hpp>
#include <puck/core/transform.hpp>

#include <cstdint>
#include <vector>

namespace puck {

/// One sub-path as straight lines. A closed one does not repeat its first point.
struct Polyline {
    std::vector<Vec2> points{};
    bool closed = false;
};

/// Lines and curves, as a pen draws them: to move along, fill or stroke. The pen starts at (0, 0), and each move_to()
/// or close() ends a sub-path. A value that is not finite throws Error.
///
///     Path arch = Path{}.move_to({0, 0}).line_to({0, 40}).quad_to({30, 90}, {60, 40}).line_to({60, 0}).close();
class Path {
public:
    Path() = default;

    // Closed figures go anticlockwise: rectangles from the left end of the bottom edge, round ones from the right.

    static Path rect(Rect rect);
    /// The radius is limited to half the shorter side.
    static Path rounded_rect(Rect rect, float radius);
    static Path circle(float radius, Vec2 center = {});
    static Path ellipse(Vec2 size, Vec2 center = {});
    /// Closed, and open. They need at least two points, as do the splines.
    static Path polygon(const std::vector<Vec2>& corners);
    static Path polyline(const std::vector<Vec2>& points);
    /// A smooth curve through the points. A tension of 0 is Catmull-Rom, and 1 gives straight lines.
    static Path spline(const std::vector<Vec2>& points, float tension = 0);
    static Path closed_spline(const std::vector<Vec2>& points, float tension = 0);

    Path& move_to(Vec2 point);
    Path& line_to(Vec2 point);
    Path& quad_to(Vec2 control, Vec2 end);
    Path& cubic_to(Vec2 first_control, Vec2 second_control, Vec2 end);
    /// Swings the pen round `center`, anticlockwise for a positive `sweep`, of at most 1,000 turns.
    Path& arc_around(Vec2 center, Angle sweep);
    /// An arc from the angle `start`. If a sub-path is under way, a line leads to it.
    Path& arc(Vec2 center, float radius, Angle start, Angle sweep);
    /// A smooth curve from the pen through the points.
    Path& spline_through(const std::vector<Vec2>& points, float tension = 0);
    /// Draws a line back to the sub-path's start, and joins the ends.
    Path& close();
    /// Adds the sub-paths of another.
    Path& add(const Path& other);

    /// Whether nothing has been drawn.
    bool empty() const { return curves_.empty(); }
    /// Of all sub-paths, without the gaps between them.
    float length() const;
    /// The point at a distance along it, which is clamped to the ends. Costs a binary search.
    Vec2 point_at(float distance) const;
    /// The direction of travel there, of length 1; zero for a path with no length.
    Vec2 tangent_at(float distance) const;
    /// The box around the path itself, to a hundredth of a point.
    Rect bounds() const;

    /// The same path from its end to its start.
    Path reversed() const;
    Path transformed(const Transform& transform) const;
    /// Each sub-path as lines that stray at most `tolerance` from it. Neighbouring points always differ.
    std::vector<Polyline> flattened(float tolerance = 0.25f) const;

private:
    /// A cubic Bézier curve, which lines and arcs are kept as too.
    struct Curve {
        Vec2 start;
        Vec2 first_control;
        Vec2 second_control;
        Vec2 end;
        bool is_line = false;
        bool opens = false;
        bool closes = false;

        Vec2 point(float t) const;
        Vec2 velocity(float t) const;
        float length_between(float from, float to) const;
    };

    /// A short stretch of a curve, and how far along the path it ends.
    struct Slice {
        double end_distance = 0;
        std::uint32_t curve = 0;
        float from = 0;
        float to = 0;
    };

    struct Place {
        const Curve* curve;
        float t;
    };

    void append(Curve curve);
    Place place_at(float distance) const;

    std::vector<Curve> curves_;
    std::vector<Slice> slices_;
    Vec2 pen_;
    Vec2 sub_path_start_;
    bool is_drawing_ = false;
};

}  // namespace puck
