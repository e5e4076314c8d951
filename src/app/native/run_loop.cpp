#include "app/run_loop.hpp"

#include "app/state.hpp"
#include "core/format.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"

#include <algorithm>

namespace puck::detail {

int RunLoop::run(App& app, const Finish& finish) {
    // How long to sleep while paused, if no event comes.
    constexpr Seconds paused_wait = 500ms;

    App::State& state = *app.state_;
    platform::Window* const window = state.display.window();
    const LoopMode mode = state.options.loop;
    Seconds next_frame = platform::monotonic_time();
    try {
        while (app.is_running()) {
            state.run_once(app);
            if (window == nullptr) continue;
            if (state.is_paused() && !state.is_inspected()) {
                window->wait(paused_wait);
                continue;
            }

            // Some drivers promise to wait for the display and do not, so even that mode has a cap, just above its
            // rate.
            double frame_rate = state.options.frame_cap;
            if (mode == LoopMode::display) frame_rate = window->refresh_rate() * (window->vsync() ? 1.05 : 1);
            if (mode == LoopMode::free && !window->minimized()) continue;
            next_frame = std::max(next_frame + 1s / frame_rate, platform::monotonic_time() - 1s / frame_rate);
            platform::sleep_until(next_frame);
        }
    } catch (...) {
        return finish(std::current_exception());
    }
    return finish(nullptr);
}

std::string keep_crash_log(const std::string& save_folder, const std::string& report) {
    try {
        std::string path = platform::user_data_folder(save_folder) + "/crash.log";
        platform::write_file_atomically(path, report);
        return path;
    } catch (const Error& error) {
        warn("no log could be written: {}", error.what());
        return {};
    }
}

}  // namespace puck::detail
