#include "formats/image_codec.hpp"

#include "core/format.hpp"
#include "formats/alpha.hpp"
#include "formats/image_header.hpp"
#include "formats/image_interface.hpp"
#include "platform/plugin.hpp"

#include <algorithm>
#include <cmath>
#include <exception>

namespace puck::formats {
namespace {

/// What the plugin's calls leave, since nothing may be thrown through it.
struct PluginImage {
    ImageFormat format;
    const std::string& file_name;
    std::size_t file_size;
    double scale;
    Image image{};
    std::exception_ptr error{};

    static void* allocate(void* user, double width, double height) {
        auto& self = *static_cast<PluginImage*>(user);
        try {
            require_image_size(width, height, self.file_name);
            require_pixel_allowance(std::floor(width / self.scale) * std::floor(height / self.scale), self.file_size,
                                    self.file_name, self.format);
            self.image = Image{static_cast<int>(width), static_cast<int>(height)};
            return self.image.pixels().data();
        } catch (...) {
            self.error = std::current_exception();
            return nullptr;
        }
    }

    static void fault(void* user, int line, const char* cause) {
        auto& self = *static_cast<PluginImage*>(user);
        try {
            throw FileError{self.file_name, line > 0 ? format_text("line {}", line) : "",
                            format_text("the {} cannot be read: {}", name_of(self.format), cause)};
        } catch (...) {
            self.error = std::current_exception();
        }
    }
};

const ImagePlugin* image_plugin() {
    static const auto* const plugin = platform::load_plugin<ImagePlugin>("puck_images", image_plugin_entry);
    return plugin;
}

}  // namespace

bool has_image_plugin() {
    return image_plugin() != nullptr;
}

Image decode_with_plugin(ImageFormat format, std::string_view bytes, const std::string& file_name, float scale) {
    if (format == ImageFormat::tiff) read_image_header(format, bytes, file_name);
    if (!has_image_plugin()) {
        throw FileError{file_name, "",
                        format_text("this {} needs Puck's image plugin, which was not found. Give players the folder "
                                    "that `puck pack` makes; to develop, build Puck with librsvg2-dev and libtiff-dev",
                                    name_of(format))};
    }
    PluginImage result{format, file_name, bytes.size(), scale};
    const ImageRequest request{format == ImageFormat::svg, bytes.data(), bytes.size(), file_name.c_str(), scale};
    const ImageSink sink{&result, PluginImage::allocate, PluginImage::fault};
    image_plugin()->decode(&request, &sink);
    if (result.error) std::rethrow_exception(result.error);
    std::ranges::transform(result.image.pixels(), result.image.pixels().begin(), unpremultiplied);
    return std::move(result.image);
}

}  // namespace puck::formats
