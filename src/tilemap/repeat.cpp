#include "tilemap/repeat.hpp"

#include <algorithm>
#include <cmath>

namespace puck::tilemap {

Repeat repeat_over(float low, float high, Repeat once, float pixels_per_point) {
    // Copies narrower than a pixel are stretched, or a far view would have any number of them.
    const float step = std::max(once.step, 1 / pixels_per_point);
    const float first = once.first + std::floor((low - once.first) / step) * step;
    constexpr float most_copies = 1 << 14;
    const float count = std::ceil((high - first) / step);
    return {first, step, count > 0 ? static_cast<int>(std::min(count, most_copies)) : 0};
}

gfx::Quad cut_to(const gfx::Quad& quad, Rect box) {
    const Rect whole = Rect::from_corner(quad.origin, quad.x_edge + quad.y_edge);
    if (!(whole.width() > 0 && whole.height() > 0)) return quad;
    const Rect part{clamped(box.min, whole), clamped(box.max, whole)};
    const gfx::UvRect uv = quad.uv.part((part.min - whole.min) / whole.size(), (part.max - whole.min) / whole.size());
    return {part.min, {part.width(), 0}, {0, part.height()}, uv, quad.tint};
}

}  // namespace puck::tilemap
