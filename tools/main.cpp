// The command line of `puck`. Only this file sees CLI11, which is slow to compile.

#include "commands.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <exception>
#include <functional>
#include <iostream>
#include <memory>

namespace puck::tool {
namespace {

constexpr int failure_status = 1;
constexpr int usage_error_status = 2;

/// The chosen subcommand, with its options.
using Job = std::function<int()>;

void add_render(CLI::App& parser, Job& job) {
    const auto options = std::make_shared<RenderOptions>();
    CLI::App& command = *parser.add_subcommand("render", "Draw a Tiled map as a picture");
    command.add_option("file", options->file, "What to draw")->required()->type_name("FILE");
    command.add_option("-o,--output", options->output, "The PNG file to write")->required()->type_name("FILE");
    command.add_flag("--no-objects", options->no_objects, "Leave out a map's object layers");
    command.callback([&job, options] { job = [options] { return render(*options); }; });
}

int run(int argc, char** argv) {
    CLI::App parser{"Works with the files that Puck's games use.", "puck"};
    parser.set_version_flag("--version", "puck " PUCK_VERSION);
    parser.require_subcommand(1);
    Job job;
    add_render(parser, job);

    try {
        parser.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return parser.exit(error) == 0 ? 0 : usage_error_status;
    }
    return job();
}

}  // namespace
}  // namespace puck::tool

int main(int argc, char** argv) {
    try {
        return puck::tool::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "puck: " << error.what() << '\n';
        return puck::tool::failure_status;
    }
}
