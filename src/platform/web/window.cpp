// The window in a browser is the page's canvas, which fills its frame. The desktop's units are CSS pixels.

#include "platform/window.hpp"

#include "core/format.hpp"
#include "platform/web/page_events.hpp"

#include <utility>

namespace puck::platform {
namespace {

/// The canvas as window.js last measured it.
struct CanvasMeasures {
    Vec2 size;
    Vec2 pixel_size;
    input::SafeInsets safe_insets;

    friend bool operator==(const CanvasMeasures&, const CanvasMeasures&) = default;
};
static_assert(sizeof(CanvasMeasures) == 8 * sizeof(float));

}  // namespace

extern "C" {
// canvas_context.js
int puck_gl_create(bool is_shown);
void puck_gl_destroy(int handle);
void puck_gl_bind(int handle);
bool puck_gl_is_lost(int handle);
std::uint32_t puck_gl_generation(int handle);
// window.js
void puck_window_open();
void puck_window_close();
void puck_window_measure(void* measures);
bool puck_window_is_hidden();
bool puck_window_is_focused();
bool puck_window_is_full_screen();
void puck_window_set_full_screen(bool on);
void puck_window_set_title(const char* title);
void puck_window_set_icon(const void* pixels, int width, int height);
void puck_window_set_clipboard(const char* text);
void puck_window_show_message(const char* message);
// pointers.js
void puck_pointers_set_cursor(const void* pixels, int width, int height, float scale, float hot_x, float hot_y);
void puck_pointers_set_mode(bool is_visible, bool is_relative);
// text_entry.js
void puck_text_entry_set(bool is_on, float left, float bottom, float width, float height);
// pads.js
void puck_pads_poll();
void puck_pads_rumble(int pad, float low, float high, double milliseconds);
}

struct Window::State {
    void apply_mouse(bool visible, MouseMode mode) {
        if (visible == is_cursor_visible && mode == mouse_mode) return;
        is_cursor_visible = visible;
        mouse_mode = mode;
        puck_pointers_set_mode(visible, mode == MouseMode::relative);
    }

    int context = 0;
    CanvasMeasures measures{};
    std::uint32_t drawn_generation = 0;
    bool needs_repaint = false;
    bool is_cursor_visible = true;
    MouseMode mouse_mode = MouseMode::free;
    std::optional<Rect> text_area;
};

Window::Window(const WindowOptions& options) : is_shown_{options.is_shown}, state_{std::make_unique<State>()} {
    state_->context = puck_gl_create(is_shown_);
    if (state_->context == 0) fail("this game needs WebGL 2, which this browser does not have or has turned off");
    if (!is_shown_) return;
    puck_window_open();
    puck_window_measure(&state_->measures);
    set_title(options.title);
    if (options.full_screen) set_full_screen(true);
}

Window::~Window() {
    release();
    if (is_shown_) {
        set_text_input(std::nullopt);
        state_->apply_mouse(/*visible=*/true, MouseMode::free);
        puck_window_close();
        page_events().clear();
    }
    puck_gl_destroy(state_->context);
}

GlContext::Function Window::find_function(const char*) const {
    return nullptr;
}

bool Window::is_lost() const {
    return puck_gl_is_lost(state_->context);
}

std::uint32_t Window::generation() const {
    return puck_gl_generation(state_->context);
}

void Window::bind() {
    puck_gl_bind(state_->context);
}

void Window::unbind() noexcept {
    puck_gl_bind(0);
}

// The browser shows the canvas after each animation frame, in step with the display, and sizes it with its frame.
void Window::swap() {}

bool Window::vsync() const {
    return true;
}

void Window::set_vsync(bool) {}

void Window::set_size(Vec2) {}

void Window::set_title(const std::string& title) {
    puck_window_set_title(title.c_str());
}

void Window::set_icon(PixelView icon) {
    if (!icon.pixels.empty()) puck_window_set_icon(icon.pixels.data(), icon.width, icon.height);
}

bool Window::full_screen() const {
    return puck_window_is_full_screen();
}

void Window::set_full_screen(bool on) {
    puck_window_set_full_screen(on);
}

void Window::set_cursor_visible(bool visible) {
    state_->apply_mouse(visible, state_->mouse_mode);
}

void Window::set_mouse_mode(MouseMode mode) {
    state_->apply_mouse(state_->is_cursor_visible, mode);
}

void Window::set_cursor(const CursorPicture& picture) {
    const PixelView& image = picture.image;
    const float scale = image.pixels.empty() ? 1 : static_cast<float>(image.width) / picture.size.x;
    puck_pointers_set_cursor(image.pixels.data(), image.width, image.height, scale, picture.anchor.x * picture.size.x,
                             (1 - picture.anchor.y) * picture.size.y);
}

void Window::rumble(int pad, const Rumble& rumble) {
    if (focused()) puck_pads_rumble(pad, rumble.low, rumble.high, rumble.duration.count() * 1000);
}

void Window::add_pad_mappings(std::string_view, const std::string&) {}

Vec2 Window::position() const {
    return {};
}

Vec2 Window::size() const {
    return state_->measures.size;
}

PixelSize Window::drawable_size() const {
    const Vec2 pixels = state_->measures.pixel_size;
    return {static_cast<int>(pixels.x), static_cast<int>(pixels.y)};
}

input::SafeInsets Window::safe_insets() const {
    return state_->measures.safe_insets;
}

bool Window::minimized() const {
    return puck_window_is_hidden() || is_lost();
}

bool Window::focused() const {
    return puck_window_is_focused();
}

void Window::poll(std::vector<input::Event>& events) {
    const CanvasMeasures before = state_->measures;
    puck_window_measure(&state_->measures);
    if (state_->measures != before || std::exchange(state_->drawn_generation, generation()) != generation()) {
        state_->needs_repaint = true;
    }
    puck_pads_poll();
    events.clear();
    events.swap(page_events());
}

bool Window::take_close_request() {
    return false;
}

bool Window::take_repaint_request() {
    return std::exchange(state_->needs_repaint, false);
}

void Window::set_text_input(std::optional<Rect> area) {
    if (std::exchange(state_->text_area, area) == area) return;
    const Rect box = area.value_or(Rect{});
    puck_text_entry_set(area.has_value(), box.min.x, box.min.y, box.width(), box.height());
}

void Window::set_clipboard_text(const std::string& text) {
    puck_window_set_clipboard(text.c_str());
}

std::shared_ptr<void> hold_display() {
    return std::make_shared<bool>();
}

bool show_message_box(const std::string&, const std::string& message) {
    puck_window_show_message(message.c_str());
    return true;
}

}  // namespace puck::platform
