#include "platform/window.hpp"

#include "core/format.hpp"
#include "core/require.hpp"
#include "platform/sdl/desktop.hpp"
#include "platform/sdl/foreign_allocations.hpp"
#include "platform/system.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck::platform {
namespace {

/// A size in whole units that fits the display.
PixelSize fitted_window_size(Vec2 size, int display) {
    constexpr int longest_side = 16384;
    SDL_Rect room{};
    if (SDL_GetDisplayUsableBounds(display, &room) != 0) room = {0, 0, longest_side, longest_side};
    const Vec2 factors = Vec2{room.w, room.h} / size;
    const Vec2 fitted = size * std::min({1.0f, factors.x, factors.y});
    return {std::max(1, static_cast<int>(std::lround(fitted.x))), std::max(1, static_cast<int>(std::lround(fitted.y)))};
}

void request_gl_version(GlFlavor flavor) {
    const bool embedded = flavor == GlFlavor::embedded;
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        embedded ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, embedded ? 0 : 3);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

Uint32 window_flags(const WindowOptions& options) {
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN;  // shown once its context is known to work
    if (options.resizable) flags |= SDL_WINDOW_RESIZABLE;
    if (options.high_dpi) flags |= SDL_WINDOW_ALLOW_HIGHDPI;
    if (options.full_screen) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    return flags;
}

}  // namespace

struct Window::State {
    explicit State(WindowOptions window_options) : options{std::move(window_options)} {}
    ~State();
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    /// Makes the window and its context, and leaves that current.
    void open();
    bool try_open(GlFlavor flavor);
    bool has_flag(Uint32 flag) const;
    bool has_news();

    WindowOptions options;
    std::shared_ptr<Desktop> desktop;
    SDL_Window* window = nullptr;
    SDL_GLContext context = nullptr;
    Inbox inbox;
    std::optional<Rect> text_area;
    bool vsync = false;
    bool needs_repaint = false;
};

Window::State::~State() {
    const auto lock = lock_sdl();
    if (window) {
        desktop->remove(inbox);
        SDL_GL_DeleteContext(context);
        SDL_DestroyWindow(window);
    }
    desktop.reset();
}

void Window::State::open() {
    desktop = Desktop::connect();
    const bool opened = (options.flavor != GlFlavor::embedded && try_open(GlFlavor::desktop)) ||
                        (options.flavor != GlFlavor::desktop && try_open(GlFlavor::embedded));
    if (!opened) {
        fail("No window with OpenGL 3.3 or OpenGL ES 3.0 can be opened ({}). Install a graphics driver; on Debian, "
             "libgl1 and libgl1-mesa-dri.",
             SDL_GetError());
    }
    keep_gl_driver_for_leak_check();
    inbox.window = window;
    desktop->add(inbox);
    SDL_ShowWindow(window);
}

bool Window::State::try_open(GlFlavor flavor) {
    const ForeignAllocations in_driver;
    request_gl_version(flavor);
    const PixelSize size = fitted_window_size(options.size, 0);
    window = SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                              size.height, window_flags(options));
    if (!window) return false;
    context = SDL_GL_CreateContext(window);
    if (!context) SDL_DestroyWindow(std::exchange(window, nullptr));
    return context != nullptr;
}

bool Window::State::has_flag(Uint32 flag) const {
    const auto lock = lock_sdl();
    return (SDL_GetWindowFlags(window) & flag) != 0;
}

bool Window::State::has_news() {
    const auto lock = lock_sdl();
    desktop->deliver_events();
    return inbox.changed || !inbox.events.empty();
}

Window::Window(const WindowOptions& options) : state_{std::make_unique<State>(options)} {
    require_positive(options.size, "Window: the size");
    // SDL makes contexts current while it opens a window, so that happens in bind(), where no other one is.
    make_current();
    set_vsync(options.vsync);
    release();
}

Window::~Window() {
    release();
}

void Window::bind() {
    const auto lock = lock_sdl();
    if (!state_->window) return state_->open();
    if (SDL_GL_MakeCurrent(state_->window, state_->context) != 0) {
        fail("The window's OpenGL context cannot be used: {}", SDL_GetError());
    }
}

void Window::unbind() noexcept {
    const auto lock = lock_sdl();
    SDL_GL_MakeCurrent(state_->window, nullptr);
}

void Window::swap() {
    make_current();
    // Not locked, or one window's wait for the display would hold up the others.
    SDL_GL_SwapWindow(state_->window);
}

bool Window::vsync() const {
    return state_->vsync;
}

