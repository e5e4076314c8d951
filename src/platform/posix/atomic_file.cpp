#include "platform/paths.hpp"
#include "platform/primitives.hpp"
#include "platform/system.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <system_error>

namespace puck::platform {
namespace {

[[noreturn]] void throw_errno() {
    throw std::system_error{errno, std::generic_category()};
}

class OpenFile {
public:
    OpenFile(const std::string& path, int flags) : descriptor_{open(path.c_str(), flags | O_CLOEXEC, 0666)} {
        if (descriptor_ < 0) throw_errno();
    }
    ~OpenFile() { close(descriptor_); }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;

    int descriptor() const { return descriptor_; }

private:
    int descriptor_;
};

/// Keeps other writers out until the folder is closed. A file system without locks is written to all the same.
void lock_folder(const OpenFile& folder) {
    const Seconds deadline = monotonic_time() + 5s;
    while (flock(folder.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (monotonic_time() > deadline) throw std::system_error{EBUSY, std::generic_category()};
        sleep_until(monotonic_time() + 1ms);
    }
}

void write_draft(const std::string& draft, const std::string& target, std::string_view bytes) {
    const OpenFile file{draft, O_WRONLY | O_CREAT | O_EXCL};
    if (struct stat old{}; stat(target.c_str(), &old) == 0) fchmod(file.descriptor(), old.st_mode & 0777);
    while (!bytes.empty()) {
        const ssize_t count = write(file.descriptor(), bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) throw_errno();
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
    if (fsync(file.descriptor()) != 0) throw_errno();
}

std::string follow_some_links(const std::string& path, int& links_left) {
    if (is_file(path) || is_folder(path)) return canonical_path(path);
    if (folder_of(path) == path) return path;
    const std::string folder = follow_some_links(std::string{folder_of(path)}, links_left);
    std::string place = join_path(folder, file_name_of(path));
    std::array<char, PATH_MAX> target;
    const ssize_t size = readlink(place.c_str(), target.data(), target.size());
    if (size <= 0) return place;
    if (--links_left < 0) throw std::system_error{ELOOP, std::generic_category()};
    return follow_some_links(join_path(folder, {target.data(), static_cast<std::size_t>(size)}), links_left);
}

}  // namespace

std::string follow_links(const std::string& path) {
    int links_left = 40;  // as many as Linux follows
    return follow_some_links(path, links_left);
}

void replace_file(const std::string& path, const MakeBytes& make_bytes) {
    const OpenFile folder{std::string{folder_of(path)}, O_RDONLY | O_DIRECTORY};
    lock_folder(folder);
    const std::string_view bytes = make_bytes();

    const std::string draft = draft_path_for(path);
    unlink(draft.c_str());
    try {
        write_draft(draft, path, bytes);
        if (std::rename(draft.c_str(), path.c_str()) != 0) throw_errno();
    } catch (const std::system_error&) {
        unlink(draft.c_str());
        throw;
    }
    // Makes the new name last. Some file systems refuse, and the file is whole either way.
    fsync(folder.descriptor());
}

}  // namespace puck::platform
