#include "platform/system.hpp"

#include <filesystem>

namespace puck::platform {

std::string program_name() {
    std::error_code error;
    std::string name = std::filesystem::read_symlink("/proc/self/exe", error).filename().string();
    // Linux marks a program that was rebuilt while it runs.
    constexpr std::string_view replaced = " (deleted)";
    if (name.ends_with(replaced)) name.resize(name.size() - replaced.size());
    return name;
}

}  // namespace puck::platform