void Window::set_vsync(bool on) {
    make_current();
    const auto lock = lock_sdl();
    if (SDL_GL_SetSwapInterval(on ? 1 : 0) == 0) state_->vsync = on;
}

void Window::set_title(const std::string& title) {
    const auto lock = lock_sdl();
    SDL_SetWindowTitle(state_->window, title.c_str());
}

void Window::set_size(Vec2 size) {
    require_positive(size, "Window::set_size: the size");
    const auto lock = lock_sdl();
    const PixelSize fitted = fitted_window_size(size, SDL_GetWindowDisplayIndex(state_->window));
    SDL_SetWindowSize(state_->window, fitted.width, fitted.height);
}

bool Window::full_screen() const {
    return state_->has_flag(SDL_WINDOW_FULLSCREEN);
}

void Window::set_full_screen(bool on) {
    const auto lock = lock_sdl();
    if (SDL_SetWindowFullscreen(state_->window, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0) {
        warn("Full screen cannot be switched: {}", SDL_GetError());
    }
}

void Window::set_cursor_visible(bool visible) {
    const auto lock = lock_sdl();
    SDL_ShowCursor(visible ? SDL_ENABLE : SDL_DISABLE);
}

Vec2 Window::size() const {
    const auto lock = lock_sdl();
    PixelSize units;
    SDL_GetWindowSize(state_->window, &units.width, &units.height);
    return {std::max(units.width, 1), std::max(units.height, 1)};
}

PixelSize Window::drawable_size() const {
    const auto lock = lock_sdl();
    PixelSize size;
    SDL_GL_GetDrawableSize(state_->window, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

double Window::refresh_rate() const {
    const auto lock = lock_sdl();
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(state_->window), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

bool Window::minimized() const {
    return state_->has_flag(SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

bool Window::focused() const {
    const auto lock = lock_sdl();
    return state_->inbox.focused;
}

void Window::poll(std::vector<input::Event>& events) {
    const auto lock = lock_sdl();
    state_->desktop->deliver_events();
    events.clear();
    events.swap(state_->inbox.events);
    if (std::exchange(state_->inbox.changed, false)) state_->needs_repaint = true;
}

bool Window::wait(Seconds timeout) {
    // SDL's own wait would keep its lock from other windows, and with a pad plugged in it polls every millisecond.
    constexpr Seconds longest_sleep = 10ms;
    const Seconds deadline = monotonic_time() + timeout;
    while (!state_->has_news()) {
        const Seconds now = monotonic_time();
        if (!(now < deadline)) return false;
        sleep_until(std::min(deadline, now + longest_sleep));
    }
    return true;
}

bool Window::take_close_request() {
    const auto lock = lock_sdl();
    return std::exchange(state_->inbox.close_requested, false);
}

bool Window::take_repaint_request() {
    return std::exchange(state_->needs_repaint, false);
}

void Window::set_text_input(std::optional<Rect> area) {
    if (area == state_->text_area) return;
    const auto lock = lock_sdl();
    if (area) {
        require_valid(*area, "Window::set_text_input: the area");
        PixelSize units;
        SDL_GetWindowSize(state_->window, &units.width, &units.height);
        const PixelSize pixels = drawable_size();
        const Rect whole{{}, {pixels.width, pixels.height}};
        const Vec2 scale = Vec2{units.width, units.height} / whole.size();
        const Rect place{clamped(area->min, whole) * scale, clamped(area->max, whole) * scale};
        const SDL_Rect rect{static_cast<int>(place.min.x), units.height - static_cast<int>(place.max.y),
                            static_cast<int>(place.width()), static_cast<int>(place.height())};
        SDL_SetTextInputRect(&rect);
    }
    state_->text_area = area;
    state_->inbox.wants_text = area.has_value();
    state_->desktop->update_text_input();
}

void Window::set_clipboard_text(const std::string& text) {
    const auto lock = lock_sdl();
    if (SDL_SetClipboardText(text.c_str()) != 0) warn("The clipboard cannot be set: {}", SDL_GetError());
}

bool display_available() {
    return hold_display() != nullptr;
}

std::shared_ptr<void> hold_display() {
    const auto lock = lock_sdl();
    try {
        std::shared_ptr<Desktop> desktop = Desktop::connect();
        return {desktop.get(), [desktop](void*) mutable {
                    const auto release_lock = lock_sdl();
                    desktop.reset();
                }};
    } catch (const Error&) {
        return nullptr;
    }
}

}  // namespace puck::platform
