#include "core/format.hpp"
#include "platform/primitives.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <span>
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

// dlopen() would search them by itself, but not where a sanitizer makes the call for it.
std::vector<std::string> library_folders() {
    void* program = dlopen(nullptr, RTLD_LAZY);
    Dl_serinfo sizes{};
    if (dlinfo(program, RTLD_DI_SERINFOSIZE, &sizes) != 0) return {};
    std::vector<Dl_serinfo> list(sizes.dls_size / sizeof(Dl_serinfo) + 1, sizes);
    if (dlinfo(program, RTLD_DI_SERINFO, list.data()) != 0) return {};
    std::vector<std::string> folders;
    for (const Dl_serpath& path : std::span{&list.front().dls_serpath[0], sizes.dls_cnt}) {
        folders.emplace_back(path.dls_name);
    }
    return folders;
}

}  // namespace puck::platform
