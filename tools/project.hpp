#pragma once

#include "platform/files.hpp"

#include <filesystem>
#include <map>
#include <string>

namespace puck::tool {

/// A game's CMake project, in the working folder.
class Project {
public:
    /// `game` may be empty if the project has only one. Throws Error if there is no project here.
    Project(std::string build_folder, std::string game);

    /// Configures it if need be, and builds the game, while CMake prints. Returns whether that worked.
    bool build();
    /// After a build.
    const std::string& program() const { return program_; }
    const std::string& game() const { return game_; }
    const std::string& build_folder() const { return build_folder_; }

    /// Whether a source or a CMake file has changed since the last build began, and then stayed so since the call
    /// before.
    bool has_changed();
    /// Until the next build. For a game that has failed, as an asset may be the cause.
    void watch_every_file();

private:
    using Stamps = std::map<std::filesystem::path, platform::FileInfo>;

    Stamps look_at_files() const;
    void choose_game();

    std::string build_folder_;
    std::string game_;
    std::string program_;
    std::string configuration_;
    bool watches_every_file_ = false;
    Stamps built_;
    Stamps last_seen_;
};

}  // namespace puck::tool
