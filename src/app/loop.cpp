// The App's frames: the window's events, the clock and the pacing.

#include "app/state.hpp"
#include "core/require.hpp"
#include "input/access.hpp"
#include "platform/store_access.hpp"
#include "platform/system.hpp"

#include <algorithm>
#include <cmath>

namespace puck {
namespace {

// More time than this in one frame is a stall. Running its ticks would make the next frame longer still.
constexpr Seconds max_catch_up = 100ms;
// A save waits for the disk, so changes are gathered for a while.
constexpr Seconds autosave_interval = 2s;
// How long to sleep while paused, if no event comes.
constexpr Seconds paused_wait = 500ms;

// A frame that is long because of a low cap is no stall.
Seconds longest_frame(const AppOptions& options) {
    const Seconds longest = std::max<Seconds>(max_catch_up, 1.0s / options.tick_rate);
    return options.loop == LoopMode::timer ? std::max<Seconds>(longest, 2.0s / options.frame_cap) : longest;
}

bool is_full_screen_shortcut(const input::Event& event) {
    const auto* change = std::get_if<input::KeyChange>(&event);
    if (change == nullptr || !change->down || change->event.repeat) return false;
    return change->event.key == Key::enter && change->event.modifiers.alt;
}

}  // namespace

void App::State::take_window_events() {
    if (display.size() != queued_window_size) {
        queued_window_size = display.size();
        detail::InputAccess::queue(input, input::ViewResize{queued_window_size});
    }
    platform::Window* window = display.window();
    if (window == nullptr) return;

    apply_window_requests();
    window->poll(window_events);
    if (window->take_close_request()) is_closed = true;
    for (input::Event& event : window_events) {
        if (is_full_screen_shortcut(event)) {
            // At once, so that it works in a replay too. The game hears of it as input, which a recording keeps.
            window->set_full_screen(!window->full_screen());
            detail::InputAccess::queue(input, input::FullScreenChange{window->full_screen()});
        } else {
            queue_window_event(std::move(event));
        }
    }
}

void App::State::queue_window_event(input::Event event) {
    if (Vec2* position = input::position_of(event); position != nullptr && stack.top() != nullptr) {
        const Transform to_pixels = stack.top()->view.screen_to_output(display.pixel_size());
        *position = to_pixels.inverse().value_or(Transform{}).apply(*position);
    }
    detail::InputAccess::queue(input, std::move(event));
}

void App::State::apply_window_requests() {
    platform::Window& window = *display.window();
    detail::WindowSettings& settings = services.window;
    const detail::WindowSettings::Requests requests = std::exchange(settings.requests, {});
    if (requests.full_screen) window.set_full_screen(settings.full_screen);
    if (requests.title) window.set_title(settings.title);
    const bool hides_cursor = stack.top() != nullptr && stack.top()->view.hides_cursor;
    if (std::exchange(settings.scene_hides_cursor, hides_cursor) != hides_cursor || requests.cursor) {
        window.set_cursor_visible(settings.cursor_visible && !hides_cursor);
    }
    if (!services.copied_text.empty()) window.set_clipboard_text(std::exchange(services.copied_text, {}));
    std::optional<Rect> text_area = detail::InputAccess::text_input_area(input);
    if (text_area && stack.top() != nullptr) {
        text_area = stack.top()->view.screen_to_output(display.pixel_size()).bounds_of(*text_area);
    }
    window.set_text_input(text_area);
}

// One tick still runs after the focus goes, so that the game hears of it.
bool App::State::is_paused() const {
    if (!options.pause_on_lost_focus || options.autoplay || options.max_ticks) return false;
    return !input.has_focus() && !detail::InputAccess::is_focus_returning(input);
}

Seconds App::State::read_clock() {
    const Seconds now = platform::monotonic_time();
    return now - std::exchange(last_frame_time, now).value_or(now);
}

void App::State::catch_up(App& app, Seconds elapsed) {
    watch_files();
    take_window_events();
    const bool was_paused = mixer.is_suspended();
    elapsed = std::min(elapsed, was_paused ? services.tick_duration : longest_frame(options));
    if (!is_paused()) frame_remainder += elapsed.count() * options.tick_rate;

    const double tolerance = detail::time_tolerance * options.tick_rate;
    while (frame_remainder >= 1 - tolerance && app.is_running() && !is_paused()) {
        frame_remainder -= 1;
        tick(app);
    }
    if (frame_remainder >= 1) frame_remainder = std::fmod(frame_remainder, 1.0);
    blend = is_paused() || !app.is_running() ? 1 : static_cast<float>(std::max(0.0, frame_remainder));
    if (is_paused() != was_paused) mixer.set_suspended(is_paused());

    time_since_save += elapsed;
    if (time_since_save >= autosave_interval || is_paused() != was_paused) {
        time_since_save = {};
        detail::StoreAccess::flush(*store);
    }
}

void App::State::run_windowed(App& app) {
    platform::Window& window = *display.window();
    Seconds next_frame = platform::monotonic_time();
    bool was_still = false;
    while (app.is_running()) {
        catch_up(app, read_clock());
        const bool may_idle = options.loop == LoopMode::timer && !options.show_stats && !options.show_colliders;
        const bool is_still = is_paused() || (may_idle && !stack.has_changed_since_drawn());
        const bool is_shown = std::exchange(was_still, is_still) && is_still && !window.take_repaint_request();
        if ((std::exchange(has_reloaded, false) || !is_shown) && !window.minimized()) app.render();
        if (is_paused()) {
            window.wait(paused_wait);
            continue;
        }

        // Some drivers promise to wait for the display and do not, so even that mode has a cap, just above its rate.
        double frame_rate = options.frame_cap;
        if (options.loop == LoopMode::display) frame_rate = window.refresh_rate() * (window.vsync() ? 1.05 : 1);
        if (options.loop == LoopMode::free && !window.minimized()) continue;
        next_frame = std::max(next_frame + 1s / frame_rate, platform::monotonic_time() - 1s / frame_rate);
        platform::sleep_until(next_frame);
    }
}

void App::run() {
    if (state_->display.window() != nullptr) {
        state_->run_windowed(*this);
        return;
    }
    while (is_running()) {
        tick();
    }
}

bool App::frame() {
    return frame(state_->read_clock());
}

bool App::frame(Seconds elapsed) {
    require_not_negative(elapsed, "App::frame: the time");
    state_->catch_up(*this, elapsed);
    const platform::Window* window = state_->display.window();
    if (window == nullptr || !window->minimized()) render();
    return is_running();
}

}  // namespace puck
