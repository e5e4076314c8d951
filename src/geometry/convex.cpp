#include "geometry/convex.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace puck::geometry {
namespace {

// In double: a gap of a ten-thousandth of a point must show beside a wall that is thousands long.
struct Wide {
    double x;
    double y;

    Wide operator-() const { return {-x, -y}; }
    Wide operator+(Wide other) const { return {x + other.x, y + other.y}; }
    Wide operator-(Wide other) const { return {x - other.x, y - other.y}; }
    Wide operator*(double k) const { return {x * k, y * k}; }
    double dot(Wide other) const { return x * other.x + y * other.y; }
    double cross(Wide other) const { return x * other.y - y * other.x; }
    double length() const { return std::sqrt(dot(*this)); }
};

constexpr double negligible = 1e-9;
constexpr double endless = std::numeric_limits<double>::infinity();

Wide widened(Vec2 v) {
    return {v.x, v.y};
}

// The farthest point of a piece's rounding in a direction.
Wide rounding_towards(const Piece& piece, Wide direction) {
    const Wide x = widened(piece.round_x);
    const Wide y = widened(piece.round_y);
    const Wide mix{x.dot(direction), y.dot(direction)};
    const double size = mix.length();
    return size > 0 ? (x * mix.x + y * mix.y) * (1 / size) : Wide{0, 0};
}

Wide corner_towards(const Piece& piece, Wide direction) {
    Wide best = widened(piece.corners[0]);
    for (const Vec2 corner : piece.points().subspan(1)) {
        if (widened(corner).dot(direction) > best.dot(direction)) best = widened(corner);
    }
    return best;
}

// A piece without its rounding if that is a circle, which only adds its radius to every reach.
class Core {
public:
    explicit Core(const Piece& piece) : piece_{piece}, radius_{piece.radius()} {}

    /// It is just the piece's corners.
    bool is_bare() const { return radius_.has_value(); }
    double margin() const { return radius_.value_or(0); }
    Wide towards(Wide direction) const {
        const Wide corner = corner_towards(piece_, direction);
        return radius_ ? corner : corner + rounding_towards(piece_, direction);
    }

private:
    const Piece& piece_;
    std::optional<float> radius_;
};

// The shapes overlap when the origin is in the set of all differences a - b. This is a polygon within that set, grown
// towards the origin until it is exact there: GJK when the origin is outside, and EPA when it is inside.
class InnerHull {
public:
    /// The part of the hull's edge that is nearest to the origin.
    struct Feature {
        double distance = endless;
        Wide outward{1, 0};
        /// Where a point found by looking outward goes.
        std::size_t slot = 0;
    };

    bool full() const { return count_ == vertices_.size(); }

    void insert(std::size_t slot, Wide point, Wide direction) {
        for (std::size_t i = count_++; i > slot; --i) {
            vertices_[i] = vertices_[i - 1];
        }
        vertices_[slot] = {point, direction};
    }

    Feature nearest_feature() const {
        Feature outside;
        Feature inside{.distance = -endless};
        for (std::size_t i = 0; i < count_; ++i) {
            const std::size_t next = i + 1 == count_ ? 0 : i + 1;
            const Wide from = vertices_[i].point;
            const Wide side = vertices_[next].point - from;
            const double size = side.length();
            if (!(size > negligible)) continue;

            const Wide along = side * (1 / size);
            Feature feature{along.cross(from), {along.y, -along.x}, i + 1};
            if (feature.distance < -negligible) {
                if (feature.distance > inside.distance) inside = feature;
                continue;
            }
            const double foot = -along.dot(from);
            if (foot < -negligible) feature = vertex_feature(i);
            if (foot > size + negligible) feature = vertex_feature(next);
            if (feature.distance < outside.distance) outside = feature;
        }
        if (outside.distance < endless) return outside;
        return inside.distance > -endless ? inside : vertex_feature(0);
    }

private:
    struct Vertex {
        Wide point;
        /// The way in which it is the farthest point. Vertices are in anticlockwise order of this.
        Wide direction;
    };

    Feature vertex_feature(std::size_t index) const {
        const Vertex& vertex = vertices_[index];
        const double distance = vertex.point.length();
        const Wide outward = distance > negligible ? vertex.point * (-1 / distance) : vertex.direction;
        return {distance, outward, vertex.direction.cross(outward) > 0 ? index + 1 : index};
    }

