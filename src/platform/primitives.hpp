#pragma once

// What each system gives to files.cpp, paths.cpp and system.cpp, besides what it defines of their headers itself.

#include "platform/files.hpp"

#include <puck/core/time.hpp>

#include <string>
#include <vector>

namespace puck::platform {

enum class StreamMode { read, write };

/// Null on failure, with the reason in errno. Child processes do not inherit the file.
Stream open_stream(const std::string& path, StreamMode mode);

/// In any order, and perhaps with "." and "..".
std::vector<FolderEntry> raw_folder_entries(const std::string& folder);

/// Makes one folder. False on failure, with the reason in errno.
bool make_one_folder(const std::string& folder);

/// Where an absolute path leads, even if the file that a link names is still to be made. Throws std::system_error.
std::string follow_links(const std::string& path);

/// The atomic step of update_file_atomically(): the path is absolute, and its folder exists. Throws std::system_error.
void replace_file(const std::string& path, const MakeBytes& make_bytes);

/// The characters that divide a path.
std::string_view path_separators();

/// How many bytes at the start of a path name its root: "/", and on Windows "C:\" and "\\server\share\" too.
std::size_t root_size(std::string_view path);

/// The system would take such a path to end there, and so reach another file.
inline bool holds_nul(std::string_view path) {
    return path.find('\0') != std::string_view::npos;
}

/// One fixed name, so that what a killed writer leaves behind does not pile up.
inline std::string draft_path_for(const std::string& path) {
    return path + ".puck-tmp";
}

/// Sleeps for about this long, as precisely as the system can. It may end early.
void nap(Seconds duration);

/// The running program's file. Throws Error.
std::string program_path();
/// Where the system looks for the program's shared libraries. Only Linux tells.
std::vector<std::string> library_folders();

/// Where this user's programs keep their data. Throws Error.
std::string application_data_folder();

}  // namespace puck::platform
