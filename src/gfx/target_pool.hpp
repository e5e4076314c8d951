#pragma once

#include "gfx/primitives.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace puck::gfx {

/// A framebuffer and the page that it draws on, whose row 0 is the bottom. A window has zero for both.
struct TargetSurface {
    std::uint32_t framebuffer = 0;
    PageId page = PageId::none;
    int width = 0;
    int height = 0;
    std::uint64_t last_frame = 0;
};

/// An offscreen picture, on loan from a renderer's pool. It keeps its pixels, from frame to frame too, until the last
/// copy of this handle ends. It is safe to hold after the renderer has gone.
class RenderTarget {
public:
    RenderTarget() = default;

    /// False too once its pixels have gone with a lost context, so whoever keeps one draws it again.
    explicit operator bool() const;
    /// In pixels.
    int width() const;
    int height() const;
    /// For drawing it as a texture, anywhere but into itself.
    Placement placement() const;

private:
    friend class Renderer;

    std::shared_ptr<TargetSurface> surface_;
};

/// Lends surfaces, and takes each back when only its own pointer is left.
class TargetPool {
public:
    TargetPool() = default;
    /// Leaves the surfaces that are still on loan without a page.
    ~TargetPool();
    TargetPool(const TargetPool&) = delete;
    TargetPool& operator=(const TargetPool&) = delete;

    /// Deletes what has long been idle.
    void begin_frame();
    /// Its pixels are left as they were. May change which framebuffer is bound.
    std::shared_ptr<TargetSurface> acquire(int width, int height);
    bool owns(const std::shared_ptr<TargetSurface>& surface) const;
    std::size_t bytes() const {
        std::size_t sum = 0;
        for (const std::shared_ptr<TargetSurface>& surface : surfaces_) {
            sum += sizeof(Pixel) * surface->width * surface->height;
        }
        return sum;
    }
    int size() const { return static_cast<int>(surfaces_.size()); }

private:
    void delete_idle(std::uint64_t frames);

    std::vector<std::shared_ptr<TargetSurface>> surfaces_;
    std::uint64_t frame_ = 0;
};

}  // namespace puck::gfx
