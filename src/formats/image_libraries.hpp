#pragma once

// The calls into the image libraries. A file's size has been checked against the limits before it comes here.

#include "formats/image_header.hpp"

namespace puck::formats {

/// Through libpng itself: SDL2_image misreads grey and 16-bit files with a transparent colour, and hides the cause of
/// an error.
Image decode_png(std::string_view bytes, const std::string& file_name, const ImageHeader& header);

/// Through SDL2_image, with the channels as it gives them. An SVG is fitted to `width` and `height`.
Image decode_with_sdl(ImageFormat format, std::string_view bytes, const std::string& file_name, int width, int height);

}  // namespace puck::formats
