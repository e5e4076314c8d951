#include <puck/app/run_game.hpp>

#include "app/command_line.hpp"
#include "core/format.hpp"
#include "formats/file.hpp"
#include "platform/system.hpp"
#include "platform/window.hpp"

#include <memory>
#include <optional>

namespace puck {
namespace {

// Returns the log's path, or nothing if it could not be written.
std::string write_crash_log(const AppOptions& options, const std::optional<App>& app, const std::string& message) {
    std::string report = format_text("{} stopped with an error.\n\n{}\n\n", options.title, message);
    if (app) report += format_text("Seed: {}\nTicks run: {}\n", app->seed(), app->ticks());
    if (!options.record.empty()) report += format_text("To see it again: --replay {}\n", options.record);
    try {
        const std::string& folder = options.save_folder.empty() ? options.title : options.save_folder;
        std::string path = platform::user_data_folder(folder) + "/crash.log";
        platform::write_file_atomically(path, report);
        return path;
    } catch (const Error& error) {
        warn("no log could be written: {}", error.what());
        return {};
    }
}

void report_crash(const AppOptions& options, std::optional<App>& app, std::string message) {
    log_message(LogLevel::error, message);
    const std::string log_path = write_crash_log(options, app, message);
    if (!log_path.empty()) {
        log_message(LogLevel::info, "a log is in " + log_path);
        message += "\n\nA log is in " + log_path;
    }
    app.reset();  // a full-screen window would hide the box
    if (!options.headless) platform::show_message_box(options.title, message);
}

void write_last_state(App& app, const app::CommandLine& line) {
    if (!line.dump.empty()) formats::write_file(line.dump, app.dump());
    if (!line.screenshot.empty()) app.screenshot().save_png(line.screenshot);
}

// Returns whether the game ran to its end. What goes wrong in the game's own code is reported here.
bool play_to_end(const AppOptions& options, std::optional<App>& app, const std::function<void(App&)>& start) {
    try {
        start(*app);
        app->run();
        return true;
    } catch (const ReplayError& error) {
        log_message(LogLevel::error, error.what());
    } catch (const std::exception& error) {
        report_crash(options, app, error.what());
    } catch (...) {
        report_crash(options, app, "something that is not a std::exception was thrown");
    }
    return false;
}

}  // namespace

int run_game(int argc, const char* const* argv, AppOptions options, const std::function<void(App&)>& start) {
    const app::CommandLine line = app::read_command_line(argc, argv, options);
    if (line.exit_status) return *line.exit_status;

    try {
        const std::shared_ptr<void> display = options.headless ? nullptr : platform::hold_display();
        if (!options.headless && !display) {
            fail("there is no display to open a window on; --headless runs without one");
        }
        std::optional<App> app{std::in_place, options};
        const bool succeeded = play_to_end(options, app, start);
        if (app) write_last_state(*app, line);
        return succeeded ? 0 : 1;
    } catch (const std::exception& error) {
        log_message(LogLevel::error, error.what());
        return 1;
    }
}

}  // namespace puck
