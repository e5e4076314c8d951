#include "core/format.hpp"
#include "platform/primitives.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <system_error>

namespace puck::platform {

std::string program_path() {
    std::array<char, PATH_MAX> buffer{};
    const ssize_t size = readlink("/proc/self/exe", buffer.data(), buffer.size());
    if (size < 0) fail("the program's own folder cannot be found: {}", std::generic_category().message(errno));
    std::string_view path{buffer.data(), static_cast<std::size_t>(size)};
    // Linux marks a program that was rebuilt while it runs.
    constexpr std::string_view replaced = " (deleted)";
    if (path.ends_with(replaced)) path.remove_suffix(replaced.size());
    return std::string{path};
}

}  // namespace puck::platform
