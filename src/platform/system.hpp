#pragma once

// Time, folders and files. Paths are UTF-8.

#include <puck/core/time.hpp>

#include <string>
#include <string_view>

namespace puck::platform {

/// A clock that never goes back, from an arbitrary start.
Seconds monotonic_time();
/// Sleeps until monotonic_time() reaches `deadline`, without spinning. Never early; usually under 0.1 ms late.
void sleep_until(Seconds deadline);

/// The folder that holds the running program, with links resolved and no slash at the end.
std::string program_folder();
/// The file name of the running program, with links resolved.
std::string program_name();

/// Where the game of this title keeps its files: $XDG_DATA_HOME/puck/<title>, by default under ~/.local/share.
/// Any title gives one safe folder name of its own. The folder is not made. Throws Error if the user has no home.
std::string user_data_folder(std::string_view title);

/// Writes a file, making its folders, so that after a kill, a full disk or a power cut it is either the old one or
/// the new one. Waits for the disk. Throws FileError.
void write_file_atomically(const std::string& path, std::string_view bytes);

}  // namespace puck::platform
