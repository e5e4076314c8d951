#include "geometry/pieces.hpp"

#include "core/trig.hpp"
#include "geometry/polygon.hpp"
#include "geometry/shape_data.hpp"

#include <cmath>

namespace puck::geometry {
namespace {

void append_polyline(const Polyline& line, const Transform& transform, std::vector<Vec2>& lines) {
    const std::size_t count = line.points.size();
    for (std::size_t i = 0; i + (line.closed ? 0 : 1) < count; ++i) {
        lines.push_back(transform.apply(line.points[i]));
        lines.push_back(transform.apply(line.points[(i + 1) % count]));
    }
}

// A circle or capsule, as half an ellipse round each end.
void append_rounded(const Piece& piece, const Transform& transform, std::vector<Vec2>& lines) {
    constexpr int steps = 16;
    const Vec2 first = piece.corners[0];
    const Vec2 last = piece.corners[piece.count - 1];
    // In the space where the rounding is a unit circle, the straight sides join it at right angles to the axis.
    const Vec2 side = perpendicular(last - first);
    const Vec2 joint = piece.count == 1 ? Vec2{1, 0} : normalized({dot(piece.round_x, side), dot(piece.round_y, side)});
    const Vec2 across = piece.round_x * joint.x + piece.round_y * joint.y;
    const Vec2 along = piece.round_y * joint.x - piece.round_x * joint.y;
    const Vec2 back = cross(across, along) > 0 ? along : -along;

    Vec2 previous = last + across;
    for (const bool at_first : {true, false}) {
        for (int step = piece.count == 1 ? 1 : 0; step <= steps; ++step) {
            const Vec2 turn = cos_sin(pi * static_cast<float>(step) / steps);
            const Vec2 offset = across * turn.x + back * turn.y;
            const Vec2 next = at_first ? first + offset : last - offset;
            lines.push_back(transform.apply(previous));
            lines.push_back(transform.apply(next));
            previous = next;
        }
    }
}

}  // namespace

std::optional<float> Piece::radius() const {
    const float square = length_squared(round_x);
    const float unevenness = std::abs(square - length_squared(round_y)) + std::abs(dot(round_x, round_y));
    if (unevenness > 1e-5f * square) return std::nullopt;
    return std::sqrt(square);
}

Piece Piece::transformed(const Transform& transform) const {
    Piece result{
        .count = count, .round_x = transform.apply_to_vector(round_x), .round_y = transform.apply_to_vector(round_y)};
    const bool reversed = transform.determinant() < 0;
    for (std::size_t i = 0; i < count; ++i) {
        result.corners[reversed ? count - 1 - i : i] = transform.apply(corners[i]);
    }
    return result;
}

Rect Piece::bounds() const {
    Rect core{corners[0], corners[0]};
    for (const Vec2 corner : points()) {
        core = united(core, {corner, corner});
    }
    if (!rounded()) return core;
    const Vec2 reach{length({round_x.x, round_y.x}), length({round_x.y, round_y.y})};
    return {core.min - reach, core.max + reach};
}

float Piece::area() const {
    if (!rounded()) return static_cast<float>(signed_area(points()));
    const Vec2 axis = corners[count - 1] - corners[0];
    return pi * std::abs(cross(round_x, round_y)) + 2 * length({cross(axis, round_x), cross(axis, round_y)});
}

Piece box_piece(Rect rect) {
    return {.corners = {rect.min, {rect.max.x, rect.min.y}, rect.max, {rect.min.x, rect.max.y}}, .count = 4};
}

std::size_t piece_count(const Shape& shape) {
    if (const ShapeData* data = ShapeAccess::data(shape)) return data->pieces.size();
    return shape.empty() ? 0 : 1;
}

Piece piece_at(const Shape& shape, std::size_t index) {
    if (const ShapeData* data = ShapeAccess::data(shape)) return data->pieces[index];
    const float radius = ShapeAccess::radius(shape);
    if (radius == 0) return box_piece(shape.bounds());
    return {.corners = {ShapeAccess::center(shape)}, .count = 1, .round_x = {radius, 0}, .round_y = {0, radius}};
}

std::span<const Polyline> chains_of(const Shape& shape) {
    if (const ShapeData* data = ShapeAccess::data(shape)) return data->chains;
    return {};
}

void append_edge_lines(const Shape& shape, const Transform& transform, std::vector<Vec2>& lines) {
    const ShapeData* data = ShapeAccess::data(shape);
    for (std::size_t index = 0; index < piece_count(shape); ++index) {
        const Piece piece = piece_at(shape, index);
        if (piece.rounded()) {
            append_rounded(piece, transform, lines);
        } else if (!data) {
            for (std::size_t i = 0; i < piece.count; ++i) {
                lines.push_back(transform.apply(piece.corners[i]));
                lines.push_back(transform.apply(piece.corners[(i + 1) % piece.count]));
            }
        }
    }
    if (!data) return;
    for (const auto* list : {&data->chains, &data->borders}) {
        for (const Polyline& line : *list) {
            append_polyline(line, transform, lines);
        }
    }
}

}  // namespace puck::geometry
