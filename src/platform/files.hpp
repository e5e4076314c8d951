#pragma once

// Every file that the engine reads or writes goes through here. Paths are UTF-8 on every system; platform/paths.hpp
// takes them apart. A failure to read or write is a FileError that gives the system's reason.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace puck::platform {

/// Of what a path leads to, with links followed.
enum class PathKind {
    missing,
    file,
    folder,
    /// A device, pipe or socket.
    other,
    /// The system would not say, as within a folder that may not be entered.
    unknown,
};

struct FileInfo {
    PathKind kind = PathKind::missing;
    std::uint64_t size = 0;
    /// The time of the last change, in the system's own units: only for comparing.
    std::int64_t modified = 0;

    friend bool operator==(const FileInfo&, const FileInfo&) = default;
};

FileInfo file_info(const std::string& path);
bool is_file(const std::string& path);
bool is_folder(const std::string& path);

struct FolderEntry {
    std::string name{};
    PathKind kind = PathKind::missing;
};

/// Sorted by the bytes of the names, without "." and "..". Empty if the folder is missing or may not be read.
std::vector<FolderEntry> list_folder(const std::string& folder);

/// The path from the root, by way of the working folder if it is relative. Links are not resolved.
std::string absolute_path(const std::string& path);
/// The one spelling of an existing file's path, with links resolved. Any other path comes back as it is.
std::string canonical_path(const std::string& path);
/// Whether both paths lead to one existing file or folder.
bool is_same_file(const std::string& a, const std::string& b);

/// The most bytes that read_file takes unless told otherwise.
inline constexpr std::size_t max_file_size = std::size_t{512} << 20;

/// Reads an ordinary file, or a link to one. Folders, devices and pipes are refused, since reading them may never end.
std::string read_file(const std::string& path, std::size_t size_limit = max_file_size);

/// The first `count` bytes of an ordinary file, or all of a shorter one.
std::string read_file_start(const std::string& path, std::size_t count);

/// Creates or overwrites an ordinary file, whose folder must exist. Not atomic: a failure can leave part of it.
void write_file(const std::string& path, std::string_view bytes);

/// Writes a file, making its folders, so that after a kill, a full disk or a power cut it is either the old one or
/// the new one. Waits for the disk. In a browser no file outlasts the page: see platform/save_storage.hpp.
void write_file_atomically(const std::string& path, std::string_view bytes);

using MakeBytes = std::function<std::string_view()>;
/// The same, but `make_bytes` is called once other writers are shut out, so it may build on what the file holds.
void update_file_atomically(const std::string& path, const MakeBytes& make_bytes);

struct CloseStream {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

/// An ordinary file that is read piece by piece.
class InputFile {
public:
    explicit InputFile(std::string path);

    /// Reads on, and returns how many bytes there were: fewer than `count` only at the end.
    std::size_t read(char* buffer, std::size_t count);

private:
    std::string path_;
    Stream stream_;
};

/// An ordinary file that is written piece by piece. Opening creates or empties it.
class OutputFile {
public:
    explicit OutputFile(std::string path);

    /// Hands the bytes to the system at once, so that they outlive the process. A failure closes the file, so that
    /// nothing is written after a gap.
    void write(std::string_view bytes);
    /// Unlike the destructor, reports a failure. Harmless if it is closed.
    void close();
    bool is_open() const { return stream_ != nullptr; }

private:
    std::string path_;
    Stream stream_;
};

}  // namespace puck::platform
