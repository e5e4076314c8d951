#pragma once

#include <puck/app/options.hpp>

#include <optional>
#include <string>

namespace puck::app {

/// What a game's flags ask for, beyond its AppOptions.
struct CommandLine {
    std::string screenshot{};
    std::string dump{};
    /// Set if the game is not to run: after `--help`, or a wrong flag.
    std::optional<int> exit_status{};
};

/// Changes `options` as the flags say, and prints the help or what is wrong.
CommandLine read_command_line(int argc, const char* const* argv, AppOptions& options);

}  // namespace puck::app
