// Between the game and its window: requests go out, and what happens comes back as input, which a recording keeps.

#include "app/state.hpp"
#include "input/access.hpp"
#include "platform/system.hpp"

#include <utility>

namespace puck {
namespace {

bool is_full_screen_shortcut(const input::Event& event) {
    const auto* change = std::get_if<input::KeyChange>(&event);
    if (change == nullptr || !change->down || change->event.repeat) return false;
    return change->event.key == Key::enter && change->event.modifiers.alt;
}

platform::PixelView pixels_of(const Image& image) {
    return {image.width(), image.height(), image.pixels()};
}

}  // namespace

void App::State::take_window_events() {
    platform::Window* window = display.window();
    if (window != nullptr) {
        const Seconds start = platform::monotonic_time();
        apply_window_requests(*window);
        poll_window(*window);
        // Windows does not return from a poll while the window is dragged. That time is not the game's to make up.
        const Seconds held = platform::monotonic_time() - start;
        if (last_frame_time && held > game->services.tick_duration) *last_frame_time += held;
    } else if (const std::optional<Vec2> size = std::exchange(game->services.window.requests, {}).size) {
        display.resize(*size);
    }
    queue_window_changes();
    const Vec2 output = inspector ? inspector->take_events(window_events) : display.pixel_size();
    if (window_events.empty()) return;

    const Transform to_pixels =
        game->stack.top() != nullptr ? game->stack.top()->screen.screen_to_output(output) : Transform{};
    const Transform to_screen = to_pixels.inverse().value_or(Transform{});
    for (input::Event& event : window_events) {
        input::map_event(event, to_screen);
        detail::InputAccess::queue(game->input, std::move(event));
    }
}

void App::State::poll_window(platform::Window& window) {
    window.poll(window_events);
    if (window.take_close_request()) is_closed = true;
    // Here and not in a tick, so that it works in a replay too.
    if (std::erase_if(window_events, is_full_screen_shortcut) % 2 != 0) window.set_full_screen(!window.full_screen());
}

void App::State::queue_window_changes() {
    const auto tell = [this](auto& known, auto now, input::Event event) {
        if (std::exchange(known, now) != now) detail::InputAccess::queue(game->input, std::move(event));
    };
    const Vec2 size = display.size();
    tell(told.size, size, input::ViewResize{size});
    const platform::Window* window = display.window();
    if (window == nullptr) return;
    tell(told.full_screen, window->full_screen(), input::FullScreenChange{window->full_screen()});
    tell(told.vsync, window->vsync(), input::VsyncChange{window->vsync()});
    const input::SafeInsets insets = window->safe_insets();
    tell(told.safe_insets, insets, insets);
}

void App::State::apply_window_requests(platform::Window& window) {
    detail::WindowSettings& settings = game->services.window;
    const detail::WindowSettings::Requests requests = std::exchange(settings.requests, {});
    if (requests.full_screen) window.set_full_screen(told.full_screen = settings.full_screen);
    if (requests.size) window.set_size(*requests.size);
    if (requests.vsync) window.set_vsync(told.vsync = settings.vsync);
    if (requests.title) window.set_title(settings.title);
    if (requests.icon) window.set_icon(pixels_of(requests.icon->image()));
    if (const std::optional<Texture>& cursor = requests.cursor) {
        window.set_cursor({pixels_of(cursor->image()), cursor->size(), requests.cursor_anchor});
    }
    for (int pad = 0; pad < pad_slots; ++pad) {
        if (const auto rumble = detail::InputAccess::take_rumble(game->input, pad)) window.rumble(pad, *rumble);
    }
    if (!game->services.copied_text.empty()) window.set_clipboard_text(std::exchange(game->services.copied_text, {}));

    const detail::Screen* view = game->stack.top() != nullptr ? &game->stack.top()->screen : nullptr;
    window.set_cursor_visible(is_inspected() || (settings.cursor_visible && !(view != nullptr && view->hides_cursor)));
    // Whoever watches or inspects keeps their mouse.
    const bool is_played = view != nullptr && !replays.is_playing() && !is_inspected();
    window.set_mouse_mode(is_played ? view->mouse_mode : MouseMode::free);
    std::optional<Rect> text_area = detail::InputAccess::text_input_area(game->input);
    if (text_area && view != nullptr) text_area = view->screen_to_output(display.pixel_size()).bounds_of(*text_area);
    // Or the input method would go on composing in the next field.
    if (detail::InputAccess::take_text_input_stop(game->input)) window.set_text_input(std::nullopt);
    window.set_text_input(is_inspected() && inspector->text_area ? inspector->text_area : text_area);
}

void App::State::drop_window_requests() {
    detail::WindowSettings::Requests& requests = game->services.window.requests;
    requests.size = {};
    requests.full_screen = {};
    game->services.copied_text.clear();
    for (int pad = 0; pad < pad_slots; ++pad) {
        detail::InputAccess::take_rumble(game->input, pad);
    }
}

}  // namespace puck
