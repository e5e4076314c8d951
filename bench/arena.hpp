#pragma once

// The bullets and boxes whose contacts every engine finds.

#include "workload.hpp"

#include <puck/core/rect.hpp>

#include <vector>

namespace bench {

inline constexpr float arena_step = 1.0f / 60;

struct Flyer {
    puck::Vec2 position;
    puck::Vec2 velocity;
    /// A bullet's radius, or half a box's side.
    float reach = 0;
    /// It turns back at the edges of this.
    puck::Rect pen{};

    /// The velocity for the next step of something that is at `at` and moves by `moving`.
    puck::Vec2 bounced(puck::Vec2 at, puck::Vec2 moving) const {
        if (pen.contains(at)) return moving;  // as the tests below cannot be predicted, and would be timed too
        if (moving.x < 0 ? at.x < pen.min.x : at.x > pen.max.x) moving.x = -moving.x;
        if (moving.y < 0 ? at.y < pen.min.y : at.y > pen.max.y) moving.y = -moving.y;
        return moving;
    }
};

struct Arena {
    std::vector<Flyer> bullets;
    std::vector<Flyer> boxes;
};

/// The contacts that were delivered, which is a contender's work.
struct Tally {
    int begins = 0;
    int ends = 0;

    std::vector<double> figures() const { return {static_cast<double>(begins), static_cast<double>(ends)}; }
};

/// Chipmunk's spatial hash with cells of this side, or for zero its default tree.
std::unique_ptr<Contender> chipmunk_contacts(const Arena& arena, float cell_side);
std::unique_ptr<Contender> box2d_contacts(const Arena& arena);

}  // namespace bench
