#include "project_name.hpp"

#include <algorithm>

namespace puck::tool {
namespace {

/// Targets and files of a build folder, the template's folders, and words that CMake reads as keywords or as false.
constexpr std::string_view reserved_names[] = {"all",
                                               "assets",
                                               "build",
                                               "clean",
                                               "debug",
                                               "default_target",
                                               "depend",
                                               "edit_cache",
                                               "false",
                                               "fonts",
                                               "general",
                                               "help",
                                               "ignore",
                                               "install",
                                               "lib",
                                               "licenses",
                                               "list_install_components",
                                               "makefile",
                                               "n",
                                               "no",
                                               "notfound",
                                               "off",
                                               "optimized",
                                               "package",
                                               "package_source",
                                               "preinstall",
                                               "puck",
                                               "rebuild_cache",
                                               "src",
                                               "test",
                                               "tests",
                                               "0"};

constexpr std::size_t longest_program_name = 64;

std::string with_backslashes(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char letter : text) {
        if (special.find(letter) != std::string_view::npos) escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

}  // namespace

std::string program_name_for(std::string_view name) {
    std::string program;
    for (const char letter : name) {
        if (program.size() == longest_program_name) break;
        if (letter >= 'A' && letter <= 'Z') {
            program += static_cast<char>(letter - 'A' + 'a');
        } else if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
            program += letter;
        } else if (letter != '\'' && !program.empty() && !program.ends_with('_')) {
            program += '_';
        }
    }
    if (program.ends_with('_')) program.pop_back();
    if (program.empty()) return "game";

    // Under FetchContent, Puck's own targets are in the project too.
    const bool is_taken = std::ranges::count(reserved_names, program) > 0 || program.starts_with("puck_") ||
                          program.starts_with("cmake_");
    return is_taken ? "my_" + program : program;
}

std::string unbuildable_part(std::string_view path) {
    for (const std::string_view part : {"\"", ";", ":", "\\", "|", "#", "<", ">", "$(", "\n", "\r", "\t"}) {
        if (path.find(part) != std::string_view::npos) return std::string{part};
    }
    // Such as "${" and "$ENV{": CMake reads a path as code when it tries the compiler.
    for (std::size_t start = path.find('$'); start != std::string_view::npos; start = path.find('$', start + 1)) {
        const std::size_t end = path.find_first_of("{ $", start + 1);
        if (end != std::string_view::npos && path[end] == '{') return std::string{path.substr(start, end + 1 - start)};
    }
    const auto unclosed = std::ranges::count(path, '[') - std::ranges::count(path, ']');
    if (unclosed == 0) return {};
    return unclosed > 0 ? "[" : "]";
}

std::string cpp_literal(std::string_view text) {
    // "??!" would be warned of as a trigraph.
    const bool has_trigraph = text.find("??") != std::string_view::npos;
    return '"' + with_backslashes(text, has_trigraph ? "\\\"?" : "\\\"") + '"';
}

std::string cmake_literal(std::string_view text) {
    return '"' + with_backslashes(text, "\\\"$;") + '"';
}

std::string markdown_text(std::string_view text) {
    return with_backslashes(text, "\\`*_[]<>#&~$");
}

}  // namespace puck::tool
