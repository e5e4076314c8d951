#include "platform/window.hpp"

#include "core/format.hpp"
#include "core/require.hpp"
#include "platform/native/desktop.hpp"
#include "platform/native/foreign_allocations.hpp"
#include "platform/system.hpp"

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

/// How many of SDL's coordinates make one of the desktop's units: the player's scale under X11 and Windows, where
/// they are pixels, and 1 elsewhere.
float content_scale_of(SDL_DisplayID display) {
    const float scale = SDL_GetDisplayContentScale(display);
    return scale > 0 ? scale : 1;
}

/// From the desktop's units to SDL's coordinates, shrunk to fit the display.
PixelSize fitted_window_size(Vec2 size, SDL_DisplayID display) {
    constexpr int longest_side = 16384;
    SDL_Rect room{};
    if (!SDL_GetDisplayUsableBounds(display, &room)) room = {0, 0, longest_side, longest_side};
    const Vec2 factors = Vec2{room.w, room.h} / size;
    const Vec2 fitted = size * std::min({content_scale_of(display), factors.x, factors.y});
    return {std::max(1, static_cast<int>(std::lround(fitted.x))), std::max(1, static_cast<int>(std::lround(fitted.y)))};
}

/// It borrows the pixels, which SDL only reads.
std::shared_ptr<SDL_Surface> surface_of(PixelView image) {
    return {SDL_CreateSurfaceFrom(image.width, image.height, SDL_PIXELFORMAT_RGBA32,
                                  const_cast<Pixel*>(image.pixels.data()), image.width * 4),
            SDL_DestroySurface};
}

SDL_Cursor* make_cursor(const CursorPicture& picture, float content_scale) {
    const auto whole = [](float length) { return std::max(1, static_cast<int>(std::lround(length))); };
    const int width = whole(picture.size.x * content_scale);
    const int height = whole(picture.size.y * content_scale);
    const bool is_multiple = width % picture.image.width == 0;
    const std::shared_ptr<SDL_Surface> scaled{
        SDL_ScaleSurface(surface_of(picture.image).get(), width, height,
                         is_multiple ? SDL_SCALEMODE_NEAREST : SDL_SCALEMODE_LINEAR),
        SDL_DestroySurface};
    const Vec2 hot_spot = Vec2{picture.anchor.x, 1 - picture.anchor.y} * Vec2{width, height};
    return SDL_CreateColorCursor(scaled.get(), std::min(static_cast<int>(hot_spot.x), width - 1),
                                 std::min(static_cast<int>(hot_spot.y), height - 1));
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
    bool has_flag(SDL_WindowFlags flag) const;
    bool has_news();
    float content_scale() const { return content_scale_of(SDL_GetDisplayForWindow(window)); }
    void apply_wanted_size();

    WindowOptions options;
    std::shared_ptr<Desktop> desktop;
    SDL_Window* window = nullptr;
    SDL_GLContext context = nullptr;
    Inbox inbox;
    std::optional<Rect> text_area;
    /// From set_size(), until full screen is over.
    std::optional<Vec2> wanted_size;
    SDL_Cursor* cursor = nullptr;
    bool cursor_visible = true;
    MouseMode mouse_mode = MouseMode::free;
    bool vsync = false;
    bool needs_repaint = false;
};

Window::State::~State() {
    const auto lock = lock_sdl();
    if (window != nullptr) {
        if (!cursor_visible) SDL_ShowCursor();
        if (cursor) SDL_DestroyCursor(cursor);
        if (options.is_shown) desktop->remove(inbox);
        SDL_GL_DestroyContext(context);
        SDL_DestroyWindow(window);
    }
    desktop.reset();  // under the lock
}

