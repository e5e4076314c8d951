#include <puck/effects/draw_node.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "effects/node_part.hpp"
#include "effects/painted_mesh.hpp"
#include "geometry/polygon.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace puck {

class detail::DrawingPart final : public effects::NodePart {
public:
    enum class Kind { line, circle, polygon, path_fill, path_stroke, mesh };

    /// One call's worth. Figures outlive clear(), so that their buffers serve the next drawing.
    struct Figure {
        Kind kind = Kind::line;
        ShapeStyle style;
        std::vector<Vec2> points;
        float radius = 0;
        std::optional<Path> path;
        std::vector<MeshVertex> vertices;
        std::vector<std::uint32_t> indices;
        Texture texture;

        Rect ink;
        std::optional<effects::MeshScope> meshed_scope;
        effects::PaintedMesh mesh;
    };

    using NodePart::NodePart;

    void clear() {
        for (Figure& figure : std::span{figures_}.first(count_)) {
            figure.texture = {};
        }
        count_ = 0;
        bounds_ = {};
        ink_ = {};
        reshape();
    }

    Figure& add(Kind kind, const ShapeStyle& style, Rect box) {
        if (count_ == figures_.size()) figures_.emplace_back();
        bounds_ = count_ == 0 ? box : united(bounds_, box);
        Figure& figure = figures_[count_++];
        figure.kind = kind;
        figure.style = style;
        figure.ink = box.expanded(effects::overhang_of(style));
        ink_ = count_ == 1 ? figure.ink : united(ink_, figure.ink);
        figure.meshed_scope.reset();
        reshape();
        return figure;
    }

    void add_points(Kind kind, std::span<const Vec2> points, ShapeStyle style) {
        effects::require_valid(style, "DrawNode");
        for (const Vec2 point : points) {
            require_finite(point, "DrawNode: a point");
        }
        if (points.empty() || style.line_width == 0) return;
        style.blend_mode = blend_mode;
        const float margin = kind == Kind::line ? style.line_width / 2 : 0;
        add(kind, style, geometry::box_around(points).expanded(margin)).points.assign(points.begin(), points.end());
    }

    void draw(Canvas& canvas) override {
        for (Figure& figure : std::span{figures_}.first(count_)) {
            const std::optional<effects::MeshScope> scope = effects::scope_if_seen(canvas, figure.ink);
            if (!scope) continue;
            if (figure.kind == Kind::mesh) {
                draw_mesh(canvas, figure);
                continue;
            }
            if (scope != figure.meshed_scope) make_mesh(figure, *scope);
            const bool is_stroke = figure.kind == Kind::line || figure.kind == Kind::path_stroke;
            const Paint& paint = is_stroke ? figure.style.stroke : figure.style.fill;
            figure.mesh.draw(canvas, paint, figure.style.blend_mode, vertices_);
        }
    }

    Rect bounds() const override { return bounds_; }
    std::optional<Rect> ink_bounds() const override { return ink_; }

    BlendMode blend_mode = BlendMode::alpha;

private:
    void make_mesh(Figure& figure, const effects::MeshScope& scope) {
        mesher_.set_scope(scope);
        effects::CoverageMesh& mesh = figure.mesh.edit(scope, figure.ink);
        if (figure.kind == Kind::line) mesher_.stroke_line(figure.points, figure.style, mesh);
        if (figure.kind == Kind::circle) mesher_.fill_circle(figure.ink.center(), figure.radius, mesh);
        if (figure.kind == Kind::polygon) mesher_.fill_polygon(figure.points, mesh);
        if (figure.kind == Kind::path_fill) mesher_.fill(figure.path.value(), figure.style, mesh);
        if (figure.kind == Kind::path_stroke) mesher_.stroke(figure.path.value(), figure.style, mesh);
        figure.meshed_scope = scope;
    }

