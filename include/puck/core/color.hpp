#pragma once

#include <puck/core/scalar.hpp>

#include <cstdint>

namespace puck {

namespace detail {
[[noreturn]] void throw_bytes_as_channels();
}

/// A colour as four bytes, as it is stored in an image.
struct Pixel {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    friend constexpr bool operator==(const Pixel&, const Pixel&) = default;
};

/// An sRGB colour with channels from 0 to 1. Alpha is not premultiplied: Puck does that when it draws.
struct Color {
    float r = 0;
    float g = 0;
    float b = 0;
    float a = 1;

    constexpr Color() = default;
    /// Throws Error for whole numbers above 1, such as `{255, 128, 0}`: from_pixel() takes bytes.
    template <Arithmetic Alpha = float>
    constexpr Color(Arithmetic auto red, Arithmetic auto green, Arithmetic auto blue, Alpha alpha = 1)
        : r{static_cast<float>(red)}, g{static_cast<float>(green)}, b{static_cast<float>(blue)},
          a{static_cast<float>(alpha)} {
        if constexpr (std::is_integral_v<decltype(red + green + blue)>) {
            if (r > 1 || g > 1 || b > 1) detail::throw_bytes_as_channels();
        }
    }

    /// An opaque colour from 0xRRGGBB.
    static constexpr Color from_hex(std::uint32_t rgb) {
        return {((rgb >> 16) & 255) / 255.0, ((rgb >> 8) & 255) / 255.0, (rgb & 255) / 255.0};
    }
    static constexpr Color from_pixel(Pixel pixel) {
        return {pixel.r / 255.0, pixel.g / 255.0, pixel.b / 255.0, pixel.a / 255.0};
    }
    /// An opaque colour from a hue in turns (0 red, 1/3 green, 2/3 blue), a saturation and a value.
    static Color from_hsv(float hue, float saturation, float value);

    constexpr Color with_alpha(float alpha) const { return {r, g, b, alpha}; }
    /// The nearest bytes; channels outside 0 to 1 are clamped.
    Pixel to_pixel() const;

    /// Multiplies channel by channel.
    friend constexpr Color operator*(Color p, Color q) { return {p.r * q.r, p.g * q.g, p.b * q.b, p.a * q.a}; }
    friend constexpr bool operator==(const Color&, const Color&) = default;
};

/// `from` at `t` = 0 and `to` at `t` = 1.
constexpr Color lerp(Color from, Color to, float t) {
    const float s = 1 - t;
    return {from.r * s + to.r * t, from.g * s + to.g * t, from.b * s + to.b * t, from.a * s + to.a * t};
}

namespace colors {
inline constexpr Color clear{0, 0, 0, 0};
inline constexpr Color black{0, 0, 0};
inline constexpr Color white{1, 1, 1};
inline constexpr Color gray{0.5, 0.5, 0.5};
inline constexpr Color red{1, 0, 0};
inline constexpr Color green{0, 1, 0};
inline constexpr Color blue{0, 0, 1};
inline constexpr Color yellow{1, 1, 0};
inline constexpr Color cyan{0, 1, 1};
inline constexpr Color magenta{1, 0, 1};
inline constexpr Color orange{1, 0.5, 0};
inline constexpr Color purple{0.5, 0, 0.5};
inline constexpr Color brown{0.6, 0.4, 0.2};
}  // namespace colors

}  // namespace puck
