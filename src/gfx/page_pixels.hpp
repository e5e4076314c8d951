#pragma once

// What is done to a picture on its way to a page.

#include <puck/formats/image.hpp>

namespace puck::gfx {

/// The `area` of an image whose edges go on for ever. It must hold all of the image.
Image extruded(const Image& image, PixelRect area);

/// Each pixel is the mean of those that it replaces, so they should be premultiplied. Neither side may grow.
Image shrunk(const Image& image, int width, int height);

}  // namespace puck::gfx
