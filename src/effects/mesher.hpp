#pragma once

#include "effects/stroker.hpp"
#include "effects/tessellator.hpp"

#include <puck/core/transform.hpp>
#include <puck/geometry/path.hpp>

#include <optional>

namespace puck::effects {

/// Triangles that cover a region once. Their coverage falls to zero across a band, a pixel wide, along its edge.
struct CoverageMesh {
    struct Point {
        Vec2 position;
        float coverage;
    };

    void clear() {
        points.clear();
        indices.clear();
    }

    std::vector<Point> points;
    std::vector<std::uint32_t> indices;
};

/// Replaces the parts of a line that lie outside a box with ways along its sides, so that within the box the line, and
/// what it winds round, stay the same.
void clip_to(Rect box, Polyline& line);

/// The pixels to a point along each of a node's axes, in four steps to an octave so that a zoom needs few meshes.
Vec2 mesh_density(const Transform& to_pixels);

/// What a mesh is made for.
struct MeshScope {
    Vec2 density{1, 1};
    /// For a figure that is far larger than the screen: the part that the mesh must cover.
    std::optional<Rect> window{};

    friend bool operator==(const MeshScope&, const MeshScope&) = default;
};

/// Makes meshes for one scope. Each call replaces `out`; one whose outline is convex allocates nothing, once the
/// buffers here have grown.
class Mesher {
public:
    void set_scope(const MeshScope& scope) {
        density_ = scope.density;
        window_ = scope.window;
    }

    void fill(const Path& path, const ShapeStyle& style, CoverageMesh& out);
    void fill_polygon(std::span<const Vec2> points, CoverageMesh& out);
    void fill_circle(Vec2 center, float radius, CoverageMesh& out);
    void stroke(const Path& path, const ShapeStyle& style, CoverageMesh& out);
    void stroke_line(std::span<const Vec2> points, const ShapeStyle& style, CoverageMesh& out);

private:
    /// How the region of `outline_` is covered.
    struct Cover {
        Winding winding = Winding::odd;
        bool antialiased = true;
        /// In pixels: no part of the region is thinner.
        float least_thickness = 0;
        float strength = 1;
    };

    /// In points.
    float tolerance() const;
    /// Cuts off what lies more than `margin` outside the window.
    std::vector<Polyline> clipped(std::vector<Polyline> lines, float margin) const;
    void clip_outline(Loops& outline) const;
    void outline_in_pieces(std::span<const Polyline> lines, const Pen& pen);
    Pen pen_for(const ShapeStyle& style, Vec2 start) const;
    Cover cover_for(const ShapeStyle& style, const Pen& pen) const;
    void cover(const Cover& how, CoverageMesh& out);
    /// Makes `boundary_` from `outline_`, and says whether it is one convex loop.
    bool simplify_outline(Winding winding);
    void add_interior(bool is_convex, float coverage, CoverageMesh& out);

    Vec2 density_{1, 1};
    std::optional<Rect> window_;
    Stroker stroker_;
    /// In points at first, and then in pixels like the rest.
    Loops outline_;
    Loops boundary_;
    Loops inner_;
    Loops outer_;
    Triangulation triangulation_;
};

}  // namespace puck::effects
