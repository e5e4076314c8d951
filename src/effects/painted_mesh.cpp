#include "effects/painted_mesh.hpp"

#include "core/format.hpp"
#include "core/require.hpp"

#include <algorithm>
#include <cmath>

namespace puck::effects {
namespace {

/// How far a soft edge can reach, in pixels.
constexpr float soft_edge_reach = 2;
/// In pixels. A float cannot place the soft edge of a much larger figure, and a graphics card cannot draw it exactly.
constexpr float largest_whole_mesh = 65'536;
constexpr float window_cell = 4096;

}  // namespace

void require_valid(const ShapeStyle& style, const char* caller) {
    if (!std::isfinite(style.line_width) || style.line_width < 0) {
        fail("{}: the line width is {}, but must be zero or more", caller, style.line_width);
    }
    if (!std::isfinite(style.miter_limit) || style.miter_limit < 1) {
        fail("{}: the miter limit is {}, but must be 1 or more", caller, style.miter_limit);
    }
}

bool has_fill(const ShapeStyle& style) {
    return style.fill.color().a > 0;
}

bool has_stroke(const ShapeStyle& style) {
    return style.stroke.color().a > 0 && style.line_width > 0;
}

Rect bounds_of(const Path& path, const ShapeStyle& style) {
    if (path.empty()) return {};
    return path.bounds().expanded(has_stroke(style) ? style.line_width / 2 : 0);
}

float overhang_of(const ShapeStyle& style) {
    if (!has_stroke(style)) return 0;
    const float corner = style.cap == LineCap::square ? std::sqrt(2.0f) : 1;
    return (std::max(corner, style.join == LineJoin::miter ? style.miter_limit : 1) - 1) * style.line_width / 2;
}

std::optional<MeshScope> scope_if_seen(const detail::Canvas& canvas, Rect area) {
    const Transform to_pixels = canvas.to_pixels();
    if (!std::isnormal(to_pixels.determinant())) return std::nullopt;
    const Vec2 density = mesh_density(to_pixels);
    if (!canvas.sees(area.expanded(soft_edge_reach / std::min(density.x, density.y)))) return std::nullopt;

    const Vec2 pixels = area.size() * density;
    const std::optional<Rect> seen =
        std::max(pixels.x, pixels.y) > largest_whole_mesh ? canvas.visible_rect() : std::nullopt;
    if (!seen) return MeshScope{density};
    // On a coarse grid, so that it seldom changes as the view moves.
    const Vec2 cell = Vec2{window_cell, window_cell} / density;
    const auto corner = [cell](Vec2 point, float shift) {
        return Vec2{std::round(point.x / cell.x) + shift, std::round(point.y / cell.y) + shift} * cell;
    };
    return MeshScope{density, Rect{corner(seen->min, -1), corner(seen->max, 1)}};
}

Pixel faded_pixel(Color color, float factor) {
    return gfx::premultiplied(color.with_alpha(std::min(color.a, 1.0f) * factor));
}

UvMap::UvMap(const Texture& texture, gfx::Renderer& renderer, Filter filter) {
    if (!texture) return;
    placement_ = renderer.place(texture, filter);
    const Rect content = texture.content();
    if (content.width() > 0 && content.height() > 0) {
        content_ = {content.min / texture.size(), content.max / texture.size()};
    }
}

Vec2 UvMap::operator()(Vec2 unit) const {
    return placement_.uv.at((clamped(unit, content_) - content_.min) / content_.size());
}

void PaintedMesh::draw(detail::Canvas& canvas, const Paint& paint, BlendMode blend,
                       std::vector<gfx::Vertex>& vertices) {
    if (mesh_.indices.empty()) return;
    if (!picture_) {
        Rect area{mesh_.points[0].position, mesh_.points[0].position};
        for (const CoverageMesh::Point& point : mesh_.points) {
            area = united(area, {point.position, point.position});
        }
        const detail::Pattern* pattern = detail::PaintAccess::pattern(paint);
        if (whole_ && pattern != nullptr && pattern->texture) area = *whole_;
        const Vec2 density = mesh_density(canvas.to_pixels());
        picture_ = picture_of(paint, area, std::max(density.x, density.y));
    }

    // Only two coverages occur: none, and that of the first point.
    const Pixel ink = faded_pixel(paint.color(), canvas.opacity * mesh_.points[0].coverage);
    const UvMap uv_of{picture_->texture, canvas.renderer};
    const bool is_plain = !picture_->texture;
    vertices.clear();
    for (const CoverageMesh::Point& point : mesh_.points) {
        vertices.push_back(
            {.position = canvas.transform.apply(point.position), .tint = point.coverage > 0 ? ink : Pixel{}});
        if (!is_plain) vertices.back().uv = uv_of(picture_->to_unit.apply(point.position));
    }
    canvas.renderer.draw_triangles({.page = uv_of.page(), .blend = blend, .may_flash = false}, vertices, mesh_.indices);
}

}  // namespace puck::effects
