#include "formats/image_header.hpp"

#include "core/format.hpp"
#include "formats/image_fields.hpp"
#include "formats/image_gif.hpp"
#include "formats/limits.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace puck::formats {

namespace {

ImageHeader sized_header(const ImageFields& file, double width, double height) {
    require_image_size(width, height, file.file_name);
    return {.width = static_cast<int>(width), .height = static_cast<int>(height)};
}

ImageHeader png_header(ImageFields file) {
    file.order = ByteOrder::big;
    if (file.at(12, 4) != 0x49484452) {  // "IHDR"
        const bool is_apple = file.bytes.substr(12, 4) == "CgBI";
        throw FileError{file.file_name, "byte 12",
                        is_apple ? "this PNG was rewritten by Xcode for an app bundle (CgBI); use the original"
                                 : "the PNG has no header"};
    }
    const ImageHeader header = sized_header(file, file.at(16, 4), file.at(20, 4));
    file.require_length(std::int64_t{header.width} * header.height / limits::pixels_a_byte);
    return header;
}

enum TiffTag { tiff_width = 256, tiff_height = 257, tiff_strips = 273, tiff_orientation = 274, tiff_strip_sizes = 279 };

/// The last number under a tag of the first directory, or zero. Exif has this layout too. Every entry's values must
/// be in the file, or libtiff would go on without them.
std::uint32_t tiff_number(ImageFields file, TiffTag tag) {
    constexpr std::array<int, 13> size_by_type{0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8};
    file.order = file.bytes.starts_with("MM") ? ByteOrder::big : ByteOrder::little;
    const std::uint64_t directory = file.at(4, 4);
    const std::uint64_t end = directory + 2 + std::uint64_t{12} * file.at(directory, 2);
    std::uint32_t number = 0;
    for (std::uint64_t entry = directory + 2; entry < end; entry += 12) {
        const std::uint32_t type = file.at(entry + 2, 2);
        const int size = type < size_by_type.size() ? size_by_type[type] : 0;
        const std::uint64_t length = std::uint64_t{file.at(entry + 4, 4)} * size;
        const std::uint32_t pointer = file.at(entry + 8, 4);
        const std::uint64_t values_end = (length <= 4 ? entry + 8 : pointer) + length;
        file.require_length(values_end);
        if (number == 0 && length > 0 && file.at(entry, 2) == tag) number = file.at(values_end - size, size);
    }
    return number;
}

ImageHeader tiff_header(const ImageFields& file) {
    const ImageHeader header = sized_header(file, tiff_number(file, tiff_width), tiff_number(file, tiff_height));
    file.require_length(std::uint64_t{tiff_number(file, tiff_strips)} + tiff_number(file, tiff_strip_sizes));
    return header;
}

int exif_orientation(const ImageFields& exif) {
    try {
        return static_cast<int>(tiff_number(exif, tiff_orientation));
    } catch (const FileError&) {
        return 1;  // damaged notes do not spoil the picture
    }
}

ImageHeader jpeg_header(ImageFields file) {
    file.order = ByteOrder::big;
    ImageHeader header;
    int orientation = 1;
    std::uint64_t offset = 2;
    while (file.at(offset, 2) != 0xFFDA) {  // the start of the pixels
        const std::uint32_t marker = file.at(offset, 2);
        if (marker <= 0xFF01 || marker == 0xFFFF || (marker >= 0xFFD0 && marker <= 0xFFD9)) {
            ++offset;  // padding, or a marker with no length
            continue;
        }
        const std::uint32_t length = file.at(offset + 2, 2);
        const std::string_view body = file.part(offset + 2, length).substr(std::min(length, 2U));
        const bool is_frame = (marker & 0xFFF0) == 0xFFC0 && marker != 0xFFC4 && marker != 0xFFC8 && marker != 0xFFCC;
        if (is_frame) {
            header = sized_header(file, file.at(offset + 7, 2), file.at(offset + 5, 2));
        } else if (marker == 0xFFE1 && body.starts_with(std::string_view{"Exif\0\0", 6})) {
            orientation = exif_orientation({body.substr(6), file.file_name});
        }
        offset += 2 + length;
    }
    require_image_size(header.width, header.height, file.file_name);
    // The decoder would fill what is missing with grey and say nothing.
    file.require_length(file.bytes.find("\xFF\xD9", static_cast<std::size_t>(offset)));
    constexpr int most_pixels_a_byte = 8 * 64 * 4;  // a bit for each block, of a channel that is kept at half size
    file.require_length(header.width * header.height / most_pixels_a_byte);
    header.orientation = orientation;
    return header;
}

ImageHeader webp_header(const ImageFields& file) {
    file.require_length(std::max<std::uint64_t>(file.at(4, 4), 16));
    const std::string_view kind = file.bytes.substr(12, 4);
    if (kind == "VP8X") return sized_header(file, file.at(24, 3) + 1, file.at(27, 3) + 1);
    if (kind == "VP8L") return sized_header(file, (file.at(21, 4) & 0x3FFF) + 1, ((file.at(21, 4) >> 14) & 0x3FFF) + 1);
    return sized_header(file, file.at(26, 2) & 0x3FFF, file.at(28, 2) & 0x3FFF);
}

ImageHeader bmp_header(const ImageFields& file) {
    if (file.at(14, 4) == 12) return sized_header(file, file.at(18, 2), file.at(20, 2));  // OS/2's short form
    const double height = static_cast<std::int32_t>(file.at(22, 4));  // negative when stored top first
    const ImageHeader header = sized_header(file, static_cast<std::int32_t>(file.at(18, 4)), std::abs(height));
    const bool has_runs = file.at(30, 4) == 1 || file.at(30, 4) == 2;
    if (!has_runs) file.require_length(std::uint64_t{file.at(28, 2)} * header.width * header.height / 8);
    return header;
}

/// The decoder would leave what is missing blank and say nothing, so the pixels are counted here.
ImageHeader tga_header(const ImageFields& file) {
    const ImageHeader header = sized_header(file, file.at(12, 2), file.at(14, 2));
    const auto bytes_in = [&](std::uint64_t offset) { return (std::uint64_t{file.at(offset, 1)} + 7) / 8; };
    const std::uint64_t pixel_size = bytes_in(16);
    const bool is_packed = (file.at(2, 1) & 8) != 0;
    std::uint64_t end = 18 + file.at(0, 1) + file.at(5, 2) * bytes_in(7);
    std::int64_t left = std::int64_t{header.width} * header.height;
    while (is_packed && left > 0) {
        const std::uint32_t packet = file.at(end, 1);
        const std::uint32_t count = (packet & 0x7F) + 1;
        end += 1 + pixel_size * (packet < 0x80 ? count : 1);
        left -= count;
    }
    file.require_length(is_packed ? end : end + left * pixel_size);
    return header;
}

ImageHeader header_of(ImageFormat format, const ImageFields& file) {
    switch (format) {
    case ImageFormat::png:
        return png_header(file);
    case ImageFormat::jpeg:
        return jpeg_header(file);
    case ImageFormat::webp:
        return webp_header(file);
    case ImageFormat::tiff:
        return tiff_header(file);
    case ImageFormat::gif:
        return read_gif_header(file);
    case ImageFormat::bmp:
        return bmp_header(file);
    case ImageFormat::tga:
        return tga_header(file);
    case ImageFormat::aseprite:
        return sized_header(file, file.at(8, 2), file.at(10, 2));
    case ImageFormat::svg:
        break;
    }
    fail("read_image_header: an SVG has no binary header");
}

}  // namespace

