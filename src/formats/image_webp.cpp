#include "formats/optional_decoders.hpp"

#include <webp/decode.h>

#include <cstdint>
#include <cstring>
#include <memory>

namespace puck::formats {

Image decode_webp(std::string_view bytes, const std::string& file_name, const ImageHeader& header) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    WebPBitstreamFeatures features{};
    const bool has_header = WebPGetFeatures(data, bytes.size(), &features) == VP8_STATUS_OK;
    if (has_header && features.has_animation != 0) {
        throw FileError{file_name, "", "the WebP is animated; export its frames as a sprite sheet"};
    }
    if (!has_header || features.width != header.width || features.height != header.height) {
        throw FileError{file_name, "", "the WebP's header is damaged"};
    }
    // Into the library's memory, which is touched only as rows arrive.
    const std::unique_ptr<std::uint8_t, decltype(&WebPFree)> pixels{
        WebPDecodeRGBA(data, bytes.size(), nullptr, nullptr), WebPFree};
    if (!pixels) throw FileError{file_name, "", "the WebP is damaged"};
    Image image{header.width, header.height};
    std::memcpy(static_cast<void*>(image.pixels().data()), pixels.get(), image.pixels().size_bytes());
    return image;
}

}  // namespace puck::formats