void Window::State::open() {
    // Nobody polls such a window, so Ctrl+C must not become an event. SDL forgets the hint when it ends.
    if (!options.is_shown) SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    desktop = Desktop::connect();
    if (!try_open(options.flavor)) {
        const std::string reason = SDL_GetError();  // the first, as few desktops have OpenGL ES at all
        if (options.flavor != GlFlavor::any || !try_open(GlFlavor::embedded)) {
            fail("No window with OpenGL 3.3 or OpenGL ES 3.0 can be opened ({}). Install the graphics card's driver; "
                 "on Debian, libgl1 and libgl1-mesa-dri.",
                 reason);
        }
    }
    keep_gl_driver_for_leak_check();
    if (!options.is_shown) return;
    inbox.window = window;
    desktop->add(inbox);
    if (const std::optional<Vec2> place = options.position) {
        SDL_SetWindowPosition(window, static_cast<int>(place->x), static_cast<int>(place->y));
    } else {
        SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
    SDL_ShowWindow(window);
    if (options.full_screen) SDL_SyncWindow(window);
}

bool Window::State::try_open(GlFlavor flavor) {
    const ForeignAllocations in_driver;
    request_gl_version(flavor);
    const PixelSize size = fitted_window_size(options.size, SDL_GetPrimaryDisplay());
    window = SDL_CreateWindow(options.title.c_str(), size.width, size.height, window_flags(options));
    if (!window) return false;
    context = SDL_GL_CreateContext(window);
    if (!context) SDL_DestroyWindow(std::exchange(window, nullptr));
    return context != nullptr;
}

bool Window::State::has_flag(SDL_WindowFlags flag) const {
    const auto lock = lock_sdl();
    return (SDL_GetWindowFlags(window) & flag) != 0;
}

bool Window::State::has_news() {
    const auto lock = lock_sdl();
    desktop->deliver_events();
    return inbox.changed || !inbox.events.empty();
}

void Window::State::apply_wanted_size() {
    if (!wanted_size || has_flag(SDL_WINDOW_FULLSCREEN)) return;
    const PixelSize fitted = fitted_window_size(*std::exchange(wanted_size, {}), SDL_GetDisplayForWindow(window));
    if (has_flag(SDL_WINDOW_MAXIMIZED)) SDL_RestoreWindow(window);
    SDL_SetWindowSize(window, fitted.width, fitted.height);
    SDL_SyncWindow(window);
}

Window::Window(const WindowOptions& options) : is_shown_{options.is_shown}, state_{std::make_unique<State>(options)} {
    require_positive(options.size, "Window: the size");
    // SDL makes contexts current while it opens a window, so that happens in bind(), where no other one is.
    make_current();
    if (is_shown_) set_vsync(options.vsync);
    release();
}

Window::~Window() {
    release();
}

void Window::bind() {
    const auto lock = lock_sdl();
    if (state_->window == nullptr) return state_->open();
    if (!SDL_GL_MakeCurrent(state_->window, state_->context)) {
        fail("The window's OpenGL context cannot be used: {}", SDL_GetError());
    }
}

void Window::unbind() noexcept {
    const auto lock = lock_sdl();
    SDL_GL_MakeCurrent(state_->window, nullptr);
}

GlContext::Function Window::find_function(const char* name) const {
    const auto lock = lock_sdl();
    return SDL_GL_GetProcAddress(name);
}

// A desktop's driver keeps a context for as long as the program runs.
bool Window::is_lost() const {
    return false;
}

std::uint32_t Window::generation() const {
    return 0;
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
    if (SDL_GL_SetSwapInterval(on ? 1 : 0)) state_->vsync = on;
}

void Window::set_title(const std::string& title) {
    const auto lock = lock_sdl();
    SDL_SetWindowTitle(state_->window, title.c_str());
}

void Window::set_icon(PixelView icon) {
    const auto lock = lock_sdl();
    if (!SDL_SetWindowIcon(state_->window, surface_of(icon).get())) {
        warn("The window's icon cannot be set: {}", SDL_GetError());
    }
}

void Window::set_size(Vec2 size) {
    require_positive(size, "Window::set_size: the size");
    const auto lock = lock_sdl();
    state_->wanted_size = size;
    state_->apply_wanted_size();
}

bool Window::full_screen() const {
    return state_->has_flag(SDL_WINDOW_FULLSCREEN);
}

void Window::set_full_screen(bool on) {
    const auto lock = lock_sdl();
    if (on == full_screen()) return;
    if (!SDL_SetWindowFullscreen(state_->window, on)) warn("Full screen cannot be switched: {}", SDL_GetError());
    SDL_SyncWindow(state_->window);  // waits a tenth of a second at most for X11's window manager
}

void Window::set_cursor_visible(bool visible) {
    if (std::exchange(state_->cursor_visible, visible) == visible) return;
    const auto lock = lock_sdl();
    visible ? SDL_ShowCursor() : SDL_HideCursor();
}

void Window::set_mouse_mode(MouseMode mode) {
    const MouseMode before = std::exchange(state_->mouse_mode, mode);
    if (before == mode) return;
    const auto lock = lock_sdl();
    const Vec2 place = state_->inbox.mouse_place;
    if (before == MouseMode::relative && focused()) SDL_WarpMouseInWindow(state_->window, place.x, place.y);
    if (!SDL_SetWindowRelativeMouseMode(state_->window, mode == MouseMode::relative) ||
        !SDL_SetWindowMouseGrab(state_->window, mode == MouseMode::confined)) {
        warn("The mouse cannot be held in the window: {}", SDL_GetError());
    }
}

void Window::set_cursor(const CursorPicture& picture) {
    const auto lock = lock_sdl();
    SDL_Cursor* cursor = nullptr;
    if (!picture.image.pixels.empty()) {
        cursor = make_cursor(picture, state_->content_scale());
        if (!cursor) return warn("The cursor's picture cannot be set: {}", SDL_GetError());
        SDL_SetCursor(cursor);
    }
    // Where the one that shows is destroyed, SDL goes back to the arrow.
    if (SDL_Cursor* old = std::exchange(state_->cursor, cursor)) SDL_DestroyCursor(old);
}

void Window::rumble(int pad, const Rumble& rumble) {
    const auto lock = lock_sdl();
    if (focused()) state_->desktop->gamepads().rumble(pad, rumble);
}

void Window::add_pad_mappings(std::string_view lines, const std::string& file_name) {
    const auto lock = lock_sdl();
    state_->desktop->gamepads().add_mappings(lines, file_name);
}

Vec2 Window::position() const {
    const auto lock = lock_sdl();
    int x = 0;
    int y = 0;
    SDL_GetWindowPosition(state_->window, &x, &y);
    return {x, y};
}

Vec2 Window::size() const {
    const auto lock = lock_sdl();
    const Vec2 units = state_->inbox.window_size() / state_->content_scale();
    return {std::max(std::round(units.x), 1.0f), std::max(std::round(units.y), 1.0f)};
}

PixelSize Window::drawable_size() const {
    const auto lock = lock_sdl();
    const Vec2 pixels = state_->inbox.pixel_size();
    return {static_cast<int>(pixels.x), static_cast<int>(pixels.y)};
}

input::SafeInsets Window::safe_insets() const {
    const auto lock = lock_sdl();
    SDL_Rect safe{};
    if (!SDL_GetWindowSafeArea(state_->window, &safe)) return {};
    const Vec2 whole = state_->inbox.window_size();
    const auto in_units = [&](Vec2 widths) { return clamped(widths, {{}, whole}) / state_->content_scale(); };
    return {in_units({safe.x, whole.y - static_cast<float>(safe.y + safe.h)}),
            in_units({whole.x - static_cast<float>(safe.x + safe.w), safe.y})};
}

double Window::refresh_rate() const {
    const auto lock = lock_sdl();
    const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(state_->window));
    return mode != nullptr && mode->refresh_rate > 0 ? mode->refresh_rate : 60;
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
    state_->apply_wanted_size();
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
        const Vec2 size = state_->inbox.window_size();
        const Rect whole{{}, state_->inbox.pixel_size()};
        const Vec2 scale = size / whole.size();
        const Rect place{clamped(area->min, whole) * scale, clamped(area->max, whole) * scale};
        const SDL_Rect rect{static_cast<int>(place.min.x), static_cast<int>(size.y - place.max.y),
                            static_cast<int>(place.width()), static_cast<int>(place.height())};
        SDL_SetTextInputArea(state_->window, &rect, 0);
    }
    state_->text_area = area;
    if (std::exchange(state_->inbox.wants_text, area.has_value()) == area.has_value()) return;
    area ? SDL_StartTextInput(state_->window) : SDL_StopTextInput(state_->window);
}

void Window::set_clipboard_text(const std::string& text) {
    const auto lock = lock_sdl();
    if (!SDL_SetClipboardText(text.c_str())) warn("The clipboard cannot be set: {}", SDL_GetError());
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
