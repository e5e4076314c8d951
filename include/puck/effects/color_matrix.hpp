#pragma once

#include <puck/core/angle.hpp>
#include <puck/core/color.hpp>

#include <array>

namespace puck {

/// A change of colours, for effect::color_matrix. It works on colours that are not premultiplied.
struct ColorMatrix {
    /// The new red, green, blue and alpha: each as weights of the old four, and a constant.
    std::array<std::array<float, 5>, 4> rows{{{1, 0, 0, 0, 0}, {0, 1, 0, 0, 0}, {0, 0, 1, 0, 0}, {0, 0, 0, 1, 0}}};

    /// For these three, 1 changes nothing. Zero gives grey, black and flat mid grey.
    static ColorMatrix saturation(float factor);
    static ColorMatrix brightness(float factor);
    static ColorMatrix contrast(float factor);
    /// 120 degrees takes red to green.
    static ColorMatrix hue(Angle turn);
    /// Multiplies by a colour.
    static ColorMatrix tint(Color color);
    static ColorMatrix sepia();
    static ColorMatrix invert();

    /// Not clamped.
    Color apply(Color color) const;
    /// This change followed by another.
    ColorMatrix then(const ColorMatrix& next) const;

    friend bool operator==(const ColorMatrix&, const ColorMatrix&) = default;
};

}  // namespace puck
