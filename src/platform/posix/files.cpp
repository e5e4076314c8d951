#include "platform/paths.hpp"
#include "platform/primitives.hpp"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace puck::platform {
namespace {

struct FreeText {
    void operator()(char* text) const { std::free(text); }
};
using MallocText = std::unique_ptr<char, FreeText>;

struct CloseFolder {
    void operator()(DIR* folder) const { closedir(folder); }
};

std::int64_t nanoseconds_of_change(const struct stat& status) {
#ifdef __APPLE__
    const timespec time = status.st_mtimespec;
#else
    const timespec time = status.st_mtim;
#endif
    // Unsigned, so that a date centuries away wraps round.
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
}

/// The listing usually tells the kind, which saves a call for each entry.
PathKind kind_of_entry(const std::string& folder, const dirent& entry) {
    if (entry.d_type == DT_REG) return PathKind::file;
    if (entry.d_type == DT_DIR) return PathKind::folder;
    return file_info(join_path(folder, entry.d_name)).kind;
}

}  // namespace

FileInfo file_info(const std::string& path) {
    if (holds_nul(path)) return {};
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
        return {.kind = errno == ENOENT || errno == ENOTDIR ? PathKind::missing : PathKind::unknown};
    }
    if (S_ISDIR(status.st_mode)) return {.kind = PathKind::folder};
    if (!S_ISREG(status.st_mode)) return {.kind = PathKind::other};
    return {PathKind::file, static_cast<std::uint64_t>(status.st_size), nanoseconds_of_change(status)};
}

std::string absolute_path(const std::string& path) {
    if (is_absolute(path)) return path;
    const MallocText working_folder{getcwd(nullptr, 0)};
    return working_folder ? join_path(working_folder.get(), path) : path;
}

std::string canonical_path(const std::string& path) {
    const MallocText canonical{holds_nul(path) ? nullptr : realpath(path.c_str(), nullptr)};
    return canonical ? canonical.get() : path;
}

bool is_same_file(const std::string& a, const std::string& b) {
    struct stat first{};
    struct stat second{};
    return stat(a.c_str(), &first) == 0 && stat(b.c_str(), &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

Stream open_stream(const std::string& path, StreamMode mode) {
    return Stream{std::fopen(path.c_str(), mode == StreamMode::read ? "rbe" : "wbe")};
}

std::vector<FolderEntry> raw_folder_entries(const std::string& folder) {
    std::vector<FolderEntry> entries;
    const std::unique_ptr<DIR, CloseFolder> listing{opendir(folder.c_str())};
    while (const dirent* entry = listing ? readdir(listing.get()) : nullptr) {
        entries.push_back({entry->d_name, kind_of_entry(folder, *entry)});
    }
    return entries;
}

bool make_one_folder(const std::string& folder) {
    return mkdir(folder.c_str(), 0777) == 0;
}

std::string_view path_separators() {
    return "/";
}

std::size_t root_size(std::string_view path) {
    return path.starts_with('/') ? 1 : 0;
}

}  // namespace puck::platform
