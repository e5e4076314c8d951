#pragma once

// Particles are kept, moved and drawn in blocks of flat arrays, which the compiler vectorises.

#include <puck/particles/over_life.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace puck::particles {

inline constexpr std::size_t lane_count = 64;
inline constexpr std::size_t blocks_per_job = 256;
using Lanes = std::array<float, lane_count>;
using Seeds = std::array<std::uint32_t, lane_count>;

/// Only what changes is stored. Whatever a particle drew at random is worked out again from its seed, which is faster
/// than reading it from memory. A lane with no particle has a lifetime of zero.
struct alignas(32) ParticleBlock {
    Lanes x{}, y{};
    Lanes velocity_x{}, velocity_y{};
    Lanes age{}, lifetime{};
    /// The emitter's scale and rotation at birth, for particles that stay behind. `turn` includes a launch's direction.
    Lanes unit{}, turn{};
    Seeds seed{};
    /// What orbits and radial accelerations are about.
    Lanes center_x{}, center_y{};
};

/// Ages are sums of floats, so sixty sixtieths may fall this far short of a second.
inline constexpr float age_tolerance = 1e-5f;

inline bool is_alive(float age, float lifetime) {
    return age + age_tolerance < lifetime;
}

/// Names the random numbers of a particle. A curve takes three in a row, and a colour four curves.
enum class Dice : std::uint32_t {
    lifetime,
    direction,
    distance,
    speed,
    radial,
    tangential,
    angular_speed,
    radius = 8,
    scale = 12,
    rotation = 16,
    color_blend = 20,
    alpha = 24,
    glow = 28,
    z = 32,
    color = 36,
};

constexpr Dice operator+(Dice dice, std::uint32_t offset) {
    return static_cast<Dice>(static_cast<std::uint32_t>(dice) + offset);
}

/// From -1 to 1, and always the same for one seed and dice.
inline float roll(std::uint32_t seed, Dice dice) {
    std::uint32_t bits = seed + static_cast<std::uint32_t>(dice) * 0x9E3779B9U;
    bits = (bits ^ (bits >> 16)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15)) * 0x846CA68BU;
    return static_cast<float>(static_cast<std::int32_t>(bits)) * 0x1p-31f;
}

inline float roll(Varied<float> value, std::uint32_t seed, Dice dice) {
    return value.mean + value.spread * roll(seed, dice);
}

inline Varied<float> in_radians(Varied<Angle> angle) {
    return {angle.mean.radians(), angle.spread.radians()};
}

/// NaN gives zero.
inline float saturated(float value) {
    const float above_zero = value > 0 ? value : 0;
    return above_zero < 1 ? above_zero : 1;
}

}  // namespace puck::particles
