#include "particles/appearance.hpp"

#include "particles/block.hpp"

#include <puck/core/math.hpp>

#include <algorithm>
#include <cmath>

namespace puck::particles {
namespace {

/// 0 at `from` and 1 at `to`, with no corner at either.
float eased_between(float from, float to, float value) {
    const float t = saturated((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

/// Smooth noise from -1 to 1, with about one bump in each unit.
float bumps(Vec2 point) {
    const Vec2 cell{std::floor(point.x), std::floor(point.y)};
    const auto corner = [&](float right, float up) {
        return roll(static_cast<std::uint32_t>((cell.x + right + 64) * 131 + cell.y + up + 64), Dice::scale);
    };
    const float across = eased_between(0, 1, point.x - cell.x);
    return math::lerp(math::lerp(corner(0, 0), corner(1, 0), across), math::lerp(corner(0, 1), corner(1, 1), across),
                      eased_between(0, 1, point.y - cell.y));
}

// Each gives the colour at a point from -1 to 1 on both axes.

Color soft_at(Vec2 point) {
    const float inside = saturated(1 - length_squared(point));
    return colors::white.with_alpha(inside * inside * inside);
}

Color disc_at(Vec2 point) {
    return colors::white.with_alpha(eased_between(1, 0.85f, length(point)));
}

Color puff_at(Vec2 point) {
    const float lumps = 0.65f * bumps(point * 2.2f) + 0.35f * bumps(point * 5.1f);
    const float cover = eased_between(0.82f, 0.3f, length(point) + 0.17f * lumps);
    const float shade = 0.93f + 0.07f * lumps;
    return {shade, shade, shade, cover * (0.9f - 0.1f * lumps)};
}

Color streak_at(Vec2 point) {
    const float along = eased_between(-1, 0.6f, point.x) * eased_between(1, 0.75f, point.x);
    return colors::white.with_alpha(along * eased_between(1, 0.25f, std::abs(point.y)));
}

Color star_at(Vec2 point) {
    const float rays = eased_between(1.1f, 0.75f, std::sqrt(std::abs(point.x)) + std::sqrt(std::abs(point.y)));
    return colors::white.with_alpha(std::max(rays, 0.6f * soft_at(point * 1.6f).a));
}

Color ring_at(Vec2 point) {
    const float wake = eased_between(0.62f, 0.95f, length(point));
    return colors::white.with_alpha(wake * wake * wake * eased_between(1, 0.95f, length(point)));
}

Texture painted(int side, Color (*color_at)(Vec2)) {
    Image image{side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image.set_pixel(x, y, color_at(Vec2{2 * x + 1 - side, side - 2 * y - 1} / side).to_pixel());
        }
    }
    return Texture{std::move(image)};
}

/// Pages have no mipmaps, so a picture is little larger than it is usually drawn.
template <int Side, Color (*ColorAt)(Vec2)>
Texture painted_once() {
    static const Texture texture = painted(Side, ColorAt);
    return texture;
}

}  // namespace

Texture shape_texture(ParticleShape shape) {
    switch (shape) {
    case ParticleShape::soft:
        return painted_once<64, soft_at>();
    case ParticleShape::disc:
        return painted_once<32, disc_at>();
    case ParticleShape::puff:
        return painted_once<64, puff_at>();
    case ParticleShape::streak:
        return painted_once<32, streak_at>();
    case ParticleShape::star:
        return painted_once<48, star_at>();
    case ParticleShape::ring:
        return painted_once<128, ring_at>();
    case ParticleShape::square:
        break;
    }
    return {};
}

}  // namespace puck::particles
