// The App's frames: the clock and the pacing.

#include "app/run_loop.hpp"
#include "app/state.hpp"
#include "core/require.hpp"
#include "input/access.hpp"
#include "platform/system.hpp"
#include "saves/store_access.hpp"

#include <algorithm>
#include <cmath>

namespace puck {
namespace {

// More time than this in one frame is a stall. Running its ticks would make the next frame longer still.
constexpr Seconds max_catch_up = 100ms;
// A save writes the whole file, so changes are gathered for a while.
constexpr Seconds autosave_interval = 2s;

// A frame that is long because of a low cap is no stall.
Seconds longest_frame(const AppOptions& options) {
    const Seconds longest = std::max<Seconds>(max_catch_up, 1.0s / options.tick_rate);
    return options.loop == LoopMode::timer ? std::max<Seconds>(longest, 2.0s / options.frame_cap) : longest;
}

}  // namespace

// One tick still runs after the focus goes, so that the game hears of it.
bool App::State::is_paused() const {
    // The player would see nothing, and render_to_texture would fail.
    if (display.window() != nullptr && display.window()->is_lost()) return true;
    if (inspector && inspector->pace == 0) return true;
    if (!options.pause_on_lost_focus || options.autoplay || options.max_ticks || replays.is_playing()) return false;
    return !game->input.has_focus() && !detail::InputAccess::is_focus_returning(game->input);
}

Seconds App::State::read_clock() {
    const Seconds now = platform::monotonic_time();
    return now - std::exchange(last_frame_time, now).value_or(now);
}

// The game may read a voice's position, so what the sound gains on the ticks is an input, which a recording keeps.
void App::State::queue_stall(Seconds lost) {
    if (lost <= Seconds{}) return;
    lost = std::min<Seconds>(lost, std::chrono::hours{24});
    detail::InputAccess::queue(game->input, input::Stall{static_cast<float>(lost.count()),
                                                         static_cast<float>(std::min(lost, time_in_ticks).count())});
}

void App::State::catch_up(App& app, Seconds elapsed) {
    tend_files();
    take_window_events();
    const bool was_paused = has_stood_still;
    if (!mixer.is_suspended()) queue_stall(elapsed - longest_frame(options));
    elapsed = std::min(elapsed, was_paused ? game->services.tick_duration : longest_frame(options));
    const double pace = inspector ? inspector->pace : 1;
    if (!is_paused()) frame_remainder += elapsed.count() * pace * options.tick_rate;

    const double tolerance = detail::time_tolerance * options.tick_rate;
    const Seconds start = platform::monotonic_time();
    while (frame_remainder >= 1 - tolerance && has_ticks_left() && !is_paused()) {
        frame_remainder -= 1;
        tick(app);
    }
    if (!options.headless) time_in_ticks = platform::monotonic_time() - start;
    if (frame_remainder >= 1) frame_remainder = std::fmod(frame_remainder, 1.0);
    blend = is_paused() || !has_ticks_left() ? 1 : static_cast<float>(std::max(0.0, frame_remainder));
    has_stood_still = is_paused();
    if (const bool is_silent = is_paused() || pace != 1; is_silent != mixer.is_suspended())
        mixer.set_suspended(is_silent);

    time_since_save += elapsed;
    if (is_paused() && !was_paused) {
        detail::StoreAccess::flush(*store);  // nothing moves, and the next frame may be long in coming
    } else if (time_since_save >= autosave_interval) {
        time_since_save = {};
        detail::StoreAccess::autosave(*store);
    }
}

bool detail::RunLoop::shut_down(App& app) {
    return app.state_->shut_down();
}

void detail::RunLoop::restart(App& app) {
    app.state_->restart();
}

void App::State::run_ticks(App& app, Seconds elapsed) {
    const bool was_inspected = is_inspected();
    try {
        enter("App::run", [&] { catch_up(app, elapsed); });
    } catch (const std::exception& error) {
        if (!was_inspected) throw;
        inspector->on_error(error);
    }
}

void App::State::run_once(App& app) {
    platform::Window* const window = display.window();
    if (window == nullptr) {
        app.tick();
        return;
    }
    if (inspector) inspector->begin_frame();
    run_ticks(app, read_clock());
    const bool may_idle = options.loop == LoopMode::timer && !options.show_stats && !options.show_colliders;
    const bool is_still = !is_inspected() && (is_paused() || (may_idle && !game->stack.has_changed_since_drawn()));
    const bool is_shown = std::exchange(was_still, is_still) && is_still && !window->take_repaint_request();
    if ((std::exchange(has_reloaded, false) || !is_shown) && !window->minimized()) app.render();
}

void App::run() {
    if (!state_->admits("App::run")) return;
    if (state_->display.window() != nullptr) {
        detail::RunLoop::run(*this, [](const std::exception_ptr& error) {
            if (error) std::rethrow_exception(error);
            return 0;
        });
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
    State& state = *state_;
    state.enter("App::frame", [&] {
        state.catch_up(*this, elapsed);
        const platform::Window* window = state.display.window();
        if (window == nullptr || !window->minimized()) state.render();
    });
    return is_running();
}

}  // namespace puck
