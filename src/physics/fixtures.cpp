#include "physics/solver.hpp"

#include "core/trig.hpp"
#include "geometry/pieces.hpp"
#include "physics/units.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <span>

namespace puck::physics {
namespace {

using geometry::Piece;

/// Box2D wraps each polygon in a skin this thick, in points.
constexpr float skin = b2_polygonRadius * points_per_unit;
/// The shortest side and the smallest radius that it is given.
constexpr float smallest = skin / 2;

bool is_convex(std::span<const Vec2> corners) {
    const std::size_t count = corners.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 side = corners[(i + 1) % count] - corners[i];
        const Vec2 next = corners[(i + 2) % count] - corners[(i + 1) % count];
        if (length(side) < smallest / 4 || cross(normalized(side), normalized(next)) < 1e-4f) return false;
    }
    return count >= 3;
}

/// Without the corners that are too near the one before, or too straight.
Piece simplified(Piece piece) {
    for (std::size_t i = 0; i < piece.count && piece.count >= 3;) {
        const Vec2 in = piece.corners[i] - piece.corners[(i + piece.count - 1) % piece.count];
        const Vec2 out = piece.corners[(i + 1) % piece.count] - piece.corners[i];
        if (length(in) >= smallest && cross(normalized(in), normalized(out)) >= 1e-3f) {
            ++i;
            continue;
        }
        std::shift_left(piece.corners.data() + i, piece.corners.data() + piece.count--, 1);
        i = 0;
    }
    return piece;
}

/// Smaller by the skin, so that resting bodies meet with no gap. One that is too small for that stays as it is.
Piece without_skin(const Piece& piece) {
    const std::size_t count = piece.count;
    const auto side = [count](const Piece& of, std::size_t i) { return of.corners[(i + 1) % count] - of.corners[i]; };
    Piece core = piece;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 before = perpendicular(normalized(side(piece, (i + count - 1) % count)));
        const Vec2 after = perpendicular(normalized(side(piece, i)));
        core.corners[i] += (before + after) * (skin / std::max(1 + dot(before, after), 1e-6f));
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (dot(side(core, i), side(piece, i)) <= 0) return piece;
    }
    return is_convex(core.points()) ? core : piece;
}

Piece bar_between(Vec2 from, Vec2 to, float half_width) {
    const Vec2 across = perpendicular(normalized(to - from)) * half_width;
    return {.corners = {from - across, to - across, to + across, from + across}, .count = 4};
}

std::vector<Vec2> distinct_points(const Polyline& line, const Transform& transform) {
    std::vector<Vec2> points;
    for (const Vec2 own : line.points) {
        const Vec2 point = transform.apply(own);
        if (points.empty() || distance(point, points.back()) >= smallest) points.push_back(point);
    }
    while (line.closed && points.size() > 1 && distance(points.front(), points.back()) < smallest) {
        points.pop_back();
    }
    return points;
}

class FixtureMaker {
public:
    FixtureMaker(const Body& body, b2Body& target) : target_{&target} {
        definition_.friction = body.options.friction;
        definition_.restitution = body.options.restitution;
        // For the broad phase alone, which finds a pair if either one's mask has the other's category.
        definition_.filter.categoryBits = body.options.category.bits();
        definition_.filter.maskBits = target.GetType() == b2_dynamicBody ? body.options.collides_with.bits() : 0;
    }

    void add_piece(const Piece& piece) {
        const std::optional<float> radius = piece.radius();
        const Vec2 first = piece.corners[0];
        const Vec2 last = piece.corners[piece.count - 1];
        if (!piece.rounded()) {
            add_polygon(piece);
        } else if (!radius) {
            add_oval(piece);
        } else {
            add_circle(first, *radius);
            if (distance(first, last) < smallest) return;
            add_circle(last, *radius);
            add_polygon(bar_between(first, last, *radius));
        }
    }

    /// Each side of a line is a row of one-sided edges that know their neighbours, so nothing catches on the joins.
    void add_line(const Polyline& line, const Transform& transform) {
        std::vector<Vec2> points = distinct_points(line, transform);
        if (points.size() == 1) {
            add_circle(points[0], smallest);
        } else if (points.size() == 2) {
            b2EdgeShape edge;
            edge.SetTwoSided(to_units(points[0]), to_units(points[1]));
            add(edge);
        } else if (line.closed) {
            add_edges(points, points.size());
            std::reverse(points.begin(), points.end());
            add_edges(points, points.size());
        } else {
            for (std::size_t i = points.size() - 2; i > 0; --i) {
                points.push_back(points[i]);  // and back along the other side
            }
            add_edges(points, points.size());
        }
    }

