// The page gives its whole query as "name=value" arguments. Hosts add parameters of their own, so others are ignored.

#include "app/command_line.hpp"
#include "core/format.hpp"

extern "C" bool puck_page_is_touched();  // run_loop.js

namespace puck::app {

CommandLine read_command_line(std::span<const std::string> arguments, AppOptions& options) {
    CommandLine line;
    for (const Flag& flag : flags_for(options, line)) {
        const std::string start = std::string{flag.name} + '=';
        for (const std::string& argument : arguments) {
            if (!argument.starts_with(start)) continue;
            const std::string value = argument.substr(start.size());
            try {
                if (const auto* is_on = std::get_if<bool*>(&flag.target)) **is_on = value != "0" && value != "false";
                if (const auto* file = std::get_if<std::string*>(&flag.target)) **file = value;
                if (const auto* set_count = std::get_if<Flag::SetCount>(&flag.target)) (*set_count)(value);
            } catch (const Error& error) {
                log_message(LogLevel::error, format_text("?{}: {}", flag.name, error.what()));
                line.exit_status = usage_error_status;
            }
        }
    }
    // A headless run has no player, and gives what it does on a desktop.
    if (!options.headless) {
        options.can_quit = false;
        options.touch_first = options.touch_first || puck_page_is_touched();
    }
    return line;
}

}  // namespace puck::app
