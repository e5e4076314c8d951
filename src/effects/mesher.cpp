#include "effects/mesher.hpp"
#include "core/trig.hpp"

#include "core/require.hpp"
#include "geometry/polygon.hpp"

#include <puck/core/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace puck::effects {
namespace {

/// How far a straight piece may stray from its curve, in pixels.
constexpr float curve_tolerance = 0.08f;
/// Shorter edges, in pixels, have no direction to speak of.
constexpr float shortest_edge = 0.02f;
/// Limits how far the soft band reaches at a sharp corner, in half pixels.
constexpr float longest_band_miter = 3;
/// Each fold of a stroke may cross all the others, so one with more is outlined piece by piece.
constexpr int most_folds = 128;

/// How far a stroke can reach from its line.
float reach_of(const Pen& pen) {
    return pen.width * (pen.join == LineJoin::miter ? pen.miter_limit : 1);
}

void copy_without_short_edges(const Loops& loops, Loops& out) {
    const auto is_long = [](Vec2 edge) { return length_squared(edge) > shortest_edge * shortest_edge; };
    out.clear();
    for (std::size_t index = 0; index < loops.size(); ++index) {
        Vec2 last = loops[index].back();
        for (const Vec2 point : loops[index]) {
            if (!is_long(point - last)) continue;
            out.add(point);
            last = point;
        }
        out.close();
    }
}

/// For a loop that runs anticlockwise. A star also turns left at every corner, but goes round more than once.
bool is_convex_loop(std::span<const Vec2> loop) {
    int rounds = 0;
    Vec2 last_point = loop.back();
    Vec2 last_edge = last_point - loop[loop.size() - 2];
    for (const Vec2 point : loop) {
        const Vec2 edge = point - last_point;
        if (cross(last_edge, edge) < -1e-3f * dot(last_edge, edge)) return false;
        if (last_edge.y < 0 && edge.y >= 0) ++rounds;
        last_point = point;
        last_edge = edge;
    }
    return rounds == 1;
}

/// The width of a strip with the same area and perimeter.
float thickness_of(const Loops& loops) {
    float area = 0;
    float perimeter = 0;
    for (std::size_t index = 0; index < loops.size(); ++index) {
        area += static_cast<float>(geometry::signed_area(loops[index]));
        Vec2 last = loops[index].back();
        for (const Vec2 point : loops[index]) {
            perimeter += distance(last, point);
            last = point;
        }
    }
    return 2 * area / perimeter;
}

/// Moves each edge to its left, which is inwards.
void inset(const Loops& loops, float inward, float outward, Loops& inner, Loops& outer) {
    const auto add = [&](Vec2 corner, Vec2 way_in) {
        inner.add(corner + way_in * inward);
        outer.add(corner - way_in * outward);
    };
    inner.clear();
    outer.clear();
    for (std::size_t number = 0; number < loops.size(); ++number) {
        const std::span<const Vec2> loop = loops[number];
        Vec2 last_edge = loop.front() - loop.back();
        for (std::size_t index = 0; index < loop.size(); ++index) {
            const Vec2 edge = loop[(index + 1) % loop.size()] - loop[index];
            const Vec2 before = normalized(last_edge);
            const Vec2 after = normalized(edge);
            const Vec2 miter = perpendicular(before + after) / std::max(1 + dot(before, after), 1e-6f);
            const float room = std::clamp(std::min(length(last_edge), length(edge)), 1.5f, longest_band_miter);
            if (cross(before, after) < 0 && (dot(before, after) < -0.9f || length(miter) > room)) {
                // In a sharp notch a miter would fold the band over the inside, so each edge gets a square end.
                add(loop[index], perpendicular(before));
                add(loop[index], perpendicular(after));
            } else {
                add(loop[index], limited(miter, longest_band_miter));
            }
            last_edge = edge;
        }
        inner.close();
        outer.close();
    }
}

/// Joins `outer` to the like loops that `mesh` starts with.
void add_band(const Loops& outer, CoverageMesh& mesh) {
    const auto shift = static_cast<std::uint32_t>(mesh.points.size());
    for (const Vec2 point : outer.points()) {
        mesh.points.push_back({point, 0});
    }
    std::uint32_t first = 0;
    for (std::size_t number = 0; number < outer.size(); ++number) {
        const auto count = static_cast<std::uint32_t>(outer[number].size());
        for (std::uint32_t index = 0; index < count; ++index) {
            const std::uint32_t from = first + index;
            const std::uint32_t to = first + (index + 1) % count;
            mesh.indices.insert(mesh.indices.end(), {from, to, to + shift, from, to + shift, from + shift});
        }
        first += count;
    }
}

/// One step of Sutherland and Hodgman's method: keeps what has `sign * point.*across` at or below `sign * limit`.
void clip_at(float Vec2::* across, float Vec2::* along, float limit, double sign, Polyline& line) {
    const auto beyond = [&](Vec2 point) { return sign * (double{point.*across} - limit); };
    std::vector<Vec2> kept;
    for (std::size_t index = 0; index < line.points.size(); ++index) {
        const Vec2 to = line.points[index];
        const Vec2 from = index > 0 ? line.points[index - 1] : (line.closed ? line.points.back() : to);
        if ((beyond(from) > 0) != (beyond(to) > 0)) {
            const double part = beyond(from) / (beyond(from) - beyond(to));
            Vec2& crossing = kept.emplace_back();
            crossing.*across = limit;
            crossing.*along = static_cast<float>(from.*along + (double{to.*along} - from.*along) * part);
        }
        if (beyond(to) <= 0) kept.push_back(to);
    }
    line.points = std::move(kept);
}

}  // namespace

