#include "core/format.hpp"
#include "platform/files.hpp"
#include "platform/primitives.hpp"

#include <mach-o/dyld.h>

#include <array>
#include <climits>
#include <cstdint>

namespace puck::platform {

std::string program_path() {
    std::array<char, PATH_MAX> path{};
    std::uint32_t size = path.size();
    if (_NSGetExecutablePath(path.data(), &size) != 0) fail("the program's own folder cannot be found");
    return canonical_path(path.data());
}

std::vector<std::string> library_folders() {
    return {};
}

}  // namespace puck::platform
