#include "formats/image_codec.hpp"

#include "core/format.hpp"
#include "formats/converted_images.hpp"
#include "formats/image_header.hpp"
#include "formats/optional_decoders.hpp"
#include "platform/files.hpp"

#include <puck/core/error.hpp>

#include <array>
#include <map>

namespace puck::formats {

namespace {

/// Whether the first element is <svg>, in UTF-8 or UTF-16.
bool starts_as_svg(std::string_view bytes) {
    std::string start{bytes.substr(0, image_mark_reach)};
    std::erase(start, '\0');
    std::size_t tag = start.find_first_not_of("\xEF\xBB\xBF\xFF\xFE \t\r\n");
    while (tag < start.size() && start[tag] == '<') {
        const std::string_view rest = std::string_view{start}.substr(tag);
        if (!rest.starts_with("<?") && !rest.starts_with("<!")) return rest.starts_with("<svg");
        tag = start.find('<', rest.starts_with("<!--") ? start.find("-->", tag) : tag + 1);
    }
    return false;
}

/// TGA has no mark, so it is told by a header in which every field is one that can be drawn.
bool starts_as_tga(std::string_view bytes) {
    if (bytes.size() < 18) return false;
    const int type = bytes[2] & ~8;  // that bit says that runs are packed
    const auto is_color_depth = [](int bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; };
    if (bytes[1] == 1) return type == 1 && is_color_depth(bytes[7]) && bytes[16] == 8;
    const bool has_no_palette = bytes[1] == 0 && bytes.substr(3, 4) == std::string_view{"\0\0\0\0", 4};
    return has_no_palette && ((type == 2 && is_color_depth(bytes[16])) || (type == 3 && bytes[16] == 8));
}

/// Applies an Exif orientation of 2 to 8.
Image turned_upright(const Image& stored, int orientation) {
    const bool transposed = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Image upright = transposed ? Image{stored.height(), stored.width()} : Image{stored.width(), stored.height()};
    for (int y = 0; y < stored.height(); ++y) {
        for (int x = 0; x < stored.width(); ++x) {
            const Pixel pixel =
                stored.pixel(from_right ? stored.width() - 1 - x : x, from_bottom ? stored.height() - 1 - y : y);
            upright.set_pixel(transposed ? y : x, transposed ? x : y, pixel);
        }
    }
    return upright;
}

}  // namespace

const char* name_of(ImageFormat format) {
    constexpr std::array names{"PNG", "JPEG", "WebP", "SVG", "TIFF", "GIF", "BMP", "TGA", "Aseprite"};
    return names[static_cast<std::size_t>(format)];
}

std::optional<ImageFormat> detect_image_format(std::string_view bytes) {
    const auto has = [&](std::size_t offset, std::string_view mark) {
        return offset <= bytes.size() && bytes.substr(offset).starts_with(mark);
    };
    // First, since it starts with its size, which may spell another's mark.
    if (has(4, "\xE0\xA5") && (has(132, "\xFA\xF1") || bytes.size() < 134)) return ImageFormat::aseprite;
    if (has(0, "\x89PNG")) return ImageFormat::png;
    if (has(0, "\xFF\xD8\xFF")) return ImageFormat::jpeg;
    if (has(0, "RIFF") && has(8, "WEBP")) return ImageFormat::webp;
    if (has(0, {"II*\0", 4}) || has(0, {"MM\0*", 4})) return ImageFormat::tiff;
    if (has(0, "GIF87a") || has(0, "GIF89a")) return ImageFormat::gif;
    // The zeros, in the size of the header, tell it from a binary BMFont file.
    if (has(0, "BM") && has(15, {"\0\0\0", 3})) return ImageFormat::bmp;
    if (starts_as_svg(bytes)) return ImageFormat::svg;
    if (starts_as_tga(bytes)) return ImageFormat::tga;
    return std::nullopt;
}

Image decode_image(std::string_view bytes, const std::string& file_name) {
    if (bytes.empty()) throw FileError{file_name, "", "the file is empty"};
    const std::optional<ImageFormat> format = detect_image_format(bytes);
    if (!format)
        throw FileError{file_name, "", "this is not a PNG, JPEG, WebP, SVG, TIFF, GIF, BMP, TGA or Aseprite image"};
    if (needs_image_plugin(*format)) {
        if (std::optional<Image> converted = read_converted_image(bytes, file_name, 1)) return std::move(*converted);
        return decode_with_plugin(*format, bytes, file_name, 1);
    }

    const ImageHeader header = read_image_header(*format, bytes, file_name);
    if (format == ImageFormat::png) return decode_png(bytes, file_name, header);
    if (format == ImageFormat::bmp) return decode_bmp(bytes, file_name, header);
    if (format == ImageFormat::gif) return decode_gif(bytes, file_name, header);
    if (format == ImageFormat::webp) {
        if (optional_decoders().webp == nullptr) throw decoder_left_out(file_name, "WebP");
        return optional_decoders().webp(bytes, file_name, header);
    }
    if (format == ImageFormat::aseprite) {
        if (optional_decoders().aseprite == nullptr) throw decoder_left_out(file_name, "Aseprite");
        return optional_decoders().aseprite->image(bytes, file_name);
    }
    Image image = decode_with_stb(*format, bytes, file_name, header);
    if (header.orientation >= 2 && header.orientation <= 8) return turned_upright(image, header.orientation);
    return image;
}

void add_files_of_image(const std::string& path, std::vector<std::string>& files) {
    if (path.empty()) return;
    files.push_back(path);
    const AsepriteReaders* aseprite = optional_decoders().aseprite;
    constexpr std::size_t mark_reach = 134;
    if (aseprite == nullptr ||
        detect_image_format(platform::read_file_start(path, mark_reach)) != ImageFormat::aseprite) {
        return;
    }
    const std::vector<std::string> linked = aseprite->linked_files(platform::read_file(path), path);
    files.insert(files.end(), linked.begin(), linked.end());
}

Image rasterize_svg(std::string_view bytes, const std::string& file_name, float scale) {
    if (!(scale > 0)) fail("rasterize_svg: the scale is {}, but must be above zero", scale);
    if (std::optional<Image> converted = read_converted_image(bytes, file_name, scale)) return std::move(*converted);
    return decode_with_plugin(ImageFormat::svg, bytes, file_name, scale);
}

Image load_referenced_image(const ImageRef& image, const std::string& descriptor) {
    if (!image.path.empty()) return Image::from_file(image.path);
    if (image.embedded.empty()) throw image.problem.value_or(FileError{descriptor, "", "no image is named"});
    try {
        return decode_image(image.embedded, image.holder);
    } catch (const FileError& error) {
        throw FileError{image.holder, "the embedded image", error.cause()};
    }
}

std::vector<std::shared_ptr<Image>> load_pages(std::span<const ImageRef> pages, const std::string& descriptor) {
    std::map<std::string, std::shared_ptr<Image>> by_path;
    std::vector<std::shared_ptr<Image>> images;
    for (const ImageRef& page : pages) {
        std::shared_ptr<Image>& known = by_path[platform::canonical_path(page.path)];
        if (!known || page.path.empty()) known = std::make_shared<Image>(load_referenced_image(page, descriptor));
        images.push_back(known);
    }
    return images;
}

}  // namespace puck::formats

namespace puck {

Image Image::from_file(const std::string& path) {
    return formats::decode_image(platform::read_file(path), path);
}

void Image::save_png(const std::string& path) const {
    platform::write_file(path, formats::encode_png(*this));
}

}  // namespace puck