Vec2 mesh_density(const Transform& to_pixels) {
    const auto stepped = [](Vec2 axis) {
        const float octaves = std::clamp(math::log2(length(axis)), -40.0f, 14.0f);
        return math::exp2(std::round(octaves * 4) / 4);
    };
    return {stepped(to_pixels.x_axis), stepped(to_pixels.y_axis)};
}

void Mesher::fill(const Path& path, const ShapeStyle& style, CoverageMesh& out) {
    outline_.clear();
    for (const auto& line : path.flattened(tolerance())) {
        outline_.add_loop(line.points);
    }
    cover({style.fill_rule == FillRule::even_odd ? Winding::odd : Winding::nonzero, style.antialiased}, out);
}

void Mesher::fill_polygon(std::span<const Vec2> points, CoverageMesh& out) {
    outline_.clear();
    outline_.add_loop(points);
    cover({}, out);
}

void Mesher::fill_circle(Vec2 center, float radius, CoverageMesh& out) {
    outline_.clear();
    outline_.add(center + Vec2{radius, 0});
    if (radius > 0) add_arc(center, {radius, 0}, 2 * pi, tolerance(), outline_);
    outline_.close();
    cover({}, out);
}

void Mesher::stroke(const Path& path, const ShapeStyle& style, CoverageMesh& out) {
    const Pen pen = pen_for(style, path.point_at(0));
    // Curves that are tighter than a wide pen are followed coarsely, which spares folds that nobody would see.
    for (float allowed = tolerance();; allowed *= 3) {
        const std::vector<Polyline> lines = clipped(path.flattened(allowed), reach_of(pen));
        int folds = 0;
        outline_.clear();
        for (const Polyline& line : lines) {
            folds += stroker_.add_stroke(line.points, line.closed, pen, outline_);
        }
        if (folds <= most_folds) break;
        if (3 * allowed <= pen.width / 128) continue;
        outline_in_pieces(lines, pen);
        break;
    }
    cover(cover_for(style, pen), out);
}

void Mesher::stroke_line(std::span<const Vec2> points, const ShapeStyle& style, CoverageMesh& out) {
    const Pen pen = pen_for(style, points.front());
    std::vector<Polyline> near_window;
    if (window_) {
        near_window = clipped({{{points.begin(), points.end()}}}, reach_of(pen));
        points = near_window.front().points;
    }
    outline_.clear();
    if (stroker_.add_stroke(points, false, pen, outline_) > most_folds) {
        outline_in_pieces(std::array{Polyline{{points.begin(), points.end()}}}, pen);
    }
    cover(cover_for(style, pen), out);
}

void Mesher::outline_in_pieces(std::span<const Polyline> lines, const Pen& pen) {
    Union whole;
    for (const Polyline& line : lines) {
        stroker_.for_pieces(line.points, line.closed, pen, [&](Loops& piece) {
            clip_outline(piece);
            if (std::ranges::all_of(piece.points(), is_finite)) whole.add(piece);
        });
    }
    whole.finish(outline_);
}

