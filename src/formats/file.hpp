#pragma once

// Whole files in and out. Paths are UTF-8. Every failure is a FileError that gives the system's reason.

#include <cstddef>
#include <string>
#include <string_view>

namespace puck::formats {

/// The most bytes that read_file takes unless told otherwise.
inline constexpr std::size_t max_file_size = std::size_t{512} << 20;

/// Reads an ordinary file, or a link to one. Folders, devices and pipes are refused, since reading them may never end.
std::string read_file(const std::string& path, std::size_t size_limit = max_file_size);

/// The first `count` bytes of an ordinary file, or all of a shorter one.
std::string read_file_start(const std::string& path, std::size_t count);

/// Creates or overwrites an ordinary file, whose folder must exist. Not atomic: a failure can leave part of it.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace puck::formats
