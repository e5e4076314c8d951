#include "app/display.hpp"

#include <algorithm>
#include <cmath>

namespace puck::app {

Display::Display(const AppOptions& options, std::optional<Vec2> position)
    : headless_size_{options.window_size}, headless_pixel_ratio_{options.pixel_ratio} {
    if (options.headless) return;
    auto window = std::make_unique<platform::Window>(platform::WindowOptions{
        .title = options.title,
        .size = options.window_size,
        .position = position,
        .resizable = options.resizable,
        .full_screen = options.full_screen,
        .vsync = options.loop == LoopMode::display,
    });
    window_ = window.get();
    context_ = std::move(window);
}

Display::~Display() = default;

gfx::Renderer& Display::renderer() {
    if (!context_) context_ = platform::make_headless_gl_context();
    if (!renderer_) renderer_ = std::make_unique<gfx::Renderer>(*context_);
    return *renderer_;
}

Vec2 Display::size() const {
    return window_ != nullptr ? window_->size() : headless_size_;
}

Vec2 Display::pixel_size() const {
    if (window_ != nullptr) return {window_->drawable_size().width, window_->drawable_size().height};
    const Vec2 pixels = headless_size_ * headless_pixel_ratio_;
    return {std::max(1.0f, std::round(pixels.x)), std::max(1.0f, std::round(pixels.y))};
}

void Display::resize(Vec2 size) {
    headless_size_ = size;
    if (window_ != nullptr) window_->set_size(size);
}

}  // namespace puck::app
