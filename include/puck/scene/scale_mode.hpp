#pragma once

namespace puck {

/// How a scene is fitted to a window of another size.
enum class ScaleMode {
    aspect_fit,   ///< As large as fits, keeping its shape, with black bars.
    aspect_fill,  ///< Covers the window, keeping its shape, and loses two edges.
    fill,         ///< Stretched to the window's shape.
    resize,       ///< Not scaled: the scene's size becomes the window's.
    pixel,        ///< By the largest whole number that fits, with black bars, for pixel art.
};

}  // namespace puck
