// stb_image refuses the run-length files that paint programs write, and misreads 56-byte headers and OS/2's palettes.

#include "formats/image_fields.hpp"
#include "formats/image_header.hpp"

#include <algorithm>
#include <array>

namespace puck::formats {
namespace {

class BmpReader {
public:
    BmpReader(const ImageFields& file, const ImageHeader& header) : file_{file}, header_{header} {}

    Image read() const {
        if (compression_ == (bits_ == 8 ? rle8 : rle4) && (bits_ == 4 || bits_ == 8)) return read_runs();
        if (compression_ == none && (bits_ == 1 || bits_ == 2 || bits_ == 4 || bits_ == 8)) return read_indices();
        if ((compression_ == none || has_masks()) && (bits_ == 16 || bits_ == 24 || bits_ == 32)) return read_colors();
        throw FileError{
            file_.file_name, "",
            format_text("a BMP with {} bits a pixel and compression {} cannot be read", bits_, compression_)};
    }

private:
    enum Compression : std::uint32_t { none = 0, rle8 = 1, rle4 = 2, bit_fields = 3, alpha_bit_fields = 6 };
    using Palette = std::array<Pixel, 256>;

    bool is_os2() const { return header_size_ == 12; }
    bool has_masks() const { return compression_ == bit_fields || compression_ == alpha_bit_fields; }
    int row_of(int stored_row) const { return is_top_first_ ? stored_row : header_.height - 1 - stored_row; }

    Palette palette() const {
        const std::uint32_t stated = is_os2() ? 0 : file_.at(46, 4);
        const std::uint32_t count = stated == 0 || stated > 1U << bits_ ? 1U << bits_ : stated;
        const std::uint64_t entry_size = is_os2() ? 3 : 4;
        Palette colors;
        colors.fill({0, 0, 0, 255});
        for (std::uint32_t index = 0; index < count; ++index) {
            const std::uint32_t color = file_.at(std::uint64_t{14} + header_size_ + index * entry_size, 3);
            colors[index] = {channel(color, 0xFF0000), channel(color, 0xFF00), channel(color, 0xFF), 255};
        }
        return colors;
    }

    static std::uint8_t channel(std::uint32_t color, std::uint32_t mask) {
        return static_cast<std::uint8_t>(mask == 0 ? 0 : (std::uint64_t{color & mask} * 255 + mask / 2) / mask);
    }

    /// The palette index number `index` of those that are packed from `offset` on.
    std::uint32_t index_at(std::uint64_t offset, std::uint32_t index) const {
        return (file_.at(offset + index * bits_ / 8, 1) >> (8 - bits_ - index * bits_ % 8)) & ((1U << bits_) - 1);
    }

    /// `pixel_at(offset of a row, x)` gives each pixel.
    template <class PixelAt>
    Image read_rows(const PixelAt& pixel_at) const {
        const std::uint64_t row_bits = std::uint64_t{bits_} * header_.width;
        const std::uint64_t stride = (row_bits + 31) / 32 * 4;
        file_.require_length(start_ + stride * (header_.height - 1) + (row_bits + 7) / 8);
        Image image{header_.width, header_.height};
        for (int row = 0; row < header_.height; ++row) {
            for (int x = 0; x < header_.width; ++x) {
                image.set_pixel(x, row_of(row), pixel_at(start_ + stride * row, x));
            }
        }
        return image;
    }

    Image read_indices() const {
        const Palette colors = palette();
        return read_rows([&](std::uint64_t row, std::uint32_t x) { return colors[index_at(row, x)]; });
    }

    Image read_colors() const {
        using Masks = std::array<std::uint32_t, 4>;
        Masks masks = bits_ == 16 ? Masks{0x7C00, 0x3E0, 0x1F, 0} : Masks{0xFF0000, 0xFF00, 0xFF, 0xFF000000};
        if (has_masks()) {
            const bool has_alpha = header_size_ >= 56 || compression_ == alpha_bit_fields;
            masks = {file_.at(54, 4), file_.at(58, 4), file_.at(62, 4), has_alpha ? file_.at(66, 4) : 0};
        }
        const auto size = static_cast<int>(bits_ / 8);
        Image image = read_rows([&](std::uint64_t row, std::uint64_t x) {
            const std::uint32_t color = file_.at(row + x * size, size);
            return Pixel{channel(color, masks[0]), channel(color, masks[1]), channel(color, masks[2]),
                         channel(color, masks[3])};
        });
        // Without a mask for it, the fourth byte is alpha only if some pixel uses it.
        const bool states_alpha = has_masks() && masks[3] != 0;
        if (states_alpha || std::ranges::any_of(image.pixels(), [](Pixel pixel) { return pixel.a != 0; })) return image;
        for (Pixel& pixel : image.pixels()) {
            pixel.a = 255;
        }
        return image;
    }

    /// Calls `put(x, stored row, palette index)` for each pixel of the runs that is inside the picture.
    template <class Put>
    void follow_runs(const Put& put) const {
        enum Escape : std::uint32_t { end_of_row, end_of_picture, jump };
        int x = 0;
        int row = 0;
        for (std::uint64_t offset = start_; row < header_.height;) {
            const std::uint32_t repeats = file_.at(offset, 1);
            const std::uint32_t escape = file_.at(offset + 1, 1);
            offset += 2;
            if (repeats > 0) {
                for (std::uint32_t index = 0; index < repeats && x < header_.width; ++index) {
                    put(x++, row, index_at(offset - 1, index % (8 / bits_)));
                }
            } else if (escape == end_of_row) {
                x = 0;
                ++row;
            } else if (escape == end_of_picture) {
                return;
            } else if (escape == jump) {
                x = std::min(x + static_cast<int>(file_.at(offset, 1)), header_.width);
                row += static_cast<int>(file_.at(offset + 1, 1));
                offset += 2;
            } else {  // that many pixels, one by one
                for (std::uint32_t index = 0; index < escape && x < header_.width; ++index) {
                    put(x++, row, index_at(offset, index));
                }
                offset += std::uint64_t{(escape * bits_ + 15) / 16} * 2;
            }
        }
    }

    Image read_runs() const {
        follow_runs([](int, int, std::uint32_t) {});  // a file that is cut short is refused before memory is taken
        const Palette colors = palette();
        Image image{header_.width, header_.height, colors[0]};
        follow_runs([&](int x, int row, std::uint32_t index) { image.set_pixel(x, row_of(row), colors[index]); });
        return image;
    }

    ImageFields file_;
    ImageHeader header_;
    std::uint64_t start_ = file_.at(10, 4);
    std::uint32_t header_size_ = file_.at(14, 4);
    std::uint32_t bits_ = file_.at(is_os2() ? 24 : 28, 2);
    std::uint32_t compression_ = is_os2() ? 0 : file_.at(30, 4);
    bool is_top_first_ = !is_os2() && static_cast<std::int32_t>(file_.at(22, 4)) < 0;
};

}  // namespace

Image decode_bmp(std::string_view bytes, const std::string& file_name, const ImageHeader& header) {
    return BmpReader{{bytes, file_name}, header}.read();
}

}  // namespace puck::formats
