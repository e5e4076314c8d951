#pragma once

#include <puck/app/app.hpp>

#include <functional>

namespace puck {

/// Like run_game<T>(), for a game that must prepare its App first: `start` ends by calling App::start.
int run_game(int argc, const char* const* argv, AppOptions options, const std::function<void(App&)>& start);

/// A game's whole `main`: reads the command line (see `--help`), runs the scene `T` and returns the exit status. That
/// is 1 after an error or a replay that differs, and 2 for a wrong flag. An uncaught error is printed, left in
/// crash.log beside the game's saves, and, in a window, shown in a message box.
template <std::derived_from<Scene> T>
int run_game(int argc, const char* const* argv, AppOptions options = {}) {
    return run_game(argc, argv, std::move(options), [](App& app) { app.start<T>(); });
}

}  // namespace puck
