#include "pack_images.hpp"

#include "formats/converted_images.hpp"
#include "formats/image_codec.hpp"
#include "platform/files.hpp"

#include <algorithm>
#include <vector>

namespace puck::tool {
namespace {

/// Each is at most twice the one before, so a display between two shrinks the denser without losing pixels.
std::vector<int> denser_drawings_for(const Image& plain, bool for_web) {
    constexpr int longest_side = 4096;  // as for an SVG that is drawn while the game runs
    constexpr int longest_sprite = 128;
    const int side = std::max(plain.width(), plain.height());
    // It is larger than the others together, and a page is downloaded before each first play.
    if (side <= longest_sprite && !for_web) return {2, 4, formats::max_converted_density};
    if (side * 4 <= longest_side) return {2, 4};
    if (side * 3 <= longest_side) return {2, 3};
    if (side * 2 <= longest_side) return {2};
    return {};
}

}  // namespace

void pack_svg_drawings(PackFolder& folder, const std::string& name, const std::string& source, bool for_web) {
    const std::string bytes = platform::read_file(source);
    const Image plain = formats::rasterize_svg(bytes, source, 1);
    // The plain drawing is always made: it tells when a picture or font that the SVG uses has changed.
    const std::string plain_name = formats::converted_image_path(bytes, name, 1);
    const std::string plain_png = formats::encode_png(plain);
    const bool is_same = folder.keep(plain_name) && platform::read_file(folder.path_of(plain_name)) == plain_png;
    for (const int density : denser_drawings_for(plain, for_web)) {
        const std::string dense_name = formats::converted_image_path(bytes, name, density);
        if (is_same && folder.keep(dense_name)) continue;
        folder.write(dense_name,
                     formats::encode_png(formats::rasterize_svg(bytes, source, static_cast<float>(density))));
    }
    folder.write(plain_name, plain_png);
}

void pack_tiff(PackFolder& folder, const std::string& name, const std::string& source) {
    folder.derive(name, source, [&] { return formats::encode_png(Image::from_file(source)); });
}

void pack_embedded_image(PackFolder& folder, const std::string& name, const formats::ImageRef& image) {
    const Image pixels =
        formats::load_referenced_image({.embedded = image.embedded, .holder = image.holder}, image.holder);
    folder.write(formats::converted_image_path(image.embedded, name, 1), formats::encode_png(pixels));
}

}  // namespace puck::tool
