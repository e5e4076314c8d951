#pragma once

// Steps from one whole target to another. All work on premultiplied colour, so no edge darkens.

#include "gfx/renderer.hpp"

#include <puck/core/color.hpp>

#include <array>

namespace puck::effects {

/// Lengths are in the source's pixels.
class Passes {
public:
    using Target = gfx::RenderTarget;

    explicit Passes(gfx::Renderer& renderer) : renderer_{&renderer} {}

    Target blur(const Target& source, Vec2 deviation);
    /// `color` is premultiplied.
    Target halo(const Target& source, Vec2 deviation, Vec2 offset, Color color, float strength);
    Target bloom(const Target& source, Vec2 deviation, float threshold, float strength);
    /// Four rows of weights, and then the four constants.
    Target color_matrix(const Target& source, const std::array<float, 20>& matrix);
    /// `corner` is that of any one block.
    Target pixelate(const Target& source, Vec2 block, Vec2 corner);
    Target mask(const Target& source, const Target& mask, bool inverted);
    /// What gives `source` when it is laid over `backdrop`, on which that was drawn.
    Target lift(const Target& source, const Target& backdrop);

private:
    /// The result is of the source's size, unless another is given.
    Target run(const Target& source, const gfx::Shading& shading, Vec2 size = {});
    /// The result may be smaller than the source, and stands for all of it.
    Target reduced_blur(Target source, Vec2 deviation);
    Target blur_along(const Target& source, Vec2 direction, float deviation);

    gfx::Renderer* renderer_;
};

}  // namespace puck::effects
