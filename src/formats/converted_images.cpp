#include "formats/converted_images.hpp"

#include "core/format.hpp"
#include "core/hash.hpp"
#include "formats/image_header.hpp"
#include "platform/files.hpp"

#include <cmath>

namespace puck::formats {

std::string converted_image_path(std::string_view bytes, const std::string& file, int density) {
    Hasher hasher;
    hasher.add(bytes);
    const std::string folder = file.substr(0, file.find_last_of("/\\") + 1);
    return format_text("{}puck-converted/{:016x}-{}x.png", folder, hasher.value(), density);
}

std::vector<int> converted_densities(std::string_view bytes, const std::string& file) {
    if (!platform::is_file(converted_image_path(bytes, file, 1))) return {};
    std::vector<int> densities{1};
    for (int density = 2; density <= max_converted_density; ++density) {
        if (platform::is_file(converted_image_path(bytes, file, density))) densities.push_back(density);
    }
    return densities;
}

std::optional<Image> read_converted_image(std::string_view bytes, const std::string& file, float density) {
    if (density != std::floor(density) || density > max_converted_density) return std::nullopt;
    const std::string path = converted_image_path(bytes, file, static_cast<int>(density));
    if (!platform::is_file(path)) return std::nullopt;
    const std::string png = platform::read_file(path);
    return decode_png(png, path, read_image_header(ImageFormat::png, png, path));
}

}  // namespace puck::formats
