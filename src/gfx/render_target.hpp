#pragma once

#include "gfx/primitives.hpp"

#include <memory>

namespace puck::gfx {

struct TargetSurface;

/// An offscreen picture, on loan from a renderer's pool. It keeps its pixels, from frame to frame too, until the last
/// copy of this handle ends. It is safe to hold after the renderer has gone.
class RenderTarget {
public:
    RenderTarget() = default;

    explicit operator bool() const { return surface_ != nullptr; }
    /// In pixels.
    int width() const;
    int height() const;
    /// For drawing it as a texture, anywhere but into itself.
    Placement placement() const;

private:
    friend class Renderer;

    std::shared_ptr<TargetSurface> surface_;
};

}  // namespace puck::gfx
