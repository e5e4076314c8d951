#pragma once

#include <puck/core/angle.hpp>
#include <puck/core/vec2.hpp>

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace puck {

// Not public, where it would clash with a game's own under `using namespace puck`.
inline constexpr float pi = std::numbers::pi_v<float>;

/// The cosine (x) and sine (y) of an angle, within 3e-7 over one turn either way, and exact at right angles.
/// It has no branch or library call, so loops over it vectorise and every machine gets the same bits.
inline Vec2 cos_sin(float radians) {
    // Adding 1.5 * 2^23 rounds to a whole number and leaves that number in the low bits.
    constexpr float rounder = 12582912.0f;
    const float quarter_turns = radians * (2 / pi);
    const float shifted = quarter_turns + rounder;
    const auto quadrant = std::bit_cast<std::uint32_t>(shifted);
    const float x = (quarter_turns - (shifted - rounder)) * (pi / 2);

    // Taylor series, for x within an eighth of a turn, in pairs of terms so that few steps wait for each other.
    const float x2 = x * x;
    const float x4 = x2 * x2;
    const float sine = x + x * x2 * ((-1.0f / 6 + x2 * (1.0f / 120)) + x4 * (-1.0f / 5040 + x2 * (1.0f / 362880)));
    const float cosine = (1 - x2 * 0.5f) + x4 * ((1.0f / 24 - x2 * (1.0f / 720)) + x4 * (1.0f / 40320));

    const bool swapped = (quadrant & 1) != 0;
    const auto cosine_bits = std::bit_cast<std::uint32_t>(swapped ? sine : cosine);
    const auto sine_bits = std::bit_cast<std::uint32_t>(swapped ? cosine : sine);
    const std::uint32_t cosine_sign = ((quadrant + 1) & 2) << 30;
    const std::uint32_t sine_sign = (quadrant & 2) << 30;
    return {std::bit_cast<float>(cosine_bits ^ cosine_sign), std::bit_cast<float>(sine_bits ^ sine_sign)};
}

/// The same direction in radians that a float holds well: a large angle is without its whole turns.
inline float unwound_radians(Angle angle) {
    const double radians = angle.precise_radians();
    if (std::abs(radians) < detail::wound_radians) [[likely]] {
        return angle.radians();
    }
    // Adding 1.5 * 2^52 rounds to a whole number. Up to weeks of turning, that is as good as the exact, slow way.
    constexpr double rounder = 6755399441055744.0;
    constexpr double turn = 2 * std::numbers::pi;
    const double rest = std::abs(radians) < 1e7 ? radians - (radians * (1 / turn) + rounder - rounder) * turn
                                                : std::remainder(radians, turn);
    // Coarse enough that the whole turns and the rest add up exactly, and that a right angle stays one.
    constexpr double grid = 1 << 23;
    return static_cast<float>((rest * grid + rounder - rounder) / grid);
}

}  // namespace puck