    void draw_mesh(Canvas& canvas, const Figure& figure) {
        const Filter filter = stage().scene().default_filter();
        const effects::UvMap uv_of{figure.texture, canvas.renderer, filter};
        vertices_.clear();
        for (const MeshVertex& vertex : figure.vertices) {
            vertices_.push_back({.position = canvas.transform.apply(vertex.position),
                                 .uv = uv_of(vertex.uv),
                                 .tint = effects::faded_pixel(vertex.color, canvas.opacity)});
        }
        const gfx::Material material{uv_of.page(), figure.style.blend_mode, filter, false};
        canvas.renderer.draw_triangles(material, vertices_, figure.indices);
    }

    std::vector<Figure> figures_;
    std::size_t count_ = 0;
    Rect bounds_;
    Rect ink_;
    effects::Mesher mesher_;
    std::vector<gfx::Vertex> vertices_;
};

namespace {
using FigureKind = detail::DrawingPart::Kind;
}

DrawNode::DrawNode() : part_{effects::attach_painter<detail::DrawingPart>(*this)} {}

void DrawNode::clear() {
    part_->clear();
}

void DrawNode::draw_line(Vec2 from, Vec2 to, Color color, float width) {
    part_->add_points(FigureKind::line, std::array{from, to}, {.stroke = color, .line_width = width});
}

void DrawNode::draw_polyline(std::span<const Vec2> points, Color color, float width) {
    part_->add_points(FigureKind::line, points,
                      {.stroke = color, .line_width = width, .cap = LineCap::round, .join = LineJoin::round});
}

void DrawNode::draw_circle(Vec2 center, float radius, Color color) {
    require_finite(center, "DrawNode::draw_circle: the centre");
    require_not_negative(radius, "DrawNode::draw_circle: the radius");
    const ShapeStyle style{.fill = color, .blend_mode = blend_mode()};
    part_->add(FigureKind::circle, style, Rect{center, center}.expanded(radius)).radius = radius;
}

void DrawNode::draw_rect(Rect rect, Color color) {
    draw_polygon(std::array{rect.min, Vec2{rect.max.x, rect.min.y}, rect.max, Vec2{rect.min.x, rect.max.y}}, color);
}

void DrawNode::draw_polygon(std::span<const Vec2> points, Color color) {
    part_->add_points(FigureKind::polygon, points, {.fill = color});
}

void DrawNode::draw_path(const Path& path, const ShapeStyle& style) {
    effects::require_valid(style, "DrawNode::draw_path");
    if (path.empty()) return;
    const Rect box = effects::bounds_of(path, style);
    if (effects::has_fill(style)) part_->add(FigureKind::path_fill, style, box).path = path;
    if (effects::has_stroke(style)) part_->add(FigureKind::path_stroke, style, box).path = path;
}

void DrawNode::draw_mesh(std::span<const MeshVertex> vertices, std::span<const std::uint32_t> indices,
                         const Texture& texture) {
    const std::size_t corners = indices.empty() ? vertices.size() : indices.size();
    if (corners % 3 != 0) fail("DrawNode::draw_mesh: {} corners do not make whole triangles", corners);
    if (corners == 0) return;
    if (!indices.empty() && std::ranges::max(indices) >= vertices.size()) {
        fail("DrawNode::draw_mesh: an index is {}, but there are {} vertices", std::ranges::max(indices),
             vertices.size());
    }
    Rect box{vertices[0].position, vertices[0].position};
    for (const MeshVertex& vertex : vertices) {
        require_finite(vertex.position, "DrawNode::draw_mesh: a position");
        require_finite(vertex.color, "DrawNode::draw_mesh: a colour");
        require_finite(vertex.uv, "DrawNode::draw_mesh: a texture coordinate");
        box = united(box, {vertex.position, vertex.position});
    }

    detail::DrawingPart::Figure& figure = part_->add(FigureKind::mesh, {.blend_mode = blend_mode()}, box);
    figure.texture = texture;
    figure.vertices.assign(vertices.begin(), vertices.end());
    figure.indices.assign(indices.begin(), indices.end());
    if (indices.empty()) {
        figure.indices.resize(corners);
        std::iota(figure.indices.begin(), figure.indices.end(), 0u);
    }
}

void DrawNode::set_blend_mode(BlendMode mode) {
    part_->blend_mode = mode;
}

BlendMode DrawNode::blend_mode() const {
    return part_->blend_mode;
}

}  // namespace puck
