#include "core/format.hpp"
#include "platform/paths.hpp"
#include "platform/primitives.hpp"

#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

namespace puck::platform {
namespace {

/// An environment variable if it holds an absolute path, else nothing. XDG says to ignore a relative one.
std::string absolute_path_variable(const char* name) {
    const char* value = std::getenv(name);
    return value && value[0] == '/' ? value : "";
}

std::string home_folder() {
    if (std::string home = absolute_path_variable("HOME"); !home.empty()) return home;
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> storage{};
    getpwuid_r(getuid(), &entry, storage.data(), storage.size(), &found);
    if (found && found->pw_dir && found->pw_dir[0] == '/') return found->pw_dir;
    fail("there is no folder for saved games: set HOME or XDG_DATA_HOME");
}

}  // namespace

std::string application_data_folder() {
#ifdef __APPLE__
    return join_path(home_folder(), "Library/Application Support");
#else
    const std::string chosen = absolute_path_variable("XDG_DATA_HOME");
    return chosen.empty() ? join_path(home_folder(), ".local/share") : chosen;
#endif
}

}  // namespace puck::platform
