#pragma once

namespace puck {

/// How what is drawn combines with what is already there. Where it is transparent, only `replace` changes anything.
enum class BlendMode {
    alpha,        ///< Covers it.
    add,          ///< Brightens it: fire, glows.
    subtract,     ///< Darkens it by the drawn colour.
    multiply,     ///< Tints it: shadows, stained glass.
    multiply_x2,  ///< Multiplies and doubles, so that mid grey changes nothing.
    screen,       ///< Brightens it without passing white.
    replace,      ///< Overwrites it, alpha included.
};

/// How a texture is read between its pixels.
enum class Filter {
    linear,   ///< Smoothly.
    nearest,  ///< In hard blocks, for pixel art.
    /// Smoothly, and from averaged copies where it is drawn small, so that it does not shimmer. It takes more of the
    /// graphics card's memory, and is softer than `linear` between half its size and the whole.
    mipmap,
};

}  // namespace puck
