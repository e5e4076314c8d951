#include <puck/effects/effect.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "effects/effect_access.hpp"
#include "effects/passes.hpp"

#include <algorithm>

namespace puck {
namespace {

using detail::EffectAccess;
using EffectKind = EffectAccess::Kind;

/// Far past any screen, and small enough that no sum of lengths overflows.
constexpr double longest_effect_length = 1e6;

Effect halo_effect(float radius, Vec2 offset, Color color, float strength) {
    const float alpha = std::clamp(color.a, 0.0f, 1.0f);
    return EffectAccess::make(EffectKind::halo, radius, offset,
                              {color.r * alpha, color.g * alpha, color.b * alpha, alpha, strength});
}

/// Draws the picture into a fresh target, in the space that `placement` maps its own to.
gfx::RenderTarget shaded_target(gfx::Renderer& renderer, const effects::Picture& source, const Transform& placement,
                                const gfx::Shading& shading, Filter filter) {
    effects::Picture result = source;
    result.to_world = placement;
    result.target = renderer.acquire_target(source.target.width(), source.target.height());
    effects::draw_into(renderer, result, [&] {
        const gfx::PageId page = source.target.placement().page;
        renderer.draw_quad({page, BlendMode::replace, filter, false, renderer.add_shading(shading)},
                           source.quad(placement));
    });
    return result.target;
}

}  // namespace

Effect EffectAccess::make(Kind kind, float length, Vec2 offset, const std::array<float, 20>& numbers,
                          const Surface& surface) {
    Effect effect;
    effect.kind_ = kind;
    effect.length_ = length;
    effect.offset_ = offset;
    effect.numbers_ = numbers;
    effect.shader_ = surface.shader;
    effect.lighting_ = surface.lighting;
    return effect;
}

float EffectAccess::reach(const Effect& effect) {
    constexpr float radii_in_three_deviations = 1.5f;
    if (effect.kind_ == Kind::pixelate) return effect.length_;
    return effect.length_ * radii_in_three_deviations + length(effect.offset_);
}

void EffectAccess::apply(const Effect& effect, gfx::Renderer& renderer, Surfaces& surfaces, Filter filter,
                         effects::Picture& picture) {
    effects::Passes passes{renderer};
    gfx::RenderTarget& target = picture.target;
    const std::array<float, 20>& numbers = effect.numbers_;
    const Vec2 pixels = picture.density() * effect.length_;
    switch (effect.kind_) {
    case Kind::none:
        break;
    case Kind::blur:
        target = passes.blur(target, pixels / 2);
        break;
    case Kind::halo:
        target = passes.halo(target, pixels / 2, effect.offset_ * picture.density(),
                             {numbers[0], numbers[1], numbers[2], numbers[3]}, numbers[4]);
        break;
    case Kind::bloom:
        target = passes.bloom(target, pixels / 2, numbers[0], numbers[1]);
        break;
    case Kind::color_matrix:
        target = passes.color_matrix(target, numbers);
        break;
    case Kind::pixelate:
        target = passes.pixelate(target, pixels, picture.to_pixels.origin);
        break;
    case Kind::shader:
        target = shaded_target(renderer, picture, {}, surfaces.shading_of(surface(effect)), filter);
        break;
    case Kind::lighting:
        target = shaded_target(renderer, picture, picture.to_world, surfaces.shading_of(surface(effect)), filter);
        break;
    }
}

Effect effect::blur(float radius) {
    require_within(radius, 0, longest_effect_length, "effect::blur: the radius");
    return EffectAccess::make(EffectKind::blur, radius);
}

Effect effect::glow(float radius, Color color, float strength) {
    require_within(radius, 0, longest_effect_length, "effect::glow: the radius");
    require_finite(color, "effect::glow: the colour");
    require_not_negative(strength, "effect::glow: the strength");
    return halo_effect(radius, {}, color, strength);
}

Effect effect::shadow(Vec2 offset, float radius, Color color) {
    require_within(length(offset), 0, longest_effect_length, "effect::shadow: the offset's length");
    require_within(radius, 0, longest_effect_length, "effect::shadow: the radius");
    require_finite(color, "effect::shadow: the colour");
    return halo_effect(radius, offset, color, 1);
}

Effect effect::bloom(float radius, float threshold, float strength) {
    require_within(radius, 0, longest_effect_length, "effect::bloom: the radius");
    require_within(threshold, 0, 1, "effect::bloom: the threshold");
    require_not_negative(strength, "effect::bloom: the strength");
    return EffectAccess::make(EffectKind::bloom, radius, {}, {threshold, strength});
}

Effect effect::color_matrix(const ColorMatrix& matrix) {
    std::array<float, 20> numbers{};
    for (std::size_t row = 0; row < 4; ++row) {
        std::copy_n(matrix.rows[row].begin(), 4, &numbers[4 * row]);
        numbers[16 + row] = matrix.rows[row][4];
    }
    for (const float number : numbers) {
        require_finite(number, "effect::color_matrix: an entry");
    }
    return EffectAccess::make(EffectKind::color_matrix, 0, {}, numbers);
}

Effect effect::pixelate(float size) {
    require_within(size, 0, longest_effect_length, "effect::pixelate: the size");
    return EffectAccess::make(EffectKind::pixelate, size);
}

Effect effect::shader(const Shader& shader) {
    if (!shader) fail("effect::shader: there is no shader");
    return EffectAccess::make(EffectKind::shader, 0, {}, {}, {.shader = shader});
}

Effect effect::lighting(const Lighting& lighting) {
    return EffectAccess::make(EffectKind::lighting, 0, {}, {}, {.lighting = lighting});
}

}  // namespace puck
