#pragma once

#include <puck/core/time.hpp>
#include <puck/core/vec2.hpp>
#include <puck/scene/action.hpp>

#include <vector>

namespace puck {

/// A grid that bends an EffectNode's picture. Its points are in the picture's unit square, whose bottom left is (0, 0),
/// and are counted from there.
class Warp {
public:
    static constexpr int max_cells = 128;

    /// One cell, which bends nothing.
    Warp() = default;
    /// An even grid of cells, from 1 to `max_cells` each way, which has one more point than that each way.
    Warp(int columns, int rows);

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    /// Both throw Error for a point that is not on the grid.
    Vec2 point(int column, int row) const;
    void set_point(int column, int row, Vec2 place);
    /// Where any point of the picture goes.
    Vec2 apply(Vec2 unit) const;

    friend bool operator==(const Warp&, const Warp&) = default;

private:
    int columns_ = 1;
    int rows_ = 1;
    /// How far each point has been moved, row by row; empty until one has.
    std::vector<Vec2> shifts_;
};

struct WaveOptions {
    /// The farthest that a point moves, in the node's points.
    float amplitude = 6;
    float wavelength = 80;
    /// Waves a second.
    float frequency = 1;
    /// The way that the waves travel. Points move across it.
    Vec2 direction{1, 0};
    /// How long it takes to swell, and to die down. Use zero, and a whole number of waves, under act::forever.
    Seconds fade{0.25};
};

struct RippleOptions {
    /// In the node's space, or in screen space for a ScreenEffect.
    Vec2 center{};
    /// The rings weaken on their way out, and end here.
    float radius = 200;
    float amplitude = 6;
    float wavelength = 40;
    float frequency = 3;
    Seconds fade{0.25};
};

namespace act {

// For an EffectNode. These throw Error when they start on any other node.

/// Waves and ripples add to the node's warp and to each other, and leave nothing behind.
Action wave(Seconds duration, const WaveOptions& options = {});
Action ripple(Seconds duration, const RippleOptions& options = {});
/// From the node's warp at the start, which may have another grid.
Action warp_to(const Warp& warp, Seconds duration);

}  // namespace act
}  // namespace puck
