#include "app/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <charconv>

namespace puck::app {
namespace {

constexpr int usage_error_status = 2;

// CLI11's own conversion reads "010" as octal and lets "-1" wrap round.
template <class Integer>
void add_count(CLI::App& parser, const std::string& flag, std::optional<Integer>& target, const std::string& help) {
    const auto read = [flag, &target](const std::string& text) {
        Integer value = 0;
        const char* const end = text.data() + text.size();
        const std::from_chars_result result = std::from_chars(text.data(), end, value);
        if (text.starts_with('-') || result.ec != std::errc{} || result.ptr != end) {
            throw CLI::ValidationError{flag, '"' + text + "\" is not a whole number of zero or more"};
        }
        target = value;
    };
    parser.add_option_function<std::string>(flag, read, help)->type_name("N");
}

}  // namespace

CommandLine read_command_line(int argc, const char* const* argv, AppOptions& options) {
    CommandLine line;
    CLI::App parser{options.title};
    const auto add_file = [&](const std::string& flag, std::string& target, const std::string& help) {
        parser.add_option(flag, target, help)->type_name("FILE");
    };
    parser.add_flag("--headless", options.headless, "Run with no window or sound, as fast as possible");
    add_count(parser, "--ticks", options.max_ticks, "Stop after N ticks");
    add_count(parser, "--seed", options.seed, "Seed the random numbers");
    add_file("--record", options.record, "Save the input of this run");
    add_file("--replay", options.replay, "Play a recording to its end, and check that each tick is the same");
    add_file("--screenshot", line.screenshot, "Save the last frame as a PNG");
    add_file("--dump", line.dump, "Save the last state as JSON");
    parser.add_flag("--stats", options.show_stats, "Show the frame rate, nodes, draw calls and time per phase");
    parser.add_flag("--show-colliders", options.show_colliders, "Outline the colliders");
    parser.add_flag("--watch", options.watch, "Reload images, maps, shaders and emitters when their files change");
    if (options.bot) parser.add_flag("--autoplay", options.autoplay, "Let a bot play");

    try {
        if (argc > 0) parser.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        line.exit_status = parser.exit(error) == 0 ? 0 : usage_error_status;
    }
    return line;
}

}  // namespace puck::app
