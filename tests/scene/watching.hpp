#pragma once

// For tests that watch frames drawn between ticks.

#include "support/game.hpp"

#include <puck/scene/camera.hpp>

namespace puck::testing {

/// The next frame of a 144 Hz display.
inline Image next_frame(TestGame& game) {
    game.app.frame(Seconds{1.0 / 144});
    return game.app.screenshot();
}

/// Around the pixels of exactly one colour, with y up; empty if there are none.
inline Rect extent_of(const Image& frame, Color color) {
    const Pixel wanted = color.to_pixel();
    const Pixel* pixel = frame.pixels().data();
    const int width = frame.width();
    std::optional<Rect> extent;
    for (int y = frame.height() - 1; y >= 0; --y) {
        for (int x = 0; x < width; ++x, ++pixel) {
            if (pixel->r != wanted.r || pixel->g != wanted.g || pixel->b != wanted.b) continue;
            const Rect cell = Rect::from_corner({x, y}, {1, 1});
            extent = extent ? united(*extent, cell) : cell;
        }
    }
    return extent.value_or(Rect{});
}

}  // namespace puck::testing
