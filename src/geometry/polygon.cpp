#include "geometry/polygon.hpp"

#include "core/format.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

namespace puck::geometry {
namespace {

// Positive if the way from `a` through `b` to `c` bends left. In double, where products of floats are exact.
double bend(Vec2 a, Vec2 b, Vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

Rect span_of(Vec2 a, Vec2 b) {
    return united({a, a}, {b, b});
}

bool sides_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    return intersects(span_of(a, b), span_of(c, d)) && bend(a, b, c) * bend(a, b, d) <= 0 &&
           bend(c, d, a) * bend(c, d, b) <= 0;
}

float distance_to_side(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 side = to - from;
    const float along = side == Vec2{} ? 0 : std::clamp(dot(point - from, side) / length_squared(side), 0.0f, 1.0f);
    return distance(point, lerp(from, to, along));
}

// Corners by their index, anticlockwise.
using Ring = std::vector<std::size_t>;

// Cuts triangles ("ears") off a polygon, always with the shortest cut, which avoids slivers.
class EarCutter {
public:
    explicit EarCutter(std::span<const Vec2> corners)
        : corners_{corners}, ring_(corners.size()), cut_lengths_(corners.size()) {
        std::iota(ring_.begin(), ring_.end(), 0);
    }

    /// In each but the last, the cut runs from its third corner to its first.
    std::vector<Ring> triangles() {
        for (std::size_t at = 0; at < ring_.size(); ++at) {
            measure(at);
        }
        std::vector<Ring> result;
        while (ring_.size() > 3) {
            const auto shortest = std::min_element(cut_lengths_.begin(), cut_lengths_.end());
            if (*shortest == no_ear) fail("Shape::polygon: the sides near {} almost touch", corners_[ring_[0]]);
            const auto offset = shortest - cut_lengths_.begin();
            const auto at = static_cast<std::size_t>(offset);
            result.push_back({ring_[before(at)], ring_[at], ring_[after(at)]});
            ring_.erase(ring_.begin() + offset);
            cut_lengths_.erase(shortest);
            measure(at % ring_.size());
            measure(before(at));
        }
        result.push_back(ring_);
        return result;
    }

private:
    static constexpr float no_ear = std::numeric_limits<float>::infinity();

    std::size_t before(std::size_t at) const { return (at + ring_.size() - 1) % ring_.size(); }
    std::size_t after(std::size_t at) const { return (at + 1) % ring_.size(); }

    void measure(std::size_t at) {
        const Vec2 a = corners_[ring_[before(at)]];
        const Vec2 b = corners_[ring_[at]];
        const Vec2 c = corners_[ring_[after(at)]];
        const Rect bounds = united(span_of(a, b), {c, c});
        const auto in_the_way = [&](std::size_t index) {
            const Vec2 p = corners_[index];
            if (!bounds.contains(p) || p == a || p == b || p == c) return false;
            return bend(a, b, p) >= 0 && bend(b, c, p) >= 0 && bend(c, a, p) >= 0;
        };
        const bool is_ear = bend(a, b, c) > 0 && std::none_of(ring_.begin(), ring_.end(), in_the_way);
        cut_lengths_[at] = is_ear ? distance(a, c) : no_ear;
    }

    std::span<const Vec2> corners_;
    Ring ring_;
    std::vector<float> cut_lengths_;
};

// The union of `left`, which has the side `from` to `to`, and `right`, which has it reversed; if that makes a piece.
std::optional<Ring> joined(std::span<const Vec2> corners, Ring left, Ring right, std::size_t from, std::size_t to) {
    if (left.size() + right.size() - 2 > max_piece_corners) return std::nullopt;
    std::rotate(left.begin(), std::find(left.begin(), left.end(), to), left.end());
    std::rotate(right.begin(), std::find(right.begin(), right.end(), from), right.end());
    if (bend(corners[left[left.size() - 2]], corners[from], corners[right[1]]) < 0) return std::nullopt;
    if (bend(corners[right[right.size() - 2]], corners[to], corners[left[1]]) < 0) return std::nullopt;
    left.insert(left.end(), right.begin() + 1, right.end() - 1);
    return left;
}

// Undoes every cut that convexity allows (Hertel and Mehlhorn). A ring that was absorbed is left empty.
void join_triangles(std::span<const Vec2> corners, std::vector<Ring>& rings) {
    using Side = std::pair<std::size_t, std::size_t>;
    std::map<Side, std::size_t> ring_of;
    const auto note_sides = [&](std::size_t index) {
        const Ring& ring = rings[index];
        for (std::size_t i = 0; i < ring.size(); ++i) {
            ring_of[{ring[i], ring[(i + 1) % ring.size()]}] = index;
        }
    };
    std::vector<Side> cuts;
    for (std::size_t index = 0; index < rings.size(); ++index) {
        note_sides(index);
        if (index + 1 < rings.size()) cuts.emplace_back(rings[index][2], rings[index][0]);
    }
    for (const auto& [from, to] : cuts) {
        const std::size_t left = ring_of.at({from, to});
        const std::size_t right = ring_of.at({to, from});
        if (auto ring = joined(corners, rings[left], rings[right], from, to)) {
            rings[left] = std::move(*ring);
            rings[right].clear();
            note_sides(left);
        }
    }
}

}  // namespace

Rect box_around(std::span<const Vec2> points) {
    Rect box{points[0], points[0]};
    for (const Vec2 point : points) {
        box = united(box, {point, point});
    }
    return box;
}

double signed_area(std::span<const Vec2> corners) {
    double twice = 0;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        twice += bend(corners[0], corners[i - 1], corners[i]);
    }
    return twice / 2;
}

