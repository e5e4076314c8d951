#pragma once

#include "particles/block.hpp"

#include <puck/core/transform.hpp>

#include <span>
#include <vector>

namespace puck::particles {

struct Newborn {
    Vec2 position{};
    Vec2 velocity{};
    Vec2 center{};
    float age = 0;
    float lifetime = 0;
    float unit = 1;
    float turn = 0;
    std::uint32_t seed = 0;
};

/// Particles, oldest first. The dead keep their lanes until there are enough of them to be worth closing the gaps.
class Pool {
public:
    std::span<ParticleBlock> blocks() { return blocks_; }
    std::span<const ParticleBlock> blocks() const { return blocks_; }
    /// Lanes in use, by the living and the dead.
    std::size_t used() const { return used_; }
    int alive() const { return alive_; }

    /// Makes room for this many to live at once without an allocation.
    void reserve(std::size_t alive);
    void add(const Newborn& particle);
    /// Ages them all. Those that die of it can still be drawn as they were earlier in the step.
    void grow_older(float seconds);
    /// Takes them all to another space.
    void transform(const Transform& change);
    void clear();

private:
    void close_gaps();

    std::vector<ParticleBlock> blocks_;
    std::size_t used_ = 0;
    int alive_ = 0;
};

}  // namespace puck::particles
