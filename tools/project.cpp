#include "project.hpp"

#include "core/format.hpp"
#include "platform/child_process.hpp"

#include <algorithm>
#include <array>
#include <thread>

namespace puck::tool {
namespace {

bool is_project_source(const std::filesystem::path& file) {
    constexpr std::array extensions{".cpp", ".cc", ".cxx", ".c",   ".hpp", ".hh",
                                    ".hxx", ".h",  ".inc", ".inl", ".ipp", ".cmake"};
    return file.filename() == "CMakeLists.txt" || std::ranges::count(extensions, file.extension().string()) > 0;
}

}  // namespace

Project::Project(std::string build_folder, std::string game)
    : build_folder_{std::move(build_folder)}, game_{std::move(game)} {
    if (!platform::is_file("CMakeLists.txt")) {
        fail("there is no CMakeLists.txt here; run this in a project's folder, such as one that `puck new` has made");
    }
}

Project::Stamps Project::look_at_files() const {
    namespace fs = std::filesystem;
    Stamps stamps;
    std::error_code error;  // files come and go while an editor saves
    fs::recursive_directory_iterator entry{".", fs::directory_options::skip_permission_denied, error};
    for (; !error && entry != fs::recursive_directory_iterator{}; entry.increment(error)) {
        const fs::path& path = entry->path();
        std::error_code ignored;
        if (path.filename().string().starts_with('.') ||
            (entry->is_directory(ignored) && fs::exists(path / "CMakeFiles", ignored))) {
            entry.disable_recursion_pending();
        } else if (is_project_source(path) || (watches_every_file_ && entry->is_regular_file(ignored))) {
            stamps.emplace(path, platform::file_info(path.string()));
        }
    }
    return stamps;
}

bool Project::has_changed() {
    const Stamps now = look_at_files();
    return std::exchange(last_seen_, now) == now && now != built_;
}

void Project::watch_every_file() {
    watches_every_file_ = true;
    for (const auto& [path, stamp] : look_at_files()) {
        if (!is_project_source(path)) built_.emplace(path, stamp);
    }
}

// puck_add_game() leaves a file for each game and configuration, which holds the program's path.
void Project::choose_game() {
    const std::string folder = build_folder_ + "/CMakeFiles/puck_games";
    const std::vector<platform::FolderEntry> configurations = platform::list_folder(folder);
    if (configurations.empty()) fail("the project has no game; make one with puck_add_game() in CMakeLists.txt");
    const auto release = std::ranges::find(configurations, "for_Release", &platform::FolderEntry::name);
    const std::string chosen = release != configurations.end() ? release->name : configurations.front().name;
    configuration_ = chosen.substr(std::string_view{"for_"}.size());

    const std::vector<platform::FolderEntry> games = platform::list_folder(folder + '/' + chosen);
    if (game_.empty() && games.size() == 1) game_ = games.front().name;
    if (std::ranges::count(games, game_, &platform::FolderEntry::name) == 0) {
        std::string names;
        for (const platform::FolderEntry& each : games) {
            names += ' ' + each.name;
        }
        fail("{}; give --game one of:{}", game_.empty() ? "the project has several games" : "there is no game " + game_,
             names);
    }
    program_ = platform::read_file(format_text("{}/{}/{}", folder, chosen, game_));
}

bool Project::build() {
    watches_every_file_ = false;
    built_ = look_at_files();
    const bool is_configured = platform::is_folder(build_folder_ + "/CMakeFiles/puck_games");
    if (!is_configured && platform::ChildProcess{{"cmake", "-S", ".", "-B", build_folder_}}.wait() != 0) return false;
    choose_game();
    std::vector<std::string> command{"cmake",
                                     "--build",
                                     build_folder_,
                                     "--target",
                                     game_,
                                     "--parallel",
                                     std::to_string(std::max(std::thread::hardware_concurrency(), 1u))};
    if (!configuration_.empty()) command.insert(command.end(), {"--config", configuration_});
    if (platform::ChildProcess{command}.wait() != 0) return false;
    choose_game();  // the build may have configured it anew
    return true;
}

}  // namespace puck::tool
