#pragma once

#include "formats/document/references.hpp"

#include <puck/formats/image.hpp>

#include <memory>
#include <span>
#include <vector>

namespace puck::formats {

/// Decodes an image that the file `descriptor` uses. Throws FileError, also for one that was not found.
Image load_referenced_image(const ImageRef& image, const std::string& descriptor);

/// The same for the pages of a sheet or font. A file that is named twice is decoded once.
std::vector<std::shared_ptr<Image>> load_pages(std::span<const ImageRef> pages, const std::string& descriptor);

}  // namespace puck::formats
