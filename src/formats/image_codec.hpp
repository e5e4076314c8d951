#pragma once

// Image files to pixels and back. Safe on any thread. `file_name` is the path of the file that is or embeds the image:
// errors name it, and an SVG's own images and what `puck pack` has converted are sought beside it.

#include <puck/formats/image.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/document/references.hpp"

namespace puck::formats {

enum class ImageFormat { png, jpeg, webp, svg, tiff, gif, bmp, tga, aseprite };

/// "PNG", "JPEG" and so on.
const char* name_of(ImageFormat format);

/// How much of a file's start tells its format: an SVG may have long comments first.
inline constexpr std::size_t image_mark_reach = 65'536;

/// The format that the bytes start as, if any.
std::optional<ImageFormat> detect_image_format(std::string_view bytes);

/// Checks the size in the header against Image's limits, then decodes. An SVG comes at one pixel to its unit.
Image decode_image(std::string_view bytes, const std::string& file_name);

/// Adds an image file, and those that it is drawn from, to a list of what to watch. Call it once the image has loaded.
void add_files_of_image(const std::string& path, std::vector<std::string>& files);

/// Draws an SVG at `scale` times the size that decode_image() gives it, rounded to the nearest pixel.
Image rasterize_svg(std::string_view bytes, const std::string& file_name, float scale);

/// The bytes of a PNG file. Throws Error for an empty image.
std::string encode_png(const Image& image);

// SVG and TIFF, whose libraries stay on the developer's machine. Players get what `puck pack` has converted.

constexpr bool needs_image_plugin(ImageFormat format) {
    return format == ImageFormat::svg || format == ImageFormat::tiff;
}

bool has_image_plugin();

/// `scale` is for an SVG. Throws FileError, also where there is no plugin.
Image decode_with_plugin(ImageFormat format, std::string_view bytes, const std::string& file_name, float scale);

/// Decodes an image that the file `descriptor` uses. Throws FileError, also for one that was not found.
Image load_referenced_image(const ImageRef& image, const std::string& descriptor);

/// The same for the pages of a sheet or font. A file that is named twice is decoded once.
std::vector<std::shared_ptr<Image>> load_pages(std::span<const ImageRef> pages, const std::string& descriptor);

}  // namespace puck::formats
