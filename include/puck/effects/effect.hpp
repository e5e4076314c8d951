#pragma once

#include <puck/effects/color_matrix.hpp>
#include <puck/gfx/shader.hpp>
#include <puck/scene/lighting.hpp>

#include <array>

namespace puck {

namespace detail {
struct EffectAccess;
}

/// One step that an EffectNode's picture goes through. It is a value, made by the functions in `effect`.
class Effect {
public:
    /// Changes nothing.
    Effect() = default;

    friend bool operator==(const Effect&, const Effect&) = default;

private:
    friend struct detail::EffectAccess;

    enum class Kind { none, blur, halo, bloom, color_matrix, pixelate, shader, lighting };

    Kind kind_ = Kind::none;
    float length_ = 0;
    Vec2 offset_;
    std::array<float, 20> numbers_{};
    Shader shader_;
    Lighting lighting_{.lit_by = Mask::none()};
};

/// Lengths are in the node's points. A negative length, or a number that is not finite, throws Error.
namespace effect {

/// A Gaussian blur, whose deviation is half of `radius`. A large one costs no more than a small one.
Effect blur(float radius);
/// A halo behind the picture's outline.
Effect glow(float radius, Color color = colors::white, float strength = 2);
Effect shadow(Vec2 offset, float radius, Color color = {0, 0, 0, 0.5});
/// What is brighter than `threshold`, from 0 to 1, spills its light around. This is the glow for a whole scene.
Effect bloom(float radius, float threshold = 0.6f, float strength = 1);
Effect color_matrix(const ColorMatrix& matrix);
/// Square blocks, on a grid through the node's origin.
Effect pixelate(float size);
/// Its `uv` runs across the node's picture.
Effect shader(const Shader& shader);
/// Lights the picture as one sprite: for tile maps, shapes and text.
Effect lighting(const Lighting& lighting = {});

}  // namespace effect
}  // namespace puck
