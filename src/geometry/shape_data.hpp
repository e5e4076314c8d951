#pragma once

#include "core/compiler.hpp"
#include "geometry/pieces.hpp"

#include <cmath>
#include <cstdint>
#include <vector>

namespace puck::detail {

/// Any shape but a box or a circle.
struct ShapeData {
    /// A branch is followed by its two subtrees.
    struct TreeNode {
        Rect bounds;
        /// The nodes in this subtree, itself included: 1 for a leaf.
        std::uint32_t size = 1;
        std::uint32_t piece = 0;
    };

    std::vector<geometry::Piece> pieces;
    std::vector<Polyline> chains;
    /// The edges of the areas that polygon pieces fill.
    std::vector<Polyline> borders;
    std::vector<TreeNode> tree;
};

struct ShapeAccess {
    /// Builds the tree. There must be a piece.
    static Shape make(ShapeData data);

    static const ShapeData* data(const Shape& shape) { return shape.data_.get(); }
    static Vec2 center(const Shape& shape) { return shape.center_; }
    static Vec2 half_size(const Shape& shape) { return shape.half_size_; }
    static float radius(const Shape& shape) { return shape.radius_; }
};

}  // namespace puck::detail

namespace puck::geometry {

using detail::ShapeAccess;
using detail::ShapeData;

Piece box_piece(Rect rect);

/// Holds the placed shape, and is the smallest such rectangle for a box or a circle. For hot loops.
PUCK_ALWAYS_INLINE Rect quick_bounds(const Shape& shape, const Transform& transform) {
    const Vec2 x = transform.x_axis;
    const Vec2 y = transform.y_axis;
    const Vec2 half = ShapeAccess::half_size(shape);
    const float radius = ShapeAccess::radius(shape);
    const Vec2 center = transform.apply(ShapeAccess::center(shape));
    const Vec2 reach = radius > 0
                           ? Vec2{std::sqrt(x.x * x.x + y.x * y.x), std::sqrt(x.y * x.y + y.y * y.y)} * radius
                           : Vec2{std::abs(x.x), std::abs(x.y)} * half.x + Vec2{std::abs(y.x), std::abs(y.y)} * half.y;
    return {center - reach, center + reach};
}

/// Calls `visit(piece)` until it returns false, skipping each part of the shape whose bounds (in the shape's own space)
/// `accept` refuses. Returns false if it was stopped.
template <class Accept, class Visit>
bool visit_pieces(const Shape& shape, const Accept& accept, const Visit& visit) {
    const ShapeData* data = ShapeAccess::data(shape);
    if (!data) return shape.empty() || !accept(shape.bounds()) || visit(piece_at(shape, 0));

    for (std::size_t at = 0; at < data->tree.size();) {
        const ShapeData::TreeNode& node = data->tree[at];
        const bool accepted = accept(node.bounds);
        if (accepted && node.size == 1 && !visit(data->pieces[node.piece])) return false;
        at += accepted ? 1 : node.size;
    }
    return true;
}

}  // namespace puck::geometry