std::int64_t pixel_allowance(std::size_t file_size, ImageFormat format) {
    std::int64_t earned = static_cast<std::int64_t>(file_size) * limits::pixels_a_byte;
    if (format == ImageFormat::svg || format == ImageFormat::webp || format == ImageFormat::gif ||
        format == ImageFormat::aseprite) {
        earned = std::max(earned, std::min(earned * limits::terse_byte_worth, limits::terse_pixels));
    }
    return std::clamp<std::int64_t>(earned, limits::free_pixels, Image::max_pixels);
}

void require_pixel_allowance(double pixels, std::size_t file_size, const std::string& file_name, ImageFormat format) {
    if (pixels <= static_cast<double>(pixel_allowance(file_size, format))) return;
    throw FileError{file_name, "",
                    format_text("it claims {} pixels, but the limit for a file of {} bytes is {}",
                                static_cast<std::int64_t>(pixels), file_size, pixel_allowance(file_size, format))};
}

void require_image_size(double width, double height, const std::string& file_name) {
    if (width >= 1 && height >= 1 && std::max(width, height) <= Image::max_side &&
        width * height <= Image::max_pixels) {
        return;
    }
    throw FileError{file_name, "",
                    format_text("the image is {} x {}, but the limits are 1 to {} a side and {} pixels in all", width,
                                height, Image::max_side, Image::max_pixels)};
}

ImageHeader read_image_header(ImageFormat format, std::string_view bytes, const std::string& file_name) {
    const ImageHeader header = header_of(format, {bytes, file_name});
    require_pixel_allowance(header.width * header.height, bytes.size(), file_name, format);
    return header;
}

}  // namespace puck::formats
