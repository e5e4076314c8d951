#pragma once

#include <puck/effects/shape_style.hpp>
#include <puck/geometry/path.hpp>
#include <puck/scene/node.hpp>

#include <cstdint>
#include <span>

namespace puck {

namespace detail {
class DrawingPart;
}

struct MeshVertex {
    Vec2 position{};
    /// Multiplies the texture, or is the colour of a mesh without one.
    Color color = colors::white;
    /// From (0, 0) at the texture's bottom left to (1, 1). It is clamped to that, and does not repeat.
    Vec2 uv{};
};

/// A drawing that a game makes call by call, in the node's own space: aiming lines, ropes, water, graphs. It keeps what
/// it is given, in order, until clear(). For a picture that changes, clear it and draw again in each tick.
///
/// Lines, circles, rectangles, convex polygons and meshes reuse the memory of the drawing before. All but meshes are
/// anti-aliased. Each call throws Error for a number that is not finite, or a negative width or radius.
class DrawNode : public Node {
public:
    DrawNode();

    void clear();

    void draw_line(Vec2 from, Vec2 to, Color color, float width = 1);
    /// With round ends and corners.
    void draw_polyline(std::span<const Vec2> points, Color color, float width = 1);
    /// These three are filled. A polygon may be concave.
    void draw_circle(Vec2 center, float radius, Color color);
    void draw_rect(Rect rect, Color color);
    void draw_polygon(std::span<const Vec2> points, Color color);
    /// Anything that a ShapeNode can show.
    void draw_path(const Path& path, const ShapeStyle& style);
    /// Three indices make a triangle; with none, three vertices do. Throws Error for an index past the vertices or an
    /// unfinished triangle.
    void draw_mesh(std::span<const MeshVertex> vertices, std::span<const std::uint32_t> indices = {},
                   const Texture& texture = {});

    /// For the calls that follow, other than draw_path(), whose style has its own. clear() leaves it as it is.
    void set_blend_mode(BlendMode mode);
    BlendMode blend_mode() const;

private:
    detail::DrawingPart* part_;
};

}  // namespace puck
