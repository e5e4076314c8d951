#include "platform/system.hpp"

#include "core/format.hpp"
#include "core/hash.hpp"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <thread>

namespace puck::platform {
namespace {

/// An environment variable that holds an absolute path. XDG says to ignore a relative one.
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

/// Escapes, as %2F, what some file system forbids or treats specially. Different titles give different names.
std::string folder_name_for(std::string_view title) {
    if (title.empty()) return "%untitled";
    constexpr std::string_view forbidden = R"(/\:*?"<>|%)";
    std::string name;
    for (std::size_t index = 0; index < title.size(); ++index) {
        const char letter = title[index];
        const auto byte = static_cast<unsigned char>(letter);
        const bool at_edge = index == 0 || index + 1 == title.size();
        const bool is_control = byte < 0x20 || byte == 0x7F;
        if (is_control || forbidden.find(letter) != std::string_view::npos ||
            (at_edge && (letter == '.' || letter == ' '))) {
            name += format_text("%{:02X}", byte);
        } else {
            name += letter;
        }
    }

    constexpr std::size_t longest_name = 120;
    if (name.size() <= longest_name) return name;
    std::size_t cut = longest_name;
    while (cut > 0 && (name[cut] & 0xC0) == 0x80)
        --cut;  // not within a character
    Hasher hasher;
    hasher.add(title);
    return format_text("{}%-{:016x}", name.substr(0, cut), hasher.value());
}

}  // namespace

Seconds monotonic_time() {
    return std::chrono::steady_clock::now().time_since_epoch();
}

void sleep_until(Seconds deadline) {
    constexpr Seconds longest_nap{3600};  // so that no deadline overflows the system's integers
    for (Seconds left = deadline - monotonic_time(); left.count() > 0; left = deadline - monotonic_time()) {
        std::this_thread::sleep_for(std::min(left, longest_nap));
    }
}

std::string program_folder() {
    std::error_code error;
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", error);
    if (error) fail("the program's own folder cannot be found: {}", error.message());
    return program.parent_path().string();
}

std::string user_data_folder(std::string_view title) {
    std::filesystem::path folder = absolute_path_variable("XDG_DATA_HOME");
    if (folder.empty()) folder = std::filesystem::path{home_folder()} / ".local/share";
    return (folder / "puck" / folder_name_for(title)).string();
}

}  // namespace puck::platform
