#include "formats/image_gif.hpp"

#include <algorithm>

namespace puck::formats {
namespace {

std::uint64_t gif_palette_size(std::uint32_t flags) {
    return (flags & 0x80) != 0 ? std::uint64_t{6} << (flags & 7) : 0;
}

}  // namespace

GifBlocks::GifBlocks(const ImageFields& file) : file_{file}, offset_{13 + gif_palette_size(file.at(10, 1))} {}

std::uint64_t GifBlocks::after_sub_blocks(std::uint64_t offset) const {
    while (const std::uint32_t length = file_.at(offset, 1)) {
        offset += length + 1;
    }
    return offset + 1;
}

std::optional<GifFrame> GifBlocks::next_frame() {
    GifFrame frame;
    // Some programs leave out the trailer, and some put stray bytes between blocks.
    while (offset_ != file_.bytes.size() && file_.at(offset_, 1) != ';') {
        const std::uint64_t start = offset_++;
        const auto field = [&](std::uint64_t at, int size) { return static_cast<int>(file_.at(start + at, size)); };
        if (field(0, 1) == ',') {
            frame.area = {field(1, 2), field(3, 2), field(5, 2), field(7, 2)};
            if (frame.area.width > 0 && frame.area.height > 0) {
                require_image_size(frame.area.width, frame.area.height, file_.file_name);
            }
            offset_ = after_sub_blocks(start + 11 + gif_palette_size(field(9, 1)));
            frame.body = file_.part(start + 5, offset_ - start - 5);
            constexpr int most_pixels_a_byte = 4096 * 8 / 12;  // the longest string for each code
            file_.require_length(frame.area.width * frame.area.height / most_pixels_a_byte);
            return frame;
        }
        if (field(0, 1) != '!') continue;
        offset_ = after_sub_blocks(start + 2);
        const std::string_view extension = file_.part(start + 1, offset_ - start - 1);
        if (extension.starts_with("\xF9\x04")) {
            frame.control = file_.part(start, offset_ - start);
            const int disposal = field(3, 1) >> 2 & 7;
            frame.disposal = static_cast<GifFrame::Disposal>(disposal <= 4 ? std::clamp(disposal - 1, 0, 2) : 0);
            frame.hundredths = field(4, 2);
        } else if (extension.starts_with("\xFF\x0BNETSCAPE2.0\x03\x01")) {
            plays_ = field(16, 2) == 0 ? 0 : field(16, 2) + 1;
        }
    }
    return std::nullopt;
}

ImageHeader read_gif_header(const ImageFields& file) {
    const std::optional<GifFrame> first = GifBlocks{file}.next_frame();
    if (!first) throw FileError{file.file_name, "", "the GIF has no frames, or is cut short"};
    const int width = std::max(static_cast<int>(file.at(6, 2)), first->area.x + first->area.width);
    const int height = std::max(static_cast<int>(file.at(8, 2)), first->area.y + first->area.height);
    require_image_size(width, height, file.file_name);
    return {width, height};
}

// stb_image disposes of frames wrongly, and paints the screen around the first. So it gets each as a file by itself.
void draw_gif_frame(const ImageFields& file, const GifFrame& frame, Image& screen) {
    const auto [left, top, width, height] = frame.area;
    if (width == 0 || height == 0) return;
    std::string alone{file.part(0, 13 + gif_palette_size(file.at(10, 1)))};
    alone.replace(6, 4, frame.body.substr(0, 4));
    alone[11] = 0;  // the background's colour
    alone.append(frame.control).append(",\0\0\0\0", 5).append(frame.body).append(";");
    const Image patch = decode_with_stb(ImageFormat::gif, alone, file.file_name, {width, height});
    for (int y = 0; y < std::min(height, screen.height() - top); ++y) {
        for (int x = 0; x < std::min(width, screen.width() - left); ++x) {
            if (const Pixel pixel = patch.pixel(x, y); pixel.a != 0) screen.set_pixel(left + x, top + y, pixel);
        }
    }
}

Image decode_gif(std::string_view bytes, const std::string& file_name, const ImageHeader& header) {
    const ImageFields file{bytes, file_name};
    Image screen{header.width, header.height};
    draw_gif_frame(file, GifBlocks{file}.next_frame().value(), screen);
    return screen;
}

bool is_animated_gif(std::string_view bytes) {
    try {
        const std::string no_name;
        GifBlocks blocks{{bytes, no_name}};
        return blocks.next_frame() && blocks.next_frame();
    } catch (const FileError&) {
        return false;
    }
}

}  // namespace puck::formats
