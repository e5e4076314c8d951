#include "ui/clip.hpp"

#include "effects/passes.hpp"
#include "effects/picture.hpp"

#include <cmath>

namespace puck::ui {
namespace {

void draw_scissored(detail::Canvas& canvas, Rect box, const std::function<void()>& draw) {
    gfx::Renderer& renderer = canvas.renderer;
    const std::optional<PixelRect> outer = renderer.scissor();
    const PixelRect viewport = renderer.viewport();
    const PixelRect limit = outer.value_or(viewport);
    const Rect allowed = Rect::from_corner({limit.x, limit.y}, {limit.width, limit.height});
    // The viewport's pixels count upwards, and the scissor's downwards.
    const Transform to_target{.y_axis = {0, -1}, .origin = {viewport.x, viewport.y + viewport.height}};
    const Rect wanted = (to_target * canvas.to_pixels()).bounds_of(box);
    const Vec2 low = clamped(wanted.min, allowed);
    const Vec2 high = clamped(wanted.max, allowed);
    const auto whole = [](float value) { return static_cast<int>(std::lround(value)); };
    renderer.set_scissor(
        PixelRect{whole(low.x), whole(low.y), whole(high.x) - whole(low.x), whole(high.y) - whole(low.y)});
    draw();
    renderer.set_scissor(outer);
}

void draw_masked(detail::Canvas& canvas, Rect box, const std::function<void()>& draw) {
    std::optional<effects::Picture> picture = effects::viewport_picture(canvas, box);
    if (!picture) return;
    gfx::Renderer& renderer = canvas.renderer;
    effects::Picture stencil = *picture;
    stencil.target = renderer.acquire_target(picture->target.width(), picture->target.height());
    const Transform& place = canvas.transform;
    const gfx::Quad inside{place.apply(box.min), place.x_axis * box.width(), place.y_axis * box.height()};
    effects::draw_into(renderer, stencil, [&] { renderer.draw_quad({}, inside); });
    effects::draw_into(renderer, *picture, draw);
    picture->target = effects::Passes{renderer}.mask(picture->target, stencil.target, false);
    renderer.draw_quad({.page = picture->target.placement().page, .filter = Filter::nearest},
                       picture->quad(picture->to_world));
}

}  // namespace

void draw_clipped(detail::Canvas& canvas, Rect box, const std::function<void()>& draw) {
    const Transform to_pixels = canvas.to_pixels();
    const float slant = std::abs(to_pixels.x_axis.y * box.width()) + std::abs(to_pixels.y_axis.x * box.height());
    if (slant < 0.5f) return draw_scissored(canvas, box, draw);
    draw_masked(canvas, box, draw);
}

}  // namespace puck::ui