std::vector<Vec2> without_straight_corners(std::span<const Vec2> corners) {
    std::vector<Vec2> kept;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 before = corners[(i + corners.size() - 1) % corners.size()];
        const Vec2 after = corners[(i + 1) % corners.size()];
        const bool straight = bend(before, corners[i], after) == 0 && dot(corners[i] - before, after - corners[i]) > 0;
        if (!straight) kept.push_back(corners[i]);
    }
    return kept;
}

std::optional<Vec2> find_crossing(std::span<const Vec2> corners) {
    const std::size_t count = corners.size();
    const auto next = [count](std::size_t side) { return (side + 1) % count; };
    const auto left_end = [&](std::size_t side) { return std::min(corners[side].x, corners[next(side)].x); };
    Ring sides(count);
    std::iota(sides.begin(), sides.end(), 0);
    // Deterministic: the sides' numbers break ties.
    std::sort(sides.begin(), sides.end(),
              [&](auto a, auto b) { return std::pair{left_end(a), a} < std::pair{left_end(b), b}; });

    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t side = sides[i];
        const Vec2 from = corners[side];
        const Vec2 to = corners[next(side)];
        const Vec2 onward = corners[next(next(side))];
        if (bend(from, to, onward) == 0 && dot(to - from, onward - to) <= 0) return to;  // it doubles back
        for (std::size_t j = i + 1; j < count && left_end(sides[j]) <= std::max(from.x, to.x); ++j) {
            const std::size_t other = sides[j];
            if (other == next(side) || side == next(other)) continue;
            if (sides_meet(from, to, corners[other], corners[next(other)])) return from;
        }
    }
    return std::nullopt;
}

// Douglas and Peucker's method, from an outermost corner round to itself.
std::vector<Vec2> simplified(std::span<const Vec2> corners, float tolerance) {
    std::vector<Vec2> ring(corners.begin(), corners.end());
    const auto outermost = [](Vec2 a, Vec2 b) { return a.x + a.y < b.x + b.y; };
    std::rotate(ring.begin(), std::min_element(ring.begin(), ring.end(), outermost), ring.end());
    ring.push_back(ring.front());

    std::vector<Vec2> kept;
    std::size_t from = 0;
    for (Ring ends{ring.size() - 1}; !ends.empty();) {
        const std::size_t to = ends.back();
        float worst = tolerance;
        for (std::size_t i = from + 1, depth = ends.size(); i < to; ++i) {
            const float stray = distance_to_side(ring[i], ring[from], ring[to]);
            if (stray <= worst) continue;
            worst = stray;
            ends.resize(depth);
            ends.push_back(i);
        }
        if (ends.back() != to) continue;
        kept.push_back(ring[from]);
        from = to;
        ends.pop_back();
    }
    return kept;
}

void split_into_pieces(std::span<const Vec2> corners, std::vector<Piece>& pieces) {
    std::vector<Ring> rings = EarCutter{corners}.triangles();
    join_triangles(corners, rings);
    for (const Ring& ring : rings) {
        Piece piece;
        for (const std::size_t index : ring) {
            piece.corners[piece.count++] = corners[index];
        }
        const std::vector<Vec2> bends = without_straight_corners(piece.points());
        if (bends.size() < 3) continue;
        std::copy(bends.begin(), bends.end(), piece.corners.begin());
        piece.count = bends.size();
        pieces.push_back(piece);
    }
}

}  // namespace puck::geometry
