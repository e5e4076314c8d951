#pragma once

// The faces that FreeType reads: TrueType, OpenType, WOFF and colour emoji.

#include "text/face.hpp"

#include <memory>
#include <string>

namespace puck::text {

/// The first face in a file's bytes. Throws FileError, naming `file`.
std::shared_ptr<const Face> open_face(std::string bytes, const std::string& file);

/// A face of an installed file, which is mapped and not copied. Null if it cannot be used.
std::shared_ptr<const Face> open_installed_face(const std::string& file, int index);

}  // namespace puck::text
