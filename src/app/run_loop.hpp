#pragma once

// Who calls whom differs between a desktop, where the program runs the loop, and a browser, which calls the program.

#include <puck/app/app.hpp>

#include <exception>
#include <functional>
#include <string>

namespace puck::detail {

struct RunLoop {
    using State = App::State;

    static State& state(App& app) { return *app.state_; }

    /// Takes what the game threw, or null, and returns the exit status. It may destroy the App.
    using Finish = std::function<int(const std::exception_ptr& error)>;

    /// Runs until the game ends or throws, and returns what `finish` does. In a browser it never returns: the caller's
    /// variables stay alive, and the page gets the status.
    static int run(App& app, const Finish& finish);

    /// Ends the scenes, and returns whether the store could be saved.
    static bool shut_down(App& app);
    /// Makes the simulation anew: see App::State::restart.
    static void restart(App& app);
};

/// Keeps the report of an uncaught error beside the game's saves, and returns its path; or nothing, if there is no
/// place that a player could get at.
std::string keep_crash_log(const std::string& save_folder, const std::string& report);

}  // namespace puck::detail
