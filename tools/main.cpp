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

void add_file(CLI::App& command, Subject& subject) {
    command.add_option("file", subject.file, "The file")->required()->type_name("FILE");
    command.add_option("--image", subject.image, "Use this image, not the one that a sheet, font or emitter names")
        ->type_name("FILE");
}

void add_text_option(CLI::App& command, const std::string& flag, std::optional<std::string>& target,
                     const std::string& help) {
    command.add_option_function<std::string>(flag, [&target](const std::string& text) { target = text; }, help);
}

void add_level(CLI::App& command, Subject& subject) {
    add_text_option(command, "--level", subject.level, "The name of one level of an LDtk project or a Tiled world");
}

void add_file_to_show(CLI::App& command, Subject& subject) {
    add_file(command, subject);
    add_level(command, subject);
    add_text_option(command, "--frame", subject.frame, "The name of one frame of a sheet");
    add_text_option(command, "--text", subject.text, "What to write with a font");
}

void add_new(CLI::App& parser, Job& job) {
    const auto options = std::make_shared<NewOptions>();
    CLI::App& command = *parser.add_subcommand("new", "Write a small game, as a CMake project to start from");
    command.add_option("folder", options->folder, "A new or empty folder")->required()->type_name("FOLDER");
    add_text_option(command, "--title", options->title, "The game's title, if it is not the folder's name");
    command.callback([&job, options] { job = [options] { return new_project(*options); }; });
}

void add_run(CLI::App& parser, Job& job) {
    const auto options = std::make_shared<RunOptions>();
    CLI::App& command =
        *parser.add_subcommand("run", "Build and run this folder's game, and go on from the same tick after each edit");
    command.add_option("--game", options->game, "Which one, if the project has several")->type_name("TARGET");
    command.add_option("--build", options->build_folder, "The build folder, if it is not build")->type_name("FOLDER");
    command.add_option("flags", options->flags, "After --, the game's own flags")->type_name("FLAG");
    command.callback([&job, options] { job = [options] { return run_project(*options); }; });
}

void add_info(CLI::App& parser, Job& job) {
    const auto options = std::make_shared<InfoOptions>();
    CLI::App& command =
        *parser.add_subcommand("info", "Describe an image, sound, map, sheet, font, emitter, scene or replay");
    add_file(command, options->subject);
    add_level(command, options->subject);
    command.add_flag("--json", options->json, "Print JSON");
    command.callback([&job, options] { job = [options] { return info(*options); }; });
}

void add_render(CLI::App& parser, Job& job) {
    const auto options = std::make_shared<RenderOptions>();
    CLI::App& command =
        *parser.add_subcommand("render", "Draw a map, sheet, font, emitter, scene or image as a picture");
    add_file_to_show(command, options->subject);
    command.add_option("-o,--output", options->output, "The PNG file to write")->required()->type_name("FILE");
    command.add_flag("--no-objects", options->no_objects, "Leave out a map's object layers, and a level's background");
    command.add_flag("--whole", options->subject.is_whole, "Draw all of a scene, and not only its screen");
    add_text_option(command, "--at", options->at, "The time at which to draw an emitter or scene: 1.5, 1.5s or 250ms");
    command.callback([&job, options] { job = [options] { return render(*options); }; });
}

void add_view(CLI::App& parser, Job& job) {
    const auto options = std::make_shared<ViewOptions>();
    CLI::App& command = *parser.add_subcommand("view", "Show a file in a window, and follow its changes");
    add_file_to_show(command, options->subject);
    const auto set_ticks = [options](std::int64_t count) { options->ticks = count; };
    command.add_option_function<std::int64_t>("--ticks", set_ticks, "Close after N ticks")->type_name("N");
    command.add_option("--screenshot", options->screenshot, "Save the last frame as a PNG")->type_name("FILE");
    command.callback([&job, options] { job = [options] { return view(*options); }; });
}

void add_check(CLI::App& parser, Job& job) {
    const auto folder = std::make_shared<std::string>();
    CLI::App& command = *parser.add_subcommand("check", "Load everything in a folder, and list the problems");
    command.add_option("folder", *folder, "The folder")->required()->type_name("FOLDER");
    command.callback([&job, folder] { job = [folder] { return check(*folder); }; });
}

void add_icon(CLI::App& parser, Job& job) {
    const auto options = std::make_shared<IconOptions>();
    CLI::App& command =
        *parser.add_subcommand("icon", "Make an .ico file, as Windows and browsers want, from an image");
    command.add_option("image", options->image, "Best square, and 256 pixels or more")->required()->type_name("FILE");
    command.add_option("output", options->output, "The .ico file")->required()->type_name("FILE");
    command.callback([&job, options] { job = [options] { return icon(*options); }; });
}

void add_pack(CLI::App& parser, Job& job) {
    const auto options = std::make_shared<PackOptions>();
    CLI::App& command =
        *parser.add_subcommand("pack", "Make a copy of an assets folder that any player's build can load");
    command.add_option("assets", options->assets, "The game's assets")->required()->type_name("FOLDER");
    command.add_option("output", options->output, "A new or empty folder, or one that was packed before")
        ->required()
        ->type_name("FOLDER");
    command.add_option("--uses", options->uses, "List the optional decoders that they need here")->type_name("FILE");
    FontOptions& fonts = options->fonts;
    command
        .add_option("--sources", fonts.sources, "The game's C++, whose strings tell which fonts it needs; repeatable")
        ->allow_extra_args(false)
        ->type_name("PATH");
    command.add_option("--font", fonts.families, "Take this installed family whole; repeatable")
        ->allow_extra_args(false)
        ->type_name("FAMILY");
    command.add_flag("!--no-fallback-fonts", fonts.fallbacks, "Take no installed font only for its characters");
    command.add_flag("--web", fonts.for_web,
                     "Keep the download small: cut the fonts down, and draw SVG at up to 4 pixels to a point");
    command.callback([&job, options] { job = [options] { return pack(*options); }; });
}

void add_diff(CLI::App& parser, Job& job) {
    const auto options = std::make_shared<DiffOptions>();
    CLI::App& command = *parser.add_subcommand("diff", "Name the first node and field in which two dumps differ");
    command.add_option("first", options->first, "A file of a game's --dump")->required()->type_name("FILE");
    command.add_option("second", options->second, "Another, of the same tick")->required()->type_name("FILE");
    command.callback([&job, options] { job = [options] { return diff(*options); }; });
}

int run(int argc, char** argv) {
    CLI::App parser{"Starts a Puck game, and works with its files.", "puck"};
    parser.set_version_flag("--version", "puck " PUCK_VERSION);
    parser.require_subcommand(1);
    Job job;
    add_new(parser, job);
    add_run(parser, job);
    add_info(parser, job);
    add_diff(parser, job);
    add_render(parser, job);
    add_view(parser, job);
    add_check(parser, job);
    add_pack(parser, job);
    add_icon(parser, job);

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
