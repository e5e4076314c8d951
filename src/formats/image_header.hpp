#pragma once

// What an image file says of itself, read before any memory is taken for its pixels.

#include "formats/image_codec.hpp"

#include <cstdint>

namespace puck::formats {

struct ImageHeader {
    int width = 0;
    int height = 0;
    /// Exif's code, 1 to 8, for how a JPEG is to be turned.
    int orientation = 1;
};

/// The most pixels that a file of that many bytes may hold, in all its frames.
std::int64_t pixel_allowance(std::size_t file_size, ImageFormat format = ImageFormat::png);
/// Throws FileError for more.
void require_pixel_allowance(double pixels, std::size_t file_size, const std::string& file_name,
                             ImageFormat format = ImageFormat::png);

/// Throws FileError unless the size is above zero and within Image's limits.
void require_image_size(double width, double height, const std::string& file_name);

/// For every format but SVG. Throws FileError if the header is damaged or past a limit, or the file is cut short.
ImageHeader read_image_header(ImageFormat format, std::string_view bytes, const std::string& file_name);

// The decoders that every game has. `header` is the file's own, so its size is within the limits.

Image decode_png(std::string_view bytes, const std::string& file_name, const ImageHeader& header);
Image decode_bmp(std::string_view bytes, const std::string& file_name, const ImageHeader& header);
/// The first frame.
Image decode_gif(std::string_view bytes, const std::string& file_name, const ImageHeader& header);
/// JPEG, TGA, and a GIF whose first frame fills its screen.
Image decode_with_stb(ImageFormat format, std::string_view bytes, const std::string& file_name,
                      const ImageHeader& header);

}  // namespace puck::formats
