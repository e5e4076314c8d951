#pragma once

#include "collision/grid.hpp"
#include "crowds/walker.hpp"

#include <span>
#include <vector>

namespace puck::detail {

/// Keeps walkers apart.
///
/// If all pushed on, the middle of a crowd would be crushed, and springs stiff enough to prevent that would shake. So
/// of two that meet, the one behind holds back. Little pressure builds up, and soft springs are enough for the overlaps
/// that are left. One with room on one side does not hold back, so a crowd flows round to surround its goal.
class Spacing {
public:
    /// Sorts them into places, in which neighbours come together. It costs a few steps for each.
    void build(std::span<const Walker> walkers);
    /// The walker's index.
    std::size_t walker_at(std::size_t place) const { return static_cast<std::size_t>(grid_.id_at(place)); }

    /// Gives the steps of those from the place `first` on, as their neighbours change them. Each is longer by at most
    /// half the radius. Any thread may call it.
    void find_steps(std::size_t first, std::span<Vec2> steps) const;

private:
    /// A walker as the others see it.
    struct Disc {
        Vec2 middle;
        Vec2 step;
        /// The direction of the step, of length 1 at the top speed.
        Vec2 pace;
        float way;
        float radius;
        /// It holds back by degrees over this distance, which takes it a few steps, so that it does not go too far.
        float softness;
        float weight;
        float give;
        std::uint32_t flocks;
    };

    class Cluster;

    collision::Grid grid_;
    std::vector<collision::GridEntry> entries_;
    /// By place.
    std::vector<Disc> discs_;
};

}  // namespace puck::detail
