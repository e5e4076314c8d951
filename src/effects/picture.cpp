#include "effects/picture.hpp"

#include <algorithm>
#include <cmath>

namespace puck::effects {
namespace {

/// Targets' sides are multiples of this, which also lets a blur halve them exactly.
constexpr int target_step = 32;

Vec2 floored(Vec2 point) {
    return {std::floor(point.x), std::floor(point.y)};
}

/// To the nearest whole pixels, and at least one.
Rect on_whole_pixels(Rect pixels) {
    const Vec2 half{0.5, 0.5};
    const Vec2 low = floored(pixels.min + half);
    return united({low, low + Vec2{1, 1}}, {low, floored(pixels.max + half)});
}

/// `pixels` is the part to keep of where `to_pixels` takes the picture's space.
Picture clear_picture(gfx::Renderer& renderer, const Transform& to_world, Transform to_pixels, Rect pixels) {
    const auto padded = [&](float side) {
        const int most = renderer.max_target_size();
        const int wanted = side < static_cast<float>(most) ? static_cast<int>(side) : most;
        return std::clamp((wanted + target_step - 1) / target_step * target_step, 1, most);
    };
    to_pixels.origin -= pixels.min;
    const gfx::RenderTarget target = renderer.acquire_target(padded(pixels.width()), padded(pixels.height()));
    return {to_world, to_pixels, clamped(pixels.size(), {{}, {target.width(), target.height()}}), target};
}

}  // namespace

gfx::Quad Picture::quad(const Transform& placement) const {
    const Rect box = area();
    return {.origin = placement.apply(box.min),
            .x_edge = placement.x_axis * box.width(),
            .y_edge = placement.y_axis * box.height(),
            .uv = target.placement().uv.part({}, size / target_size())};
}

std::optional<Rect> overlap_of(Rect a, Rect b) {
    const Rect shared{clamped(a.min, b), clamped(a.max, b)};
    return shared.width() > 0 && shared.height() > 0 ? std::optional{shared} : std::nullopt;
}

float longest_picture_side(const gfx::Renderer& renderer) {
    const PixelRect viewport = renderer.viewport();
    const int wanted = std::max(4096, std::max(viewport.width, viewport.height) * 5 / 4);
    return static_cast<float>(std::min(wanted, renderer.max_target_size()) - target_step);
}

Picture node_picture(const detail::Canvas& canvas, Rect area, float margin) {
    const Transform to_screen = canvas.to_pixels();
    const Vec2 densest = Vec2{1, 1} * longest_picture_side(canvas.renderer) / area.size();
    const Vec2 density{std::min(length(to_screen.x_axis), densest.x), std::min(length(to_screen.y_axis), densest.y)};

    // While it is upright, a corner of the screen's pixels is made a corner of the picture's.
    Vec2 phase;
    if (std::abs(to_screen.x_axis.x * to_screen.x_axis.y) < 1e-5f * length_squared(to_screen.x_axis)) {
        const Vec2 corner = to_screen.inverse().value_or(Transform{}).origin * density;
        phase = floored(corner) - corner;
    }
    const Transform to_pixels{{density.x, 0}, {0, density.y}, phase};
    const Rect pixels = on_whole_pixels(to_pixels.bounds_of(area).expanded(margin));
    return clear_picture(canvas.renderer, canvas.transform, to_pixels, pixels);
}

std::optional<Picture> viewport_picture(const detail::Canvas& canvas, Rect area) {
    constexpr float soft_edge = 2;
    const PixelRect viewport = canvas.renderer.viewport();
    const std::optional<Transform> to_world = canvas.renderer.view().inverse();
    const std::optional<Rect> pixels =
        overlap_of(canvas.to_pixels().bounds_of(area).expanded(soft_edge), {{}, {viewport.width, viewport.height}});
    if (!to_world || !pixels) return std::nullopt;
    return clear_picture(canvas.renderer, *to_world, {}, on_whole_pixels(*pixels));
}

std::optional<Picture> backdrop_picture(gfx::Renderer& renderer, const Transform& to_viewport) {
    const PixelRect viewport = renderer.viewport();
    const PixelRect drawn = renderer.scissor().value_or(viewport);
    const std::optional<Transform> from_viewport = renderer.view().inverse();
    if (!from_viewport || drawn.width == 0 || drawn.height == 0) return std::nullopt;

    Transform to_pixels = to_viewport;
    to_pixels.origin -= Vec2{drawn.x - viewport.x, viewport.y + viewport.height - drawn.y - drawn.height};
    return Picture{*from_viewport * to_viewport, to_pixels, {drawn.width, drawn.height}, renderer.copy_pixels(drawn)};
}

}  // namespace puck::effects