    std::array<Vertex, 48> vertices_;
    std::size_t count_ = 0;
};

// The part of a piece that is farthest along a normal: its height, and its extent sideways.
struct Face {
    double height = 0;
    double low = endless;
    double high = -endless;
};

Face face_towards(const Piece& piece, Wide normal, Wide sideways) {
    constexpr double flatness = 0.005;
    const double top = corner_towards(piece, normal).dot(normal);
    const Wide rounding = rounding_towards(piece, normal);
    Face face{.height = top + rounding.dot(normal)};
    for (const Vec2 corner : piece.points()) {
        if (widened(corner).dot(normal) < top - flatness) continue;
        const double place = (widened(corner) + rounding).dot(sideways);
        face.low = std::min(face.low, place);
        face.high = std::max(face.high, place);
    }
    return face;
}

// From a point to the corners and sides of a piece, less `margin`. None where the direction is in doubt.
std::optional<Gap> gap_to_outline(Wide point, const Piece& piece, double margin) {
    Wide nearest = widened(piece.corners[0]) - point;
    bool is_inside = piece.count > 2;
    for (std::size_t i = 0; i < (piece.count > 2 ? piece.count : piece.count - 1); ++i) {
        const Wide from = widened(piece.corners[i]) - point;
        const Wide side = widened(piece.corners[i + 1 == piece.count ? 0 : i + 1]) - widened(piece.corners[i]);
        const double square = side.dot(side);
        const double along = -from.dot(side);
        const double inward = from.cross(side);
        is_inside = is_inside && inward > 0;
        const Wide foot = along <= 0 ? from : along >= square ? from + side : Wide{side.y, -side.x} * (inward / square);
        if (foot.dot(foot) < nearest.dot(nearest)) nearest = foot;
    }
    const double distance = is_inside ? -nearest.length() : nearest.length();
    if (!(std::abs(distance) > 1e-6)) return std::nullopt;
    return Gap{static_cast<float>(distance - margin), {nearest.x / distance, nearest.y / distance}};
}

}  // namespace

Gap gap_between(const Piece& a, const Piece& b, Vec2 travel, double time) {
    constexpr double accuracy = 1e-6;
    const Core core_a{a};
    const Core core_b{b};
    const Wide shift = widened(travel) * time;
    if (a.count == 1 && core_a.is_bare() && core_b.is_bare()) {
        const Wide center = widened(a.corners[0]) + shift;
        if (const std::optional<Gap> gap = gap_to_outline(center, b, core_a.margin() + core_b.margin())) return *gap;
    }
    const auto farthest = [&](Wide way) { return core_a.towards(way) + shift - core_b.towards(-way); };

    InnerHull hull;
    hull.insert(0, farthest({1, 0}), {1, 0});
    hull.insert(1, farthest({-1, 0}), {-1, 0});
    double widest = -endless;
    Wide normal{1, 0};
    while (!hull.full()) {
        const InnerHull::Feature feature = hull.nearest_feature();
        const Wide point = farthest(feature.outward);
        const double gap = -point.dot(feature.outward);
        if (!(gap <= widest)) {
            widest = gap;
            normal = feature.outward;
        }
        if (!(feature.distance - widest > accuracy)) break;
        hull.insert(feature.slot, point, feature.outward);
    }
    return {static_cast<float>(widest - core_a.margin() - core_b.margin()), {normal.x, normal.y}};
}

float reach_along(const Piece& piece, Vec2 direction) {
    const Wide way = widened(direction);
    return static_cast<float>((corner_towards(piece, way) + rounding_towards(piece, way)).dot(way));
}

Vec2 meeting_point(const Piece& a, const Piece& b, Vec2 normal) {
    const Wide up = widened(normal) * (1 / widened(normal).length());
    const Wide sideways{-up.y, up.x};
    const Face face_a = face_towards(a, up, sideways);
    const Face face_b = face_towards(b, -up, sideways);
    const double middle = (std::max(face_a.low, face_b.low) + std::min(face_a.high, face_b.high)) / 2;
    const Wide point = up * ((face_a.height - face_b.height) / 2) + sideways * middle;
    return {point.x, point.y};
}

}  // namespace puck::geometry
