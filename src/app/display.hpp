#pragma once

#include "gfx/renderer.hpp"
#include "platform/window.hpp"

#include <puck/app/options.hpp>

#include <memory>

namespace puck::app {

/// Where an App draws: a window, or a picture in memory. A headless one makes no GL context until it is drawn on.
class Display {
public:
    Display(const AppOptions& options, std::optional<Vec2> position);
    ~Display();

    /// Null when headless.
    platform::Window* window() const { return window_; }
    gfx::Renderer& renderer();

    /// In the desktop's units.
    Vec2 size() const;
    /// In whole pixels.
    Vec2 pixel_size() const;
    void resize(Vec2 size);

private:
    std::unique_ptr<platform::GlContext> context_;
    platform::Window* window_ = nullptr;
    std::unique_ptr<gfx::Renderer> renderer_;
    Vec2 headless_size_;
    float headless_pixel_ratio_;
};

}  // namespace puck::app
