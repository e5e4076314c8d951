#pragma once

#include <puck/core/rect.hpp>
#include <puck/core/transform.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace puck {

class Texture;

namespace detail {
struct ShapeAccess;
struct ShapeData;
}  // namespace detail

/// The opacity of a picture, from which Shape::outline and Shape::pixels are made.
struct AlphaBitmap {
    int width = 0;
    int height = 0;
    /// `width * height` values, row by row from the top; 255 is opaque.
    std::vector<std::uint8_t> alpha{};
    /// The picture's size in points; zero means one point a pixel.
    Vec2 size{};
};

struct PixelShapeOptions {
    /// The size in points to which the picture is stretched; zero means its own.
    Vec2 size{};
    /// The place in the picture that becomes the shape's origin, as with a sprite's anchor.
    Vec2 anchor{0.5f, 0.5f};
    /// A pixel is solid from this opacity up; above 0 and at most 1.
    float threshold = 0.5f;
};

/// The first three are as in PixelShapeOptions.
struct OutlineOptions {
    Vec2 size{};
    Vec2 anchor{0.5f, 0.5f};
    float threshold = 0.5f;
    /// How far the outline may stray from the pixels' edge, in pixels. More gives fewer corners and faster tests.
    float tolerance = 1;
};

/// The form of a hitbox or body, in its node's own space. It follows any transform of the node exactly: an unevenly
/// scaled circle is an ellipse, and a scale of zero flattens it to a line or a point. Its edge belongs to it.
///
/// A Shape is immutable and cheap to copy. Boxes and circles cost nothing to make; make the others once and share them.
/// A size of zero, a value that is not finite or a degenerate outline throws Error.
class Shape {
public:
    /// The empty shape, which touches nothing. A hitbox or body takes it to mean the sprite's own box.
    Shape() = default;

    static Shape box(Vec2 size, Vec2 center = {});
    static Shape circle(float radius, Vec2 center = {});
    /// Fills `size`, with its two shorter sides fully rounded.
    static Shape capsule(Vec2 size, Vec2 center = {});
    /// All that is within `radius` of the line between two points.
    static Shape capsule(Vec2 from, Vec2 to, float radius);
    /// Convex or concave, in either winding. Its sides must not cross or touch. Repeated points are dropped.
    static Shape polygon(const std::vector<Vec2>& corners);

    /// A line with no thickness.
    static Shape segment(Vec2 from, Vec2 to);
    /// Segments from each point to the next.
    static Shape chain(const std::vector<Vec2>& points);
    /// A closed chain. It is hollow: what is inside touches it only at the edge.
    static Shape loop(const std::vector<Vec2>& points);
    static Shape loop(Rect rect);

    /// Several shapes as one. The parts may overlap or lie apart.
    static Shape compound(const std::vector<Shape>& parts);

    /// A simplified polygon round each island of solid pixels. Holes are filled; pixels() keeps them.
    /// Throws if no pixel is solid.
    static Shape outline(const Texture& texture, const OutlineOptions& options = {});
    static Shape outline(const AlphaBitmap& bitmap, const OutlineOptions& options = {});
    /// Exactly the solid pixels, each a small rectangle. Slower to test than an outline. Throws if no pixel is solid.
    static Shape pixels(const Texture& texture, const PixelShapeOptions& options = {});
    static Shape pixels(const AlphaBitmap& bitmap, const PixelShapeOptions& options = {});

    Shape moved(Vec2 offset) const;
    /// A copy that is moved, rotated, scaled or mirrored. Throws if `transform` has a scale of zero.
    Shape transformed(const Transform& transform) const;

    bool empty() const { return !data_ && radius_ == 0 && half_size_ == Vec2{}; }
    /// The smallest axis-aligned rectangle that holds it.
    Rect bounds() const;
    /// In square points. Lines have none, and a compound has the sum of its parts'.
    float area() const;
    bool contains(Vec2 point) const;

    /// Boxes and circles are equal by their values, and other shapes when one is a copy of the other.
    friend bool operator==(const Shape&, const Shape&) = default;

private:
    friend struct detail::ShapeAccess;

    // Without data, a box (half_size_) or a circle (radius_). With data, the box is its bounds.
    Vec2 center_{};
    Vec2 half_size_{};
    float radius_ = 0;
    std::shared_ptr<const detail::ShapeData> data_;
};

}  // namespace puck