void Mesher::clip_outline(Loops& outline) const {
    if (!window_) return;
    Loops kept;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        Polyline loop{{outline[index].begin(), outline[index].end()}, true};
        clip_to(*window_, loop);
        kept.add_loop(loop.points);
    }
    outline = std::move(kept);
}

std::vector<Polyline> Mesher::clipped(std::vector<Polyline> lines, float margin) const {
    for (Polyline& line : lines) {
        if (window_) clip_to(window_->expanded(margin), line);
    }
    return lines;
}

float Mesher::tolerance() const {
    return curve_tolerance / std::max(density_.x, density_.y);
}

// A line thinner than a pixel would break up, so it is drawn a pixel wide and fainter.
Pen Mesher::pen_for(const ShapeStyle& style, Vec2 start) const {
    const float pixel = 1 / std::max(density_.x, density_.y);
    float width = std::max(style.line_width, pixel);
    // One that is far wider than the way to the window covers no more of it, and would swamp the line in rounding.
    if (window_) width = std::min(width, 16 * length(united(*window_, {start, start}).size()));
    const float rounding = width * 1e-6f;
    return {width, style.cap, style.join, style.miter_limit, std::max(tolerance(), rounding)};
}

Mesher::Cover Mesher::cover_for(const ShapeStyle& style, const Pen& pen) const {
    return {.winding = Winding::nonzero,
            .antialiased = style.antialiased,
            .least_thickness = pen.width * std::min(density_.x, density_.y),
            .strength = style.antialiased ? std::min(style.line_width / pen.width, 1.0f) : 1};
}

void Mesher::cover(const Cover& how, CoverageMesh& out) {
    out.clear();
    clip_outline(outline_);
    for (Vec2& point : outline_.points()) {
        point = point * density_;
        if (!is_finite(point)) return;
    }
    const bool is_convex = simplify_outline(how.winding);
    if (boundary_.size() == 0) return;

    if (how.antialiased) {
        // A region under a pixel thick has no room for half of the band. It is made fainter, to give as much ink.
        const float thickness = std::min(1.0f, std::max(how.least_thickness, thickness_of(boundary_)));
        inset(boundary_, thickness / 2, 0.5f, inner_, outer_);
        add_interior(is_convex, how.strength * 2 * thickness / (thickness + 1), out);
        add_band(outer_, out);
    } else {
        inner_ = boundary_;
        add_interior(is_convex, how.strength, out);
    }
    for (CoverageMesh::Point& point : out.points) {
        point.position = point.position / density_;
    }
}

bool Mesher::simplify_outline(Winding winding) {
    copy_without_short_edges(outline_, boundary_);
    if (boundary_.size() == 1) {
        if (geometry::signed_area(boundary_[0]) < 0) std::ranges::reverse(boundary_.points());
        if (is_convex_loop(boundary_[0])) return true;
    }
    find_boundary(boundary_, winding, outline_);
    copy_without_short_edges(outline_, boundary_);
    return false;
}

void Mesher::add_interior(bool is_convex, float coverage, CoverageMesh& out) {
    for (const Vec2 point : inner_.points()) {
        out.points.push_back({point, coverage});
    }
    if (is_convex) {
        for (std::uint32_t index = 2; index < out.points.size(); ++index) {
            out.indices.insert(out.indices.end(), {0, index - 1, index});
        }
        return;
    }
    // Where the inset turned a thin part inside out, the winding is negative and nothing is left.
    triangulate(inner_, Winding::positive, triangulation_);
    for (const Vec2 point : triangulation_.crossings) {
        out.points.push_back({point, coverage});
    }
    out.indices = triangulation_.indices;
}

void clip_to(Rect box, Polyline& line) {
    clip_at(&Vec2::x, &Vec2::y, box.min.x, -1, line);
    clip_at(&Vec2::x, &Vec2::y, box.max.x, 1, line);
    clip_at(&Vec2::y, &Vec2::x, box.min.y, -1, line);
    clip_at(&Vec2::y, &Vec2::x, box.max.y, 1, line);
}

}  // namespace puck::effects
