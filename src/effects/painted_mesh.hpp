#pragma once

// What ShapeNode, DrawNode and Trail share.

#include "drawing/canvas.hpp"
#include "effects/mesher.hpp"
#include "effects/pattern.hpp"

#include <optional>

namespace puck::effects {

/// Throws Error, with `caller` in front, for a style that cannot be drawn.
void require_valid(const ShapeStyle& style, const char* caller);
bool has_fill(const ShapeStyle& style);
bool has_stroke(const ShapeStyle& style);
/// Around the path and half a line's width beyond; a miter may reach further, but no more than `overhang_of`.
Rect bounds_of(const Path& path, const ShapeStyle& style);
float overhang_of(const ShapeStyle& style);

/// What to make a mesh for, or none if nothing of `area`, with its soft edge, can be seen.
std::optional<MeshScope> scope_if_seen(const detail::Canvas& canvas, Rect area);

/// A colour, premultiplied and faded by `factor`.
Pixel faded_pixel(Color color, float factor);
/// Where a point of a texture's unit square is on its page. Trimmed margins and all beyond take the nearest edge.
class UvMap {
public:
    UvMap(const Texture& texture, gfx::Renderer& renderer, Filter filter = Filter::linear);

    gfx::PageId page() const { return placement_.page; }
    Vec2 operator()(Vec2 unit) const;

private:
    gfx::Placement placement_;
    Rect content_{{0, 0}, {1, 1}};
};

/// The mesh of a fill or a stroke, and the picture of its paint.
class PaintedMesh {
public:
    /// For remaking it. `whole` is the box around the figure, of which a scope with a window has only a part.
    CoverageMesh& edit(const MeshScope& scope, Rect whole) {
        whole_ = scope.window ? std::optional{whole} : std::nullopt;
        forget_picture();
        return mesh_;
    }
    void forget_picture() { picture_.reset(); }

    /// `vertices` is working memory.
    void draw(detail::Canvas& canvas, const Paint& paint, BlendMode blend, std::vector<gfx::Vertex>& vertices);

private:
    CoverageMesh mesh_;
    std::optional<Rect> whole_;
    std::optional<PatternPicture> picture_;
};

}  // namespace puck::effects
