#include "gfx/page.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace puck::gfx {
namespace {

Pixel average_of(const Image& image, int left, int top, int right, int bottom) {
    std::array<std::int64_t, 4> sum{};
    for (std::size_t y = top; y < static_cast<std::size_t>(bottom); ++y) {
        for (const Pixel pixel : image.pixels().subspan(y * image.width() + left, right - left)) {
            sum = {sum[0] + pixel.r, sum[1] + pixel.g, sum[2] + pixel.b, sum[3] + pixel.a};
        }
    }
    const int count = (right - left) * (bottom - top);
    const auto mean = [&](int channel) { return static_cast<std::uint8_t>((sum[channel] + count / 2) / count); };
    return {mean(0), mean(1), mean(2), mean(3)};
}

}  // namespace

Image extruded(const Image& image, PixelRect area) {
    Image padded{area.width, area.height};
    Pixel* out = padded.pixels().data();
    for (int y = area.y; y < area.y + area.height; ++y) {
        const std::size_t source_row = std::clamp(y, 0, image.height() - 1);
        const std::span<const Pixel> row = image.pixels().subspan(source_row * image.width(), image.width());
        out = std::fill_n(out, -area.x, row.front());
        out = std::copy(row.begin(), row.end(), out);
        out = std::fill_n(out, area.x + area.width - image.width(), row.back());
    }
    return padded;
}

Image shrunk(const Image& image, int width, int height) {
    Image small{width, height};
    const auto column = [&](std::int64_t x) { return static_cast<int>(x * image.width() / width); };
    const auto row = [&](std::int64_t y) { return static_cast<int>(y * image.height() / height); };
    Pixel* out = small.pixels().data();
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            *out++ = average_of(image, column(x), row(y), column(x + 1), row(y + 1));
        }
    }
    return small;
}

}  // namespace puck::gfx
