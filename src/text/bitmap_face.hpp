#pragma once

#include "formats/document/references.hpp"
#include "text/face.hpp"

namespace puck::text {

/// A face from a BMFont file and its pages. Throws FileError.
std::shared_ptr<const Face> open_bitmap_face(const std::string& path, const formats::ReadOptions& options = {});

}  // namespace puck::text
