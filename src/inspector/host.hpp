#pragma once

// What differs between a desktop and a page.

#include <puck/input/keys.hpp>

#include <string>
#include <string_view>

namespace puck::inspector {

/// Writes a file or, in a browser, downloads it under its name. Returns where it went. Throws FileError.
std::string hand_over_file(const std::string& path, std::string_view bytes);

/// Whether a file that the game writes outlasts it.
bool files_last();

/// Keeps a key from the browser.
void claim_key(Key key);

}  // namespace puck::inspector
