#pragma once

// The sprites that every engine moves and draws.

#include "workload.hpp"

#include <puck/core/rect.hpp>
#include <puck/formats/image.hpp>

#include <span>
#include <vector>

namespace bench {

inline constexpr int frame_width = 1280;
inline constexpr int frame_height = 720;
inline constexpr int sprite_side = 16;
inline constexpr float tick_seconds = 1.0f / 60;

struct Mover {
    puck::Vec2 position;
    puck::Vec2 velocity;
    float radians = 0;
    float radians_per_second = 0;

    void advance() {
        position += velocity * tick_seconds;
        radians += radians_per_second * tick_seconds;
    }
};

/// Always the same ones. They are slow enough to stay in view for twenty seconds.
std::vector<Mover> make_movers(int count);
/// A disc with a soft edge.
puck::Image sprite_image(puck::Color color);

/// What the "work" of a sprite contender is: its sprites' state, or the picture that they make.
enum class Evidence { state, picture };
/// How many sprites were drawn, their mean x and their mean angle.
std::vector<double> state_evidence(std::span<const Mover> movers, int drawn);
/// The mean of the red, green and blue bytes of an RGBA picture.
std::vector<double> picture_evidence(const void* pixels);

std::unique_ptr<Contender> sdl_sprites(int count, Evidence evidence);
std::unique_ptr<Contender> sfml_sprites(int count, Evidence evidence);
std::unique_ptr<Contender> sfml_vertex_array(int count, Evidence evidence);

}  // namespace bench
