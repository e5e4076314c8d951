#pragma once

// GL textures of premultiplied RGBA8. Each call needs a current context, and changes which texture is bound.

#include "gfx/primitives.hpp"

#include <puck/formats/image.hpp>

#include <array>
#include <span>

namespace puck::gfx {

/// Each level is half as wide and high as the one before. Its pixels start undefined.
/// Throws Error if the graphics card has no room.
PageId create_page(int width, int height, int levels = 1);
void delete_page(PageId page);
void bind_page(PageId page);
/// Row 0 of `pixels` goes to row `y`.
void write_to_page(PageId page, const Image& pixels, int x, int y, int level = 0);
/// Makes it a page of vec4s, `width` to a row, for a shader's texelFetch.
void write_numbers_to_page(PageId page, std::span<const std::array<float, 4>> numbers, int width);
/// The longest side that a page can have and still be drawn into.
int max_page_size();

// What is done to a picture on its way to a page.

/// The `area` of an image whose edges go on for ever. It must hold all of the image.
Image extruded(const Image& image, PixelRect area);

/// Each pixel is the mean of those that it replaces, so they should be premultiplied. Neither side may grow.
Image shrunk(const Image& image, int width, int height);

}  // namespace puck::gfx
