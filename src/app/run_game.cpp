#include <puck/app/run_game.hpp>

#include "app/command_line.hpp"
#include "app/run_loop.hpp"
#include "app/state.hpp"
#include "core/format.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "platform/system.hpp"
#include "platform/window.hpp"

#include <memory>
#include <optional>

namespace puck {
namespace {

void report_crash(const AppOptions& options, const app::CommandLine& line, std::optional<App>& app,
                  std::string message) {
    log_message(LogLevel::error, message);
    std::string report = format_text("{} stopped with an error.\n\n{}\n\n", options.title, message);
    report += format_text("Seed: {}\nTicks run: {}\n", app->seed(), app->ticks());
    if (!options.record.empty()) report += format_text("To see it again: --replay {}\n", options.record);
    const std::string log_path =
        detail::keep_crash_log(options.save_folder.empty() ? options.title : options.save_folder, report);
    app::Inspector* inspector = detail::RunLoop::state(*app).inspector.get();
    if (inspector != nullptr && !log_path.empty() && options.record.empty() && options.replay.empty()) {
        const std::string flags =
            inspector->save_run(platform::join_path(platform::folder_of(log_path), "crash.replay"));
        if (!flags.empty()) log_message(LogLevel::info, "to see it coming, run the game with " + flags);
    }
    if (!log_path.empty()) {
        log_message(LogLevel::info, "a log is in " + log_path);
        message += "\n\nA log is in " + log_path;
    }
    app.reset();  // a full-screen window would hide the box
    // `puck run` has a terminal for the error, and waits for the program to end.
    if (!options.headless && !line.is_under_puck_run()) platform::show_message_box(options.title, message);
}

void write_last_state(App& app, const app::CommandLine& line) {
    if (!line.dump.empty()) platform::write_file(line.dump, app.dump());
    if (!line.screenshot.empty()) app.screenshot().save_png(line.screenshot);
}

// What goes wrong in the game's own code is reported here.
void report_error(const AppOptions& options, const app::CommandLine& line, std::optional<App>& app,
                  const std::exception_ptr& thrown) {
    try {
        std::rethrow_exception(thrown);
    } catch (const ReplayError& error) {
        log_message(LogLevel::error, error.what());
    } catch (const std::exception& error) {
        report_crash(options, line, app, error.what());
    } catch (...) {
        report_crash(options, line, app, "something that is not a std::exception was thrown");
    }
}

}  // namespace

int run_game(int argc, const char* const* argv, AppOptions options, const std::function<void(App&)>& start) {
    const std::vector<std::string> arguments = platform::start_program(argc, argv);
    const app::CommandLine line = app::read_command_line(arguments, options);
    if (line.exit_status) return *line.exit_status;

    try {
        const app::InspectorModule* const inspector = app::inspector_module;
        const detail::Launch launch = inspector != nullptr ? inspector->prepare(options, line) : detail::Launch{};
        const std::shared_ptr<void> display = options.headless ? nullptr : platform::hold_display();
        if (!options.headless && !display) {
            fail("there is no display to open a window on; --headless runs without one");
        }
        std::optional<App> app{std::in_place, options, launch};
        if (launch.keeps_history) inspector->attach(*app, line, start);
        const detail::RunLoop::Finish finish = [&](const std::exception_ptr& error) {
            if (error) report_error(options, line, app, error);
            if (app) write_last_state(*app, line);
            const bool is_saved = !app || detail::RunLoop::shut_down(*app);
            app.reset();
            return error || !is_saved ? 1 : 0;
        };
        try {
            start(*app);
        } catch (...) {
            return finish(std::current_exception());
        }
        return detail::RunLoop::run(*app, finish);
    } catch (const std::exception& error) {
        log_message(LogLevel::error, error.what());
        return 1;
    }
}

}  // namespace puck
