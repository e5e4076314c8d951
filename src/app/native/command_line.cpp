#include "app/command_line.hpp"

#include <puck/core/error.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace puck::app {
namespace {

void add_flag(CLI::App& parser, const Flag& flag) {
    const std::string name = std::string{"--"} + flag.name;
    if (const auto* is_on = std::get_if<bool*>(&flag.target)) {
        parser.add_flag(name, **is_on, flag.help);
    } else if (const auto* file = std::get_if<std::string*>(&flag.target)) {
        parser.add_option(name, **file, flag.help)->type_name(flag.value_name);
    } else {
        const auto read = [name, set_count = std::get<Flag::SetCount>(flag.target)](const std::string& text) {
            try {
                set_count(text);
            } catch (const Error& error) {
                throw CLI::ValidationError{name, error.what()};
            }
        };
        parser.add_option_function<std::string>(name, read, flag.help)->type_name("N");
    }
}

}  // namespace

CommandLine read_command_line(std::span<const std::string> arguments, AppOptions& options) {
    CommandLine line;
    CLI::App parser{options.title};
    for (const Flag& flag : flags_for(options, line)) {
        add_flag(parser, flag);
    }

    try {
        std::vector<const char*> argv;
        for (const std::string& argument : arguments) {
            argv.push_back(argument.c_str());
        }
        if (!argv.empty()) parser.parse(static_cast<int>(argv.size()), argv.data());
    } catch (const CLI::ParseError& error) {
        line.exit_status = parser.exit(error) == 0 ? 0 : usage_error_status;
    }
    return line;
}

}  // namespace puck::app
