#pragma once

#include <puck/core/color.hpp>
#include <puck/core/vec2.hpp>
#include <puck/gfx/texture.hpp>

#include <memory>
#include <vector>

namespace puck {

namespace detail {
struct PaintAccess;
struct Pattern;
}  // namespace detail

struct GradientStop {
    /// From 0 to 1. Two stops at one offset make a hard edge.
    float offset = 0;
    Color color{};
};

/// What a shape is filled or stroked with: a colour, a gradient or a picture. Points are in the shape's own space.
/// Copies are cheap. A gradient keeps its end colours beyond its ends, and does not darken on its way to clear.
class Paint {
public:
    /// Paints nothing.
    Paint() = default;
    Paint(Color color);

    /// Throws Error if the points are the same, there is no stop, or the offsets fall or leave 0 to 1.
    static Paint linear(Vec2 from, Vec2 to, std::vector<GradientStop> stops);
    static Paint linear(Vec2 from, Vec2 to, Color first, Color last);
    static Paint radial(Vec2 center, float radius, std::vector<GradientStop> stops);
    static Paint radial(Vec2 center, float radius, Color inner, Color outer);
    /// Stretched over the box around what it paints.
    static Paint picture(const Texture& texture);

    /// White for a gradient or a picture.
    Color color() const { return color_; }

    /// True for equal colours, and for copies of one gradient or picture.
    friend bool operator==(const Paint&, const Paint&) = default;

private:
    friend struct detail::PaintAccess;

    Color color_ = colors::clear;
    std::shared_ptr<const detail::Pattern> pattern_;
};

}  // namespace puck
