// Shapes made from a picture's opacity.

#include <puck/core/cell.hpp>
#include <puck/geometry/shape.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "geometry/polygon.hpp"
#include "geometry/shape_data.hpp"

#include <algorithm>
#include <utility>

namespace puck::geometry {
namespace {

// Which pixels are solid, with y up and a clear rim of one pixel all round.
class Stencil {
public:
    Stencil(const AlphaBitmap& bitmap, const PixelShapeOptions& options, const char* call)
        : width_{bitmap.width}, height_{bitmap.height} {
        if (width_ <= 0 || height_ <= 0 || bitmap.alpha.size() != static_cast<std::size_t>(width_) * height_) {
            fail("{}: a bitmap of {}x{} pixels cannot have {} values", call, width_, height_, bitmap.alpha.size());
        }
        if (!(options.threshold > 0 && options.threshold <= 1)) {
            fail("{}: the threshold is {}, but must be above 0 and at most 1", call, options.threshold);
        }
        const Vec2 pixels{width_, height_};
        const Vec2 own_size = bitmap.size == Vec2{} ? pixels : bitmap.size;
        const Vec2 size = options.size == Vec2{} ? own_size : options.size;
        require_positive(size, format_text("{}: the size", call).c_str());
        require_finite(options.anchor, format_text("{}: the anchor", call).c_str());
        to_points_ = Transform::from(-options.anchor * size, {}, size / pixels);

        solid_.resize(index({width_, height_}) + 1);
        auto alpha = bitmap.alpha.begin();
        for (int y = height_ - 1; y >= 0; --y) {
            for (int x = 0; x < width_; ++x) {
                solid_[index({x, y})] = static_cast<float>(*alpha++) / 255 >= options.threshold;
            }
        }
        if (std::find(solid_.begin(), solid_.end(), true) == solid_.end()) {
            fail("{}: no pixel reaches the opacity {}", call, options.threshold);
        }
    }

    const Transform& to_points() const { return to_points_; }

    void fill_holes() {
        std::vector<bool> filled(solid_.size(), true);
        for (std::vector<GridCell> open{{-1, -1}}; !open.empty();) {
            const GridCell cell = open.back();
            open.pop_back();
            for (const GridCell next :
                 {cell + GridCell{1, 0}, cell + GridCell{-1, 0}, cell + GridCell{0, 1}, cell + GridCell{0, -1}}) {
                if (next.x < -1 || next.y < -1 || next.x > width_ || next.y > height_) continue;
                if (solid(next) || !filled[index(next)]) continue;
                filled[index(next)] = false;
                open.push_back(next);
            }
        }
        solid_ = std::move(filled);
    }

    /// The edges between solid and clear, in pixels, with the solid on their left. Pixels that meet at a corner belong
    /// together; there the edge steps `pinch_gap` aside, so that it does not touch itself.
    std::vector<std::vector<Vec2>> contours(float pinch_gap) const {
        std::vector<std::vector<Vec2>> result;
        std::vector<bool> underside_seen(solid_.size());
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) {
                if (!solid({x, y}) || solid({x, y - 1}) || underside_seen[index({x, y})]) continue;
                result.push_back(trace({x, y}, pinch_gap, underside_seen));
            }
        }
        return result;
    }

    /// Covers the solid pixels exactly: each run in a row, joined with equal runs above it.
    std::vector<Rect> rectangles() const {
        std::vector<Rect> result;
        std::vector<std::size_t> latest_at(width_);  // by left edge
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) {
                if (!solid({x, y})) continue;
                const int left = x;
                while (solid({x, y})) {
                    ++x;
                }
                const Rect run{{left, y}, {x, y + 1}};
                Rect* below = result.empty() ? nullptr : &result[latest_at[left]];
                if (below && below->min.x == run.min.x && below->max == Vec2{x, y}) {
                    below->max = run.max;
                } else {
                    latest_at[left] = result.size();
                    result.push_back(run);
                }
            }
        }
        return result;
    }

private:
    std::size_t index(GridCell cell) const { return static_cast<std::size_t>(cell.y + 1) * (width_ + 2) + cell.x + 1; }
    bool solid(GridCell cell) const { return solid_[index(cell)]; }
    // Of the four pixels round a corner, the one in a diagonal direction.
    bool solid_towards(GridCell corner, GridCell way) const {
        return solid(corner + GridCell{(way.x - 1) / 2, (way.y - 1) / 2});
    }

    std::vector<Vec2> trace(GridCell start, float pinch_gap, std::vector<bool>& underside_seen) const {
        constexpr GridCell east{1, 0};
        std::vector<Vec2> contour;
        GridCell corner = start;
        GridCell heading = east;
        do {
            if (heading == east) underside_seen[index(corner)] = true;
            corner = corner + heading;
            const GridCell left{-heading.y, heading.x};
            const GridCell right{heading.y, -heading.x};
            const bool left_solid = solid_towards(corner, heading + left);
            if (solid_towards(corner, heading + right)) {
                const Vec2 aside = Vec2{right.x - heading.x, right.y - heading.y} * (left_solid ? 0 : pinch_gap);
                contour.push_back(Vec2{corner.x, corner.y} + aside);
                heading = right;
            } else if (!left_solid) {
                contour.emplace_back(corner.x, corner.y);
                heading = left;
            }
        } while (corner != start || heading != east);
        return contour;
    }

    int width_;
    int height_;
    Transform to_points_;
    std::vector<bool> solid_;
};

// Tightens the tolerance for an island that it would tangle or squash.
std::vector<Vec2> simple_outline(const std::vector<Vec2>& contour, float tolerance) {
    const double area = signed_area(contour);
    while (tolerance > 0.1f) {
        std::vector<Vec2> outline = without_straight_corners(simplified(contour, tolerance));
        if (signed_area(outline) > 0.6 * area && !find_crossing(outline)) return outline;
        tolerance /= 2;
    }
    return contour;
}

Shape shape_in_points(ShapeData data, std::vector<std::vector<Vec2>> borders, const Transform& to_points) {
    for (Piece& piece : data.pieces) {
        piece = piece.transformed(to_points);
    }
    for (std::vector<Vec2>& border : borders) {
        for (Vec2& point : border) {
            point = to_points.apply(point);
        }
        data.borders.push_back({.points = std::move(border), .closed = true});
    }
    return ShapeAccess::make(std::move(data));
}

}  // namespace
}  // namespace puck::geometry

namespace puck {

Shape Shape::outline(const AlphaBitmap& bitmap, const OutlineOptions& options) {
    require_not_negative(options.tolerance, "Shape::outline: the tolerance");
    geometry::Stencil stencil{bitmap, {options.size, options.anchor, options.threshold}, "Shape::outline"};
    stencil.fill_holes();

    detail::ShapeData data;
    std::vector<std::vector<Vec2>> islands = stencil.contours(0.125f);
    for (std::vector<Vec2>& island : islands) {
        island = geometry::simple_outline(island, options.tolerance);
        geometry::split_into_pieces(island, data.pieces);
    }
    return geometry::shape_in_points(std::move(data), std::move(islands), stencil.to_points());
}

Shape Shape::pixels(const AlphaBitmap& bitmap, const PixelShapeOptions& options) {
    const geometry::Stencil stencil{bitmap, options, "Shape::pixels"};
    detail::ShapeData data;
    for (const Rect rect : stencil.rectangles()) {
        data.pieces.push_back(geometry::box_piece(rect));
    }
    return geometry::shape_in_points(std::move(data), stencil.contours(0), stencil.to_points());
}

}  // namespace puck
