#pragma once

// A game's flags, for the command line and for a page's query.

#include "app/command_line.hpp"

#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace puck::app {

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
