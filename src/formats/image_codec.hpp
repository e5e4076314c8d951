#pragma once

// Image files to pixels and back. Safe on any thread. `file_name` is only for the FileError that a damaged file gives.

#include <puck/formats/image.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace puck::formats {

enum class ImageFormat { png, jpeg, webp, svg, tiff, gif, bmp, tga };

/// "PNG", "JPEG" and so on.
const char* name_of(ImageFormat format);

/// The format that the bytes start as, if any.
std::optional<ImageFormat> detect_image_format(std::string_view bytes);

/// Checks the size in the header against Image's limits, then decodes. An SVG comes at one pixel to its unit.
Image decode_image(std::string_view bytes, const std::string& file_name);

/// Draws an SVG at `scale` times the size that decode_image() gives it, rounded to the nearest pixel.
Image rasterize_svg(std::string_view bytes, const std::string& file_name, float scale);

struct PlainSvg {
    std::string text;
    PixelRect size;
};

/// The first step of that: the document in the small part of SVG that NanoSVG draws rightly.
PlainSvg plain_svg(std::string_view bytes, const std::string& file_name, float scale);

/// The bytes of a PNG file. Throws Error for an empty image.
std::string encode_png(const Image& image);

}  // namespace puck::formats
