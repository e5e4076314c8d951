#pragma once

// Where saves outlast the program: in files on a desktop, and in the page's localStorage in a browser.

#include "platform/files.hpp"

#include <puck/core/error.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace puck::platform {

/// No save can be kept under any name, as in a browser that blocks a site's data.
class StorageDenied : public FileError {
public:
    using FileError::FileError;
};

/// The save is larger than its place allows, as in a browser whose storage is full. A smaller one may fit.
class OverQuota : public FileError {
public:
    using FileError::FileError;
};

/// Tells save_location() the running game's title, or the folder that takes its place.
void claim_saves(std::string_view title);

/// What to give read_save() and write_save() for a path. On a desktop, that is the path made absolute, as the working
/// directory may change. All the games of a site share one storage, so in a browser the path goes below the game's
/// user_data_folder(); until a game has claimed one, the program's name is the title.
std::string save_location(std::string path);

/// Nothing if there is no such save. Throws FileError.
std::optional<std::string> read_save(const std::string& location, std::size_t size_limit);

/// Replaces a save, which is UTF-8 text, as a whole or not at all. `make_text` may read the old one: on a desktop,
/// other writers wait meanwhile. Throws FileError.
void write_save(const std::string& location, const MakeBytes& make_text);

}  // namespace puck::platform
