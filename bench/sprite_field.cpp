#include "sprite_field.hpp"

#include <puck/core/rng.hpp>

#include <algorithm>

namespace bench {

std::vector<Mover> make_movers(int count) {
    puck::Rng rng{1};
    const puck::Rect start = puck::Rect{{0, 0}, {frame_width, frame_height}}.expanded(-100);
    std::vector<Mover> movers(static_cast<std::size_t>(count));
    for (Mover& mover : movers) {
        mover.position = rng.point_in(start);
        mover.velocity = rng.point_in({{-1, -4}, {4, 4}});
        mover.radians_per_second = rng.uniform(1.5, 3);
    }
    return movers;
}

puck::Image sprite_image(puck::Color color) {
    puck::Image image{sprite_side, sprite_side};
    const float radius = sprite_side / 2.0f;
    for (int y = 0; y < sprite_side; ++y) {
        for (int x = 0; x < sprite_side; ++x) {
            const float from_center = puck::distance({x + 0.5, y + 0.5}, {radius, radius});
            image.set_pixel(x, y, color.with_alpha(std::clamp(radius - from_center, 0.0f, 0.5f)).to_pixel());
        }
    }
    return image;
}

std::vector<double> state_evidence(std::span<const Mover> movers, int drawn) {
    double x = 0;
    double radians = 0;
    for (const Mover& mover : movers) {
        x += mover.position.x;
        radians += mover.radians;
    }
    const auto count = static_cast<double>(movers.size());
    return {static_cast<double>(drawn), x / count, radians / count};
}

std::vector<double> picture_evidence(const void* pixels) {
    const std::span all{static_cast<const puck::Pixel*>(pixels), std::size_t{frame_width} * frame_height};
    double sum = 0;
    for (const puck::Pixel pixel : all) {
        sum += pixel.r + pixel.g + pixel.b;
    }
    return {sum / 3 / static_cast<double>(all.size())};
}

}  // namespace bench
