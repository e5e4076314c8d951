#include "app/run_loop.hpp"

#include "app/state.hpp"
#include "core/compiler.hpp"
#include "core/format.hpp"
#include "platform/system.hpp"
#include "saves/store_access.hpp"

#include <algorithm>

// run_loop.js
extern "C" {
void puck_loop_start(bool has_window);
void puck_loop_end(int status);
}

namespace puck::detail {
namespace {

// A headless run lets the page breathe this often.
constexpr Seconds headless_slice = 250ms;

/// The game that the page runs. The functions are closures, as only RunLoop sees into an App.
struct PageGame {
    App* app = nullptr;
    const RunLoop::Finish* finish = nullptr;
    std::function<void()> frame;
    std::function<void()> hide;
    /// The last state, once the game has ended.
    std::string dump;
};

PageGame& page_game() {
    static PageGame game;
    return game;
}

void end_page_game(const std::exception_ptr& error) {
    PageGame& game = page_game();
    int status = 1;
    try {
        game.dump = std::exchange(game.app, nullptr)->dump();
        status = (*game.finish)(error);
    } catch (const std::exception& uncaught) {
        log_message(LogLevel::error, uncaught.what());
    } catch (...) {
        log_message(LogLevel::error, "something that is not a std::exception was thrown");
    }
    puck_loop_end(status);
}

void step_page_game(const std::function<void()>& step) {
    const PageGame& game = page_game();
    if (game.app == nullptr) return;
    try {
        if (game.app->is_running()) step();
    } catch (...) {
        end_page_game(std::current_exception());
        return;
    }
    if (!game.app->is_running()) end_page_game(nullptr);
}

}  // namespace

extern "C" {

void puck_loop_frame() {
    step_page_game(page_game().frame);
}

/// The tab is hidden, and may be closed without another call.
void puck_loop_hide() {
    step_page_game(page_game().hide);
}

void puck_loop_stop() {
    if (page_game().app != nullptr) end_page_game(nullptr);
}

const char* puck_loop_dump() {
    PageGame& game = page_game();
    if (game.app != nullptr) game.dump = game.app->dump();
    return game.dump.c_str();
}

}  // extern "C"

int RunLoop::run(App& app, const Finish& finish) {
    App::State& state = *app.state_;
    const bool has_window = state.display.window() != nullptr;
    PageGame& game = page_game();
    game.app = &app;
    game.finish = &finish;
    game.frame = [&app, &state, has_window, next_frame = Seconds{}]() mutable {
        const Seconds now = platform::monotonic_time();
        if (has_window && state.options.loop == LoopMode::timer) {
            // Animation frames come a little early as often as a little late.
            const Seconds period = 1.0s / state.options.frame_cap;
            if (now < next_frame - period / 4) return;
            next_frame = std::max(next_frame + period, now);
        }
        do {
            state.run_once(app);
        } while (!has_window && app.is_running() && platform::monotonic_time() < now + headless_slice);
    };
    game.hide = [&app, &state] {
        const auto tell_game = [&] { state.catch_up(app, state.game->services.tick_duration); };
        if (!state.mixer.is_suspended()) state.enter("App::run", tell_game);
        state.has_stood_still = true;
        state.mixer.set_suspended(true);
        StoreAccess::flush(*state.store);
    };
    puck_loop_start(has_window);
    // A trap is the one way back to the page that runs no destructor, so main() and its variables stay as they are.
    PUCK_TRAP();
}

std::string keep_crash_log(const std::string&, const std::string& report) {
    log_message(LogLevel::info, report);
    return {};
}

}  // namespace puck::detail
