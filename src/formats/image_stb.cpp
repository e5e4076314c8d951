#include "formats/image_header.hpp"

#include "core/format.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC  // a game may have an stb_image of its own
#define STBI_ONLY_JPEG
#define STBI_ONLY_GIF
#define STBI_ONLY_TGA
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

#include <cstring>
#include <limits>
#include <memory>

namespace puck::formats {

Image decode_with_stb(ImageFormat format, std::string_view bytes, const std::string& file_name,
                      const ImageHeader& header) {
    if (bytes.size() > std::numeric_limits<int>::max()) throw FileError{file_name, "", "the image is over 2 GiB"};
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    const auto damage = [&](const char* cause) {
        return FileError{file_name, "", format_text("the {} cannot be read: {}", name_of(format), cause)};
    };

    // The size that was checked must be the one that is decoded, in a file that states two.
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0) {
        throw damage("its header is damaged or of an unusual kind");
    }
    if (width != header.width || height != header.height) throw damage("it states two sizes");

    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_memory(data, size, &width, &height, nullptr, STBI_rgb_alpha), stbi_image_free};
    if (!pixels) {
        const char* const reason = stbi_failure_reason();
        throw damage(reason != nullptr && *reason != '\0' ? reason : "it is damaged");
    }
    Image image{width, height};
    std::memcpy(static_cast<void*>(image.pixels().data()), pixels.get(), image.pixels().size_bytes());
    return image;
}

}  // namespace puck::formats
