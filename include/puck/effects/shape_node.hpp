#pragma once

#include <puck/effects/shape_style.hpp>
#include <puck/geometry/path.hpp>
#include <puck/scene/node.hpp>

namespace puck {

namespace detail {
class ShapePart;
}

/// A filled and stroked path, smooth at any zoom, which shares draw calls with sprites. A translucent stroke is even
/// where it crosses itself.
///
///     add<ShapeNode>(Path::circle(20), ShapeStyle{.fill = colors::red, .stroke = colors::white, .line_width = 3});
///
/// It is cut into triangles when it is first drawn, and again after a change of its outline or of a fifth in its size
/// on the screen. Moving, turning and recolouring it cost nothing more.
class ShapeNode : public Node {
public:
    explicit ShapeNode(const Path& path = {}, const ShapeStyle& style = {.stroke = colors::white});

    Path path() const;
    void set_path(const Path& path);

    ShapeStyle style() const;
    /// Throws Error, and changes nothing, for a negative width or a miter limit below 1.
    void set_style(const ShapeStyle& style);

    Paint fill() const;
    void set_fill(const Paint& fill);
    Paint stroke() const;
    void set_stroke(const Paint& stroke);
    float line_width() const;
    void set_line_width(float width);

private:
    detail::ShapePart* part_;
};

}  // namespace puck
