#include "platform/native/gl_window.hpp"

#include "core/format.hpp"
#include "platform/native/foreign_allocations.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck::platform {
namespace {

void request_gl_version(GlFlavor flavor) {
    const bool embedded = flavor == GlFlavor::embedded;
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        embedded ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, embedded ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

SDL_WindowFlags window_flags(const WindowOptions& options) {
    SDL_WindowFlags flags = SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_HIGH_PIXEL_DENSITY;
    if (options.resizable) flags |= SDL_WINDOW_RESIZABLE;
    if (options.full_screen) flags |= SDL_WINDOW_FULLSCREEN;
    return flags;
}

}  // namespace

float content_scale_of(SDL_DisplayID display) {
    const float scale = SDL_GetDisplayContentScale(display);
    return scale > 0 ? scale : 1;
}

PixelSize fitted_window_size(Vec2 size, SDL_DisplayID display) {
    constexpr int longest_side = 16384;
    SDL_Rect room{};
    if (!SDL_GetDisplayUsableBounds(display, &room)) room = {0, 0, longest_side, longest_side};
    const Vec2 factors = Vec2{room.w, room.h} / size;
    const Vec2 fitted = size * std::min({content_scale_of(display), factors.x, factors.y});
    return {std::max(1, static_cast<int>(std::lround(fitted.x))), std::max(1, static_cast<int>(std::lround(fitted.y)))};
}

GlWindow::GlWindow(const WindowOptions& options) {
    const auto lock = lock_sdl();
    std::shared_ptr<Desktop> desktop = Desktop::connect();  // local, so that a failure lets go of it under the lock
    if (!try_open(options, options.flavor)) {
        const std::string reason = SDL_GetError();  // the first, as few desktops have OpenGL ES at all
        if (options.flavor != GlFlavor::any || !try_open(options, GlFlavor::embedded)) {
            fail(
                "No window with OpenGL 3.3 or OpenGL ES 3.0 can be opened ({}). Install the graphics card's driver; on "
                "Debian, libgl1 and libgl1-mesa-dri.",
                reason);
        }
    }
    keep_gl_driver_for_leak_check();
    desktop_ = std::move(desktop);
}

GlWindow::~GlWindow() {
    const auto lock = lock_sdl();
    SDL_GL_DestroyContext(context_);
    SDL_DestroyWindow(window_);
    desktop_.reset();
}

bool GlWindow::try_open(const WindowOptions& options, GlFlavor flavor) {
    const ForeignAllocations in_driver;
    request_gl_version(flavor);
    const PixelSize size = fitted_window_size(options.size, SDL_GetPrimaryDisplay());
    window_ = SDL_CreateWindow(options.title.c_str(), size.width, size.height, window_flags(options));
    if (!window_) return false;
    context_ = SDL_GL_CreateContext(window_);
    if (!context_) SDL_DestroyWindow(std::exchange(window_, nullptr));
    return context_ != nullptr;
}

void GlWindow::bind() {
    const auto lock = lock_sdl();
    if (!SDL_GL_MakeCurrent(window_, context_)) fail("The window's OpenGL context cannot be used: {}", SDL_GetError());
}

void GlWindow::unbind() noexcept {
    const auto lock = lock_sdl();
    SDL_GL_MakeCurrent(window_, nullptr);
}

GlContext::Function GlWindow::find_function(const char* name) {
    const auto lock = lock_sdl();
    return SDL_GL_GetProcAddress(name);
}

}  // namespace puck::platform
