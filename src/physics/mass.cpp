#include "physics/body.hpp"

#include "core/trig.hpp"
#include "geometry/pieces.hpp"

#include <algorithm>
#include <cmath>

namespace puck::physics {
namespace {

/// Sums of area, of its first moments and of its polar moment, about a point near the shape to keep them exact.
class Moments {
public:
    explicit Moments(Vec2 about) : about_{about} {}

    /// A part with its own centroid and gyration.
    void add(double area, Vec2 centroid, double gyration) {
        const double x = static_cast<double>(centroid.x) - about_.x;
        const double y = static_cast<double>(centroid.y) - about_.y;
        area_ += area;
        x_ += area * x;
        y_ += area * y;
        polar_ += area * (gyration + x * x + y * y);
    }

    void add_triangle(Vec2 a, Vec2 b, Vec2 c) {
        const double sides = length_squared(b - a) + length_squared(c - b) + length_squared(a - c);
        add(std::abs(cross(b - a, c - a)) / 2, a + (b - a + (c - a)) / 3, sides / 36);
    }

    Spread spread() const {
        if (!(area_ > 0) || !std::isfinite(polar_)) return {.centroid = about_};
        const double x = x_ / area_;
        const double y = y_ / area_;
        return {area_, about_ + Vec2{x, y}, std::max(0.0, polar_ / area_ - x * x - y * y)};
    }

private:
    Vec2 about_;
    double area_ = 0;
    double x_ = 0;
    double y_ = 0;
    double polar_ = 0;
};

// A capsule is a parallelogram with half an ellipse at each end.
void add_rounded(const geometry::Piece& piece, Moments& moments) {
    const Vec2 first = piece.corners[0];
    const Vec2 last = piece.corners[piece.count - 1];
    const Vec2 axis = last - first;
    const double ellipse_area = pi * std::abs(cross(piece.round_x, piece.round_y));
    const double ellipse_gyration = (length_squared(piece.round_x) + length_squared(piece.round_y)) / 4;

    const Vec2 widest = normalized({cross(axis, piece.round_x), cross(axis, piece.round_y)});
    const Vec2 across = piece.round_x * widest.x + piece.round_y * widest.y;
    const Vec2 along = piece.round_y * widest.x - piece.round_x * widest.y;
    const double cap_shift = 4 / (3 * pi) * std::abs(dot(along, axis));

    const Vec2 middle = first + axis / 2;
    moments.add(ellipse_area, middle, ellipse_gyration + length_squared(axis) / 4 + cap_shift);
    moments.add(2 * std::abs(cross(axis, across)), middle, (length_squared(axis) + 4 * length_squared(across)) / 12);
}

}  // namespace

Spread spread_of(const Shape& shape, const Transform& stretch) {
    Moments moments{stretch.apply(shape.bounds().center())};
    for (std::size_t index = 0; index < geometry::piece_count(shape); ++index) {
        const geometry::Piece piece = geometry::piece_at(shape, index).transformed(stretch);
        if (piece.rounded()) add_rounded(piece, moments);
        for (std::size_t corner = 2; corner < piece.count; ++corner) {
            moments.add_triangle(piece.corners[0], piece.corners[corner - 1], piece.corners[corner]);
        }
    }
    Spread spread = moments.spread();
    // Rounding must not give a symmetric shape a centre beside its node's position.
    if (length_squared(spread.centroid) < 1e-10 * spread.gyration) spread.centroid = {};
    return spread;
}

}  // namespace puck::physics
