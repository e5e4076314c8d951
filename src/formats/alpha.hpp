#pragma once

// Between straight alpha, which files and Image have, and premultiplied alpha, which is drawn.

#include <puck/core/color.hpp>

#include <algorithm>
#include <cstdint>

namespace puck::formats {

constexpr Pixel premultiplied(Pixel straight) {
    const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * straight.a + 127) / 255); };
    return {scaled(straight.r), scaled(straight.g), scaled(straight.b), straight.a};
}

inline Pixel premultiplied(Color straight) {
    return premultiplied(straight.to_pixel());
}

/// Added light can be brighter than its alpha, which straight alpha cannot say; the alpha is raised to keep it.
constexpr Pixel unpremultiplied(Pixel pixel) {
    if (pixel.a == 255) return pixel;
    const std::uint8_t alpha = std::max({pixel.r, pixel.g, pixel.b, pixel.a});
    if (alpha == 0) return {};
    const auto scaled = [&](int channel) { return static_cast<std::uint8_t>((channel * 255 + alpha / 2) / alpha); };
    return {scaled(pixel.r), scaled(pixel.g), scaled(pixel.b), alpha};
}

}  // namespace puck::formats
