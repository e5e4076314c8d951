#include "gfx/page.hpp"

#include "core/format.hpp"
#include "gfx/gl.hpp"

#include <algorithm>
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

PageId create_page(int width, int height, int levels) {
    gl->require_context();
    GLuint name = 0;
    gl->GenTextures(1, &name);
    const PageId page{name};
    bind_page(page);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, levels - 1);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);  // or drivers set room aside for mipmaps
    for (int level = 0; level < levels; ++level) {
        gl->TexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, std::max(width >> level, 1), std::max(height >> level, 1), 0,
                       GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    }
    if (gl->GetError != nullptr && gl->GetError() == GL_OUT_OF_MEMORY) {
        delete_page(page);
        fail("The graphics card has no room for a texture of {} x {} pixels", width, height);
    }
    return page;
}

void delete_page(PageId page) {
    const auto name = static_cast<GLuint>(page);
    gl->DeleteTextures(1, &name);
}

void bind_page(PageId page) {
    gl->BindTexture(GL_TEXTURE_2D, static_cast<GLuint>(page));
}

void write_to_page(PageId page, const Image& pixels, int x, int y, int level) {
    bind_page(page);
    gl->TexSubImage2D(GL_TEXTURE_2D, level, x, y, pixels.width(), pixels.height(), GL_RGBA, GL_UNSIGNED_BYTE,
                      pixels.pixels().data());
}

void write_numbers_to_page(PageId page, std::span<const std::array<float, 4>> numbers, int width) {
    bind_page(page);
    // A texture of floats that could be filtered would read as zeros.
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, static_cast<int>(numbers.size()) / width, 0, GL_RGBA, GL_FLOAT,
                   numbers.data());
}

int max_page_size() {
    GLint texture = 0;
    std::array<GLint, 2> viewport{};
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &texture);
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    gl->require_context();
    return std::min({texture, viewport[0], viewport[1]});
}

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
