#pragma once

#include "collision/grid.hpp"
#include "crowds/goal.hpp"
#include "crowds/walker.hpp"

#include <array>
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
    /// Takes note of where they are. It costs a few steps for each.
    void build(std::span<const Walker> walkers);
    /// The index of each walker, in an order in which neighbours come together.
    std::size_t walker_at(std::size_t place) const { return static_cast<std::size_t>(grid_.id_at(place)); }

    /// Its step as its neighbours change it, which is longer by at most half its radius. Defined here so that it is
    /// compiled into the caller's vectorised kernel.
    Vec2 step_of(const Walker& walker) const;

private:
    static constexpr std::uint32_t lanes = 8;
    /// So that a heap of agents on one spot costs no more than this for each.
    static constexpr std::uint32_t longest_run = 16 * lanes;

    /// Each lane has its own, so the order of the additions is the same for any instruction set.
    struct alignas(32) Sums {
        using Lanes = std::array<float, lanes>;

        Lanes push_x{}, push_y{};
        Lanes hold_x{}, hold_y{};
        /// How many press on it, and how deep in all.
        Lanes springs{}, squeeze{};
        /// Those on its left less those on its right, times the length of its step.
        Lanes lopsidedness{};
    };

    static float total(const Sums::Lanes& of) {
        return ((of[0] + of[4]) + (of[2] + of[6])) + ((of[1] + of[5]) + (of[3] + of[7]));
    }
    void add_neighbors(const Walker& walker, float softness, std::uint32_t first, std::uint32_t count,
                       Sums& sums) const;

    /// The part of `softness` that lies outside the two circles.
    static constexpr float outer_part = 0.7f;

    collision::Grid grid_;
    std::vector<collision::GridEntry> entries_;
    // By place in the grid, and padded with a set of lanes.
    std::vector<float> x_, y_;
    std::vector<float> pace_x_, pace_y_;
    std::vector<float> radius_, weight_;
    std::vector<std::uint32_t> flocks_;
};

inline void Spacing::add_neighbors(const Walker& walker, float softness, std::uint32_t first, std::uint32_t count,
                                   Sums& PUCK_RESTRICT sums) const {
    const Walker own = walker;
    const Vec2 middle = own.position + own.lean;
    const float firmness = 1 / softness;
    const float *x = &x_[first], *y = &y_[first], *pace_x = &pace_x_[first], *pace_y = &pace_y_[first];
    const float *radius = &radius_[first], *weight = &weight_[first];
    const std::uint32_t* flocks = &flocks_[first];
    const auto within = [](float value, float most) {
        const float positive = value > 0 ? value : 0;
        return positive < most ? positive : most;
    };
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
        const float offset_x = x[lane] - middle.x;
        const float offset_y = y[lane] - middle.y;
        const float apart = std::sqrt(offset_x * offset_x + offset_y * offset_y);
        // 1 between equals, and up to 2 beside a heavier one. Zero for the walker itself.
        const bool counts = (lane < count) & ((flocks[lane] & own.flocks.bits()) != 0) & (apart > 0);
        const float share = (counts ? 2.0f : 0.0f) * weight[lane] / (weight[lane] + own.weight);
        const float inverse = 1 / (apart + 1e-20f);
        const float normal_x = offset_x * inverse;
        const float normal_y = offset_y * inverse;
        const float overlap = own.radius + radius[lane] - apart;

        const float push = (overlap > 0 ? overlap : 0) * share;
        sums.squeeze[lane] += push;
        sums.push_x[lane] -= normal_x * push;
        sums.push_y[lane] -= normal_y * push;
        sums.springs[lane] += overlap > 0 ? share : 0;

        // It has the opposite sign for the other one, so two never wait for each other.
        const float behind = normal_x * (own.pace.x + pace_x[lane]) + normal_y * (own.pace.y + pace_y[lane]);
        const float closing = normal_x * own.step.x + normal_y * own.step.y;
        const float nearness = within(overlap * firmness + outer_part, 1);
        const float waiting = nearness * within(behind, 1);
        // Whoever is behind, neither presses on far into the other.
        const float pressed = within(overlap * firmness, 1);
        const float hold = (waiting > pressed ? waiting : pressed) * within(share, 1) * (closing > 0 ? closing : 0);
        sums.lopsidedness[lane] += (normal_y * own.step.x - normal_x * own.step.y) * nearness * within(share, 1);
        sums.hold_x[lane] -= normal_x * hold;
        sums.hold_y[lane] -= normal_y * hold;
    }
}

inline Vec2 Spacing::step_of(const Walker& walker) const {
    const float way = quick_length(walker.step);
    // It holds back by degrees over this distance, which takes it a few steps, so that it does not go too far.
    const float softness = std::clamp(2.5f * way, 0.3f * walker.radius, 2 * walker.radius);
    const Vec2 middle = walker.position + walker.lean;
    Sums sums;
    grid_.for_each_run(Rect{middle, middle}.expanded(walker.radius + outer_part * softness),
                       [&](std::uint32_t first, std::uint32_t end) {
                           for (end = std::min(end, first + longest_run); first < end; first += lanes) {
                               add_neighbors(walker, softness, first, end - first, sums);
                           }
                       });
    // More springs than a circle has room for would be stiff enough to shake.
    const float give = walker.give * 6 / std::max(total(sums.springs), 6.0f);
    const Vec2 push = quick_limited(Vec2{total(sums.push_x), total(sums.push_y)} * give, walker.radius / 2);
    const Vec2 hold = quick_limited({total(sums.hold_x), total(sums.hold_y)}, way);
    if (!(way > 1e-9f)) return push;

    // A wall beside it looks like room too, but then it is soon squeezed.
    const float freedom = std::clamp(std::abs(total(sums.lopsidedness)) / way - 0.2f, 0.0f, 1.0f) *
                          std::clamp(2 - 2 * total(sums.squeeze) / walker.radius, 0.0f, 1.0f);
    // As it is held, it slows to a walk, so that a fast crowd settles as a slow one does.
    const float walk = std::min(way, 0.15f * walker.radius);
    const float slowing = walk / (walk + quick_length(hold) / way * (way - walk));
    return quick_limited((walker.step + hold * (1 - freedom)) * slowing, way) + push;
}

}  // namespace puck::detail
