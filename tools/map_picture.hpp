#pragma once

#include <puck/formats/image.hpp>

#include <string>

namespace puck::tool {

/// A map as Tiled's tmxrasterizer draws it: on the same canvas, with hard pixels, no parallax and a clear background.
/// Throws FileError.
Image draw_map(const std::string& path, bool with_objects);

}  // namespace puck::tool