    void add_outline(const Polyline& line, const Transform& transform) {
        std::vector<Vec2> points = distinct_points(line, transform);
        if (transform.determinant() < 0) std::reverse(points.begin(), points.end());
        if (points.size() >= 3) add_edges(points, line.closed ? points.size() : points.size() - 3);
    }

private:
    void add(const b2Shape& shape) {
        definition_.shape = &shape;
        target_->CreateFixture(&definition_);
        definition_.shape = nullptr;
    }

    /// From the second point on, and round again to the first.
    void add_edges(const std::vector<Vec2>& points, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            const auto at = [&](std::size_t ahead) { return to_units(points[(i + ahead) % points.size()]); };
            b2EdgeShape edge;
            edge.SetOneSided(at(0), at(1), at(2), at(3));
            add(edge);
        }
    }

    void add_circle(Vec2 center, float radius) {
        b2CircleShape circle;
        circle.m_p = to_units(center);
        circle.m_radius = std::max(radius, smallest) / points_per_unit;
        add(circle);
    }

    /// An unevenly scaled circle or capsule, as a fan of polygons with 24 sides in all.
    void add_oval(const Piece& piece) {
        constexpr int sides = 24;
        constexpr int sides_per_part = 6;
        const Vec2 first = piece.corners[0];
        const Vec2 last = piece.corners[piece.count - 1];
        const Vec2 round_y = cross(piece.round_x, piece.round_y) < 0 ? -piece.round_y : piece.round_y;
        const auto corner = [&](int index) {
            const Vec2 turn = cos_sin(2 * pi * static_cast<float>(index % sides) / sides);
            const Vec2 outward = -perpendicular(round_y * turn.x - piece.round_x * turn.y);
            return (dot(outward, last - first) > 0 ? last : first) + piece.round_x * turn.x + round_y * turn.y;
        };
        for (int start = 0; start < sides; start += sides_per_part) {
            Piece part{.corners = {(first + last) / 2}, .count = 1};
            for (int index = start; index <= start + sides_per_part; ++index) {
                part.corners[part.count++] = corner(index);
            }
            add_polygon(part);
        }
    }

    void add_polygon(const Piece& piece) {
        const Piece simple = simplified(piece);
        if (is_convex(simple.points())) return add_convex(without_skin(simple));

        // A sliver becomes a thin bar along its longest reach, and a speck a small circle.
        Vec2 from = piece.corners[0];
        Vec2 to = from;
        for (const Vec2 a : piece.points()) {
            for (const Vec2 b : piece.points()) {
                if (distance(a, b) <= distance(from, to)) continue;
                from = a;
                to = b;
            }
        }
        const Piece bar = bar_between(from, to, smallest / 2);
        if (is_convex(bar.points())) return add_convex(bar);
        add_circle(from, smallest);
    }

    // Filled in directly: b2PolygonShape::Set asserts on small polygons, and the body's mass is worked out elsewhere.
    void add_convex(const Piece& piece) {
        b2PolygonShape polygon;
        polygon.m_count = static_cast<int>(piece.count);
        Vec2 sum;
        for (std::size_t i = 0; i < piece.count; ++i) {
            const Vec2 along = normalized(piece.corners[(i + 1) % piece.count] - piece.corners[i]);
            polygon.m_vertices[i] = to_units(piece.corners[i]);
            polygon.m_normals[i].Set(along.y, -along.x);
            sum += piece.corners[i];
        }
        polygon.m_centroid = to_units(sum / piece.count);
        add(polygon);
    }

    b2Body* target_;
    b2FixtureDef definition_;
};

}  // namespace

void add_fixtures(const Body& body, b2Body& target) {
    // An obstacle that has shrunk to nothing is gone. A dynamic body stays a speck, which the floor holds while it
    // grows.
    if (!body.is_dynamic() && body.stretch.determinant() == 0) return;
    const Shape& shape = body.options.shape;
    const Transform from_center{body.stretch.x_axis, body.stretch.y_axis, -body.center_offset};
    FixtureMaker maker{body, target};
    for (std::size_t index = 0; index < geometry::piece_count(shape); ++index) {
        const Piece piece = geometry::piece_at(shape, index);
        // Box2D's edges do not meet one another, so the lines of a moving compound are thin bars.
        const bool is_link = piece.count == 2 && !piece.rounded();
        if (!is_link || body.is_dynamic()) maker.add_piece(piece.transformed(from_center));
    }
    if (body.is_dynamic()) return;
    for (const Polyline& line : geometry::chains_of(shape)) {
        if (body.is_outline) {
            maker.add_outline(line, from_center);
        } else {
            maker.add_line(line, from_center);
        }
    }
}

}  // namespace puck::physics
