#include "formats/image_header.hpp"

#include "core/format.hpp"
#include "formats/image_fields.hpp"
#include "formats/limits.hpp"

#include <spng.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

namespace puck::formats {

namespace {

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

PngContext png_context(int flags) {
    PngContext context{spng_ctx_new(flags), spng_ctx_free};
    if (!context) throw std::bad_alloc{};
    return context;
}

/// Feeds spng a file without its profiles and text, which it would inflate however large they are.
class PngSource {
public:
    PngSource(std::string_view bytes, const std::string& file_name) : file_{bytes, file_name, ByteOrder::big} {}

    std::size_t offset() const { return offset_; }

    static int on_read(spng_ctx* /*context*/, void* source, void* out, std::size_t count) {
        return static_cast<PngSource*>(source)->read(static_cast<char*>(out), count) ? 0 : SPNG_IO_EOF;
    }

private:
    bool read(char* out, std::size_t count) {
        while (count > 0) {
            if (offset_ == chunk_end_ && !find_wanted_chunk()) return false;
            const std::size_t taken = std::min(count, chunk_end_ - offset_);
            out = std::copy_n(file_.bytes.data() + offset_, taken, out);
            offset_ += taken;
            count -= taken;
        }
        return true;
    }

    bool find_wanted_chunk() {
        constexpr std::size_t framing = 12;  // the length and type before, and the checksum after
        while (file_.bytes.size() - offset_ >= framing) {
            const std::size_t room = file_.bytes.size() - offset_ - framing;
            chunk_end_ = offset_ + framing + std::min<std::size_t>(file_.at(offset_, 4), room);
            const std::string_view type = file_.part(offset_ + 4, 4);
            const bool is_critical = (type[0] & 0x20) == 0;
            if (is_critical || type == "tRNS") return true;
            offset_ = chunk_end_;
        }
        return false;
    }

    ImageFields file_;
    std::size_t offset_ = 0;
    std::size_t chunk_end_ = 8;  // of the signature
};

/// A PNG whose header has been read.
struct OpenPng {
    OpenPng(std::string_view bytes, const std::string& name) : source{bytes, name}, file_name{name} {
        require(spng_set_png_stream(context.get(), PngSource::on_read, &source));
        require(spng_get_ihdr(context.get(), &layout));
    }

    void require(int status) const {
        if (status == 0) return;
        const char* const cause = status == SPNG_IO_EOF ? "it is cut short" : spng_strerror(status);
        throw FileError{file_name, format_text("byte {}", source.offset()),
                        format_text("the PNG is damaged: {}", cause)};
    }

    /// Decodes every row into the same room, to see that all are there.
    void rehearse() {
        require(spng_decode_image(context.get(), nullptr, 0, SPNG_FMT_PNG, SPNG_DECODE_PROGRESSIVE));
        std::vector<char> row(std::size_t{8} * layout.width);
        int status = 0;
        while (status == 0) {
            status = spng_decode_scanline(context.get(), row.data(), row.size());
        }
        if (status != SPNG_EOI) require(status);
    }

    PngSource source;
    const std::string& file_name;
    PngContext context = png_context(0);
    spng_ihdr layout{};
};

}  // namespace

Image decode_png(std::string_view bytes, const std::string& file_name, const ImageHeader& header) {
    // A huge picture from so few bytes may well be cut short, which must show before its memory is taken.
    constexpr std::uint64_t usual_pixels_a_byte = 64;
    const std::uint64_t count = std::uint64_t{1} * header.width * header.height;
    if (count > limits::free_pixels && count > usual_pixels_a_byte * bytes.size()) OpenPng{bytes, file_name}.rehearse();

    OpenPng png{bytes, file_name};
    Image image{header.width, header.height};
    const std::span<Pixel> pixels = image.pixels();
    if (png.layout.bit_depth <= 8) {
        png.require(
            spng_decode_image(png.context.get(), pixels.data(), pixels.size_bytes(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
        return image;
    }
    // spng's own way to 8 bits rounds down.
    using DeepPixel = std::array<std::uint16_t, 4>;
    std::vector<DeepPixel> deep(pixels.size());
    png.require(spng_decode_image(png.context.get(), deep.data(), std::span{deep}.size_bytes(), SPNG_FMT_RGBA16,
                                  SPNG_DECODE_TRNS));
    const auto rounded = [](int channel) { return static_cast<std::uint8_t>((channel + 128) / 257); };
    std::ranges::transform(deep, pixels.begin(), [&](const DeepPixel& pixel) {
        return Pixel{rounded(pixel[0]), rounded(pixel[1]), rounded(pixel[2]), rounded(pixel[3])};
    });
    return image;
}

std::string encode_png(const Image& image) {
    if (image.empty()) fail("Image::save_png: the image is empty");
    const auto require = [](int status) {
        if (status != 0) fail("Image::save_png: {}", spng_strerror(status));
    };
    const PngContext context = png_context(SPNG_CTX_ENCODER);
    require(spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1));
    spng_ihdr layout{};
    layout.width = image.width();
    layout.height = image.height();
    layout.bit_depth = 8;
    layout.color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    require(spng_set_ihdr(context.get(), &layout));
    require(spng_encode_image(context.get(), image.pixels().data(), image.pixels().size_bytes(), SPNG_FMT_PNG,
                              SPNG_ENCODE_FINALIZE));
    std::size_t size = 0;
    int status = 0;
    const auto release = [](void* buffer) { std::free(buffer); };
    const std::unique_ptr<void, decltype(release)> bytes{spng_get_png_buffer(context.get(), &size, &status)};
    require(status);
    return {static_cast<const char*>(bytes.get()), size};
}

}  // namespace puck::formats
