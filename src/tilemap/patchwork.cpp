#include "tilemap/patchwork.hpp"

#include "drawing/canvas.hpp"
#include "tilemap/repeat.hpp"

#include <array>

namespace puck::tilemap {
namespace {

/// A border or the middle, along one axis.
struct Band {
    /// Where it is drawn.
    float low;
    float high;
    /// The part of the tile that it repeats.
    float from;
    float to;
};

/// Borders that have no room are cut short.
std::array<Band, 3> bands_of(float low, float high, float tile, int first_border, int last_border) {
    const float first = std::min(static_cast<float>(first_border), tile);
    const float last = std::min(static_cast<float>(last_border), tile - first);
    const float start = std::min(low + first, high);
    const float end = std::max(high - last, start);
    return {{{low, start, 0, first}, {start, end, first, tile - last}, {end, high, tile - last, tile}}};
}

}  // namespace

void Patchwork::draw(detail::Canvas& canvas) {
    const Rect box = bounds();
    const std::optional<Rect> seen = canvas.visible_rect();
    if (!seen || !intersects(*seen, box)) return;
    gfx::Renderer& renderer = canvas.renderer;
    const gfx::Placement placed = renderer.place(look.texture, look.style.filter);
    const gfx::Material material{
        .page = placed.page, .blend = look.style.blend_mode, .filter = look.style.filter, .may_flash = false};
    const Pixel tint = gfx::premultiplied(look.style.tint.with_alpha(look.style.tint.a * canvas.opacity));
    const Transform world_view = renderer.view();
    renderer.set_view(canvas.to_pixels());

    const Vec2 tile = look.texture.size();
    const auto [top, right, bottom, left] = look.borders.value();
    for (const Band row : bands_of(box.min.y, box.max.y, tile.y, bottom, top)) {
        for (const Band column : bands_of(box.min.x, box.max.x, tile.x, left, right)) {
            const Rect area{{column.low, row.low}, {column.high, row.high}};
            const Rect shown{clamped(seen->min, area), clamped(seen->max, area)};
            const Rect piece{{column.from, row.from}, {column.to, row.to}};
            if (std::min({shown.width(), shown.height(), piece.width(), piece.height()}) <= 0) continue;
            const Repeat across =
                repeat_over(shown.min.x, shown.max.x, {area.min.x, piece.width()}, length(renderer.view().x_axis));
            const Repeat up =
                repeat_over(shown.min.y, shown.max.y, {area.max.y, piece.height()}, length(renderer.view().y_axis));
            const gfx::UvRect uv = placed.uv.part(piece.min / tile, piece.max / tile);
            for (int y = 0; y < up.count; ++y) {
                for (int x = 0; x < across.count; ++x) {
                    const Vec2 corner = Vec2{across.first, up.first} + Vec2{across.step, up.step} * Vec2{x, y};
                    renderer.draw_quad(material, cut_to({corner, {across.step, 0}, {0, up.step}, uv, tint}, area));
                }
            }
        }
    }
    renderer.set_view(world_view);
}

}  // namespace puck::tilemap
