#pragma once

#include "drawing/surfaces.hpp"
#include "effects/picture.hpp"

#include <puck/effects/effect.hpp>

namespace puck::detail {

struct EffectAccess {
    using Kind = Effect::Kind;

    /// `length` is a radius, or the side of a block.
    static Effect make(Kind kind, float length, Vec2 offset = {}, const std::array<float, 20>& numbers = {},
                       const Surface& surface = {});
    /// How far it moves or spreads anything, in points.
    static float reach(const Effect& effect);
    /// Whether it must be given the whole picture, and not only the part that can be seen.
    static bool needs_whole_picture(const Effect& effect) {
        return effect.kind_ == Kind::shader || effect.lighting_.normal_map;
    }
    /// The part of it that can change while the value stays the same.
    static Surface surface(const Effect& effect) { return {effect.shader_, effect.lighting_}; }

    /// Replaces the picture's target. `filter` is how a shader reads it.
    static void apply(const Effect& effect, gfx::Renderer& renderer, Surfaces& surfaces, Filter filter,
                      effects::Picture& picture);
};

}  // namespace puck::detail
