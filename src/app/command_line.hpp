#pragma once

// A game's flags, for the command line and for a page's query.

#include <puck/app/options.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace puck::app {

/// What a game's flags ask for, beyond its AppOptions.
struct CommandLine {
    std::string screenshot{};
    std::string dump{};
    // The inspector's.
    bool inspect = false;
    std::optional<std::int64_t> seek{};
    std::string resume{};
    std::string place{};
    /// Set if the game is not to run: after `--help`, or a wrong flag.
    std::optional<int> exit_status{};

    /// Nothing else asks a game to keep its window's place.
    bool is_under_puck_run() const { return !place.empty(); }
};

/// Changes `options` as the flags say, and prints the help or what is wrong. The program's name comes first.
CommandLine read_command_line(std::span<const std::string> arguments, AppOptions& options);

struct Flag {
    /// Takes the text of a count. Throws Error if it is not one.
    using SetCount = std::function<void(const std::string&)>;

    /// Without the dashes.
    const char* name;
    /// A switch, a file or a count.
    std::variant<bool*, std::string*, SetCount> target;
    const char* help;
    /// What the help calls a value that is text.
    const char* value_name = "FILE";
};

inline constexpr int usage_error_status = 2;

/// The flags point into both arguments.
std::vector<Flag> flags_for(AppOptions& options, CommandLine& line);

}  // namespace puck::app
