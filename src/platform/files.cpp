#include "platform/files.hpp"

#include "core/format.hpp"
#include "platform/paths.hpp"
#include "platform/primitives.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

namespace puck::platform {
namespace {

FileError error_from_errno(const std::string& path, const char* verb) {
    const std::string reason = std::generic_category().message(errno);
    return FileError{path, "", format_text("cannot be {}: {}", verb, reason)};
}

void refuse_nul(const std::string& path) {
    if (holds_nul(path)) throw FileError{path.c_str(), "", "the path holds a NUL character"};
}

/// The check comes first because opening a pipe blocks.
Stream open_ordinary_file(const std::string& path, StreamMode mode) {
    refuse_nul(path);
    const PathKind kind = file_info(path).kind;
    if (kind == PathKind::folder) throw FileError{path, "", "is a folder, not a file"};
    if (kind == PathKind::other) throw FileError{path, "", "is a device, pipe or socket, not a file"};

    Stream stream = open_stream(path, mode);
    if (!stream) throw error_from_errno(path, mode == StreamMode::read ? "read" : "written");
    return stream;
}

/// False on failure, with the reason in errno.
bool make_missing_folders(const std::string& folder) {
    if (folder.empty() || is_folder(folder)) return true;
    const std::string parent{folder_of(folder)};
    if (parent.size() < folder.size() && file_info(parent).kind == PathKind::missing && !make_missing_folders(parent)) {
        return false;
    }
    // Another process may be making the same folder.
    return make_one_folder(folder) || (errno == EEXIST && is_folder(folder));
}

}  // namespace

bool is_file(const std::string& path) {
    return file_info(path).kind == PathKind::file;
}

bool is_folder(const std::string& path) {
    return file_info(path).kind == PathKind::folder;
}

std::vector<FolderEntry> list_folder(const std::string& folder) {
    if (folder.empty() || holds_nul(folder)) return {};
    std::vector<FolderEntry> entries = raw_folder_entries(folder);
    std::erase_if(entries, [](const FolderEntry& entry) { return entry.name == "." || entry.name == ".."; });
    std::ranges::sort(entries, {}, &FolderEntry::name);
    return entries;
}

std::string read_file(const std::string& path, std::size_t size_limit) {
    InputFile file{path};
    const auto require_within_limit = [&](std::uint64_t size) {
        if (size > size_limit) throw FileError{path, "", format_text("is over the limit of {} bytes", size_limit)};
    };

    // The size is only a hint: the file may be growing.
    const std::uint64_t size = file_info(path).size;
    require_within_limit(size);
    std::string bytes;
    bytes.reserve(static_cast<std::size_t>(size));

    std::array<char, 16384> block;
    while (const std::size_t count = file.read(block.data(), block.size())) {
        require_within_limit(std::uint64_t{bytes.size()} + count);
        bytes.append(block.data(), count);
    }
    return bytes;
}

std::string read_file_start(const std::string& path, std::size_t count) {
    std::string bytes(count, '\0');
    bytes.resize(InputFile{path}.read(bytes.data(), count));
    return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
    OutputFile file{path};
    file.write(bytes);
    file.close();
}

void write_file_atomically(const std::string& path, std::string_view bytes) {
    update_file_atomically(path, [bytes] { return bytes; });
}

void update_file_atomically(const std::string& path, const MakeBytes& make_bytes) {
    refuse_nul(path);
    try {
        // A link stays a link: the file that it leads to is replaced.
        const std::string target = follow_links(absolute_path(path));
        const PathKind kind = file_info(target).kind;
        if (kind == PathKind::folder) throw FileError{path, "", "is a folder, so it is not an ordinary file"};
        if (kind == PathKind::other) throw FileError{path, "", "is not an ordinary file"};
        if (!make_missing_folders(std::string{folder_of(target)})) throw error_from_errno(path, "written");
        replace_file(target, make_bytes);
    } catch (const std::system_error& error) {
        throw FileError{path, "", "cannot be written: " + error.code().message()};
    }
}

InputFile::InputFile(std::string path) : path_{std::move(path)}, stream_{open_ordinary_file(path_, StreamMode::read)} {}

std::size_t InputFile::read(char* buffer, std::size_t count) {
    const std::size_t got = std::fread(buffer, 1, count, stream_.get());
    if (std::ferror(stream_.get()) != 0) throw error_from_errno(path_, "read");
    return got;
}

OutputFile::OutputFile(std::string path)
    : path_{std::move(path)}, stream_{open_ordinary_file(path_, StreamMode::write)} {
    std::setvbuf(stream_.get(), nullptr, _IONBF, 0);
}

void OutputFile::write(std::string_view bytes) {
    if (!stream_) throw FileError{path_, "", "cannot be written: it has been closed"};
    if (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) == bytes.size()) return;
    const Stream closed_after_errno_is_read = std::move(stream_);
    throw error_from_errno(path_, "written");
}

void OutputFile::close() {
    if (stream_ && std::fclose(stream_.release()) != 0) throw error_from_errno(path_, "written");
}

}  // namespace puck::platform
