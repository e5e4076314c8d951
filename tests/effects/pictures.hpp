#pragma once

#include "support/game.hpp"
#include "support/golden.hpp"

#include <puck/scene/scene.hpp>

namespace puck::testing {

/// A game with a black background, so that a white thing's brightness is its coverage.
struct DarkGame : TestGame {
    explicit DarkGame(Vec2 size = {200, 100}, float pixel_ratio = 1)
        : TestGame{{.size = size, .pixel_ratio = pixel_ratio}} {
        scene->set_background(colors::black);
    }

    template <class T, class... Args>
    Ref<T> put(Vec2 position, Args&&... args) {
        const Ref<T> node = scene->add<T>(std::forward<Args>(args)...);
        node->set_position(position);
        return node;
    }

    Pixel pixel(Vec2 point) { return pixel_at(app.screenshot(), point); }
};

/// The red channel summed over a picture, in whole pixels.
inline double red_ink(const Image& image) {
    double sum = 0;
    for (const Pixel pixel : image.pixels()) {
        sum += pixel.r;
    }
    return sum / 255;
}

inline int reddest(const Image& image) {
    return std::ranges::max(image.pixels(), {}, &Pixel::r).r;
}

inline Texture checker_texture(int side, int square, Color first, Color second) {
    Image image{side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image.set_pixel(x, y, ((x / square + y / square) % 2 == 0 ? first : second).to_pixel());
        }
    }
    return Texture{image};
}

}  // namespace puck::testing
