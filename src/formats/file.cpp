#include "formats/file.hpp"

#include "core/format.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

namespace puck::formats {
namespace {

struct CloseStdioFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using StdioFile = std::unique_ptr<std::FILE, CloseStdioFile>;

[[noreturn]] void fail_with_errno(const std::string& path, const char* verb) {
    const std::string reason = std::generic_category().message(errno);
    throw FileError{path, "", format_text("cannot be {}: {}", verb, reason)};
}

/// Opens only ordinary files. The check comes first because opening a pipe blocks.
StdioFile open_ordinary_file(const std::string& path, const char* mode, const char* verb) {
    if (path.find('\0') != std::string::npos) throw FileError{path.c_str(), "", "the path holds a NUL character"};

    std::error_code left_to_fopen;
    const auto status = std::filesystem::status(path, left_to_fopen);
    if (std::filesystem::is_directory(status)) throw FileError{path, "", "is a folder, not a file"};
    if (std::filesystem::is_other(status)) throw FileError{path, "", "is a device, pipe or socket, not a file"};

    StdioFile file{std::fopen(path.c_str(), mode)};
    if (!file) fail_with_errno(path, verb);
    return file;
}

}  // namespace

std::string read_file(const std::string& path, std::size_t size_limit) {
    const StdioFile file = open_ordinary_file(path, "rb", "read");
    const auto require_within_limit = [&](std::uintmax_t size) {
        if (size > size_limit) throw FileError{path, "", format_text("is over the limit of {} bytes", size_limit)};
    };

    std::string bytes;
    std::error_code unknown_size;
    if (const std::uintmax_t size = std::filesystem::file_size(path, unknown_size); !unknown_size) {
        require_within_limit(size);
        bytes.reserve(size);
    }

    // The size is only a hint: the file may be growing.
    char block[16384];
    while (const std::size_t count = std::fread(block, 1, sizeof block, file.get())) {
        require_within_limit(bytes.size() + count);
        bytes.append(block, count);
    }
    if (std::ferror(file.get()) != 0) fail_with_errno(path, "read");
    return bytes;
}

std::string read_file_start(const std::string& path, std::size_t count) {
    const StdioFile file = open_ordinary_file(path, "rb", "read");
    std::string bytes(count, '\0');
    bytes.resize(std::fread(bytes.data(), 1, count, file.get()));
    if (std::ferror(file.get()) != 0) fail_with_errno(path, "read");
    return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
    StdioFile file = open_ordinary_file(path, "wb", "written");
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
        fail_with_errno(path, "written");
    }
    // A full disk may show only when the last buffer is flushed.
    if (std::fclose(file.release()) != 0) fail_with_errno(path, "written");
}

}  // namespace puck::formats
