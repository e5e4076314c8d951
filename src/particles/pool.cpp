#include "particles/pool.hpp"

#include "core/simd.hpp"

#include <algorithm>
#include <cmath>

namespace puck::particles {
namespace {

/// The gaps are closed when one lane in this many is dead.
constexpr std::size_t lanes_per_gap = 8;

constexpr std::size_t blocks_for(std::size_t lanes) {
    return (lanes + lane_count - 1) / lane_count;
}

constexpr std::array float_fields{&ParticleBlock::x,          &ParticleBlock::y,    &ParticleBlock::velocity_x,
                                  &ParticleBlock::velocity_y, &ParticleBlock::age,  &ParticleBlock::lifetime,
                                  &ParticleBlock::unit,       &ParticleBlock::turn, &ParticleBlock::center_x,
                                  &ParticleBlock::center_y};

}  // namespace

void Pool::reserve(std::size_t alive) {
    blocks_.reserve(blocks_for(alive + 2 * alive / lanes_per_gap));
}

void Pool::add(const Newborn& particle) {
    if (used_ == blocks_.size() * lane_count) blocks_.emplace_back();
    ParticleBlock& block = blocks_.back();
    const std::size_t lane = used_++ % lane_count;
    block.x[lane] = particle.position.x;
    block.y[lane] = particle.position.y;
    block.velocity_x[lane] = particle.velocity.x;
    block.velocity_y[lane] = particle.velocity.y;
    block.age[lane] = particle.age;
    block.lifetime[lane] = particle.lifetime;
    block.unit[lane] = particle.unit;
    block.turn[lane] = particle.turn;
    block.seed[lane] = particle.seed;
    block.center_x[lane] = particle.center.x;
    block.center_y[lane] = particle.center.y;
    alive_ += is_alive(particle.age, particle.lifetime) ? 1 : 0;
}

void Pool::grow_older(float seconds) {
    if ((used_ - alive_) * lanes_per_gap > used_) close_gaps();
    alive_ = run_vectorized([this, seconds] {
        int count = 0;
        for (ParticleBlock& block : blocks_) {
            for (std::size_t lane = 0; lane < lane_count; ++lane) {
                block.age[lane] += seconds;
                count += is_alive(block.age[lane], block.lifetime[lane]) ? 1 : 0;
            }
        }
        return count;
    });
}

void Pool::transform(const Transform& change) {
    const float growth = std::sqrt(std::abs(change.determinant()));
    const float turn = angle_of(change.x_axis).radians();
    const auto apply = [](const Transform& map, float& x, float& y) {
        const Vec2 mapped = map.apply({x, y});
        x = mapped.x;
        y = mapped.y;
    };
    for (ParticleBlock& block : blocks_) {
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            apply(change, block.x[lane], block.y[lane]);
            apply(change, block.center_x[lane], block.center_y[lane]);
            apply({change.x_axis, change.y_axis}, block.velocity_x[lane], block.velocity_y[lane]);
            block.unit[lane] *= growth;
            block.turn[lane] += turn;
        }
    }
}

void Pool::clear() {
    blocks_.clear();
    used_ = 0;
    alive_ = 0;
}

void Pool::close_gaps() {
    std::size_t kept = 0;
    for (const ParticleBlock& from : blocks_) {
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            if (!is_alive(from.age[lane], from.lifetime[lane])) continue;
            ParticleBlock& to = blocks_[kept / lane_count];
            const std::size_t place = kept++ % lane_count;
            for (const auto field : float_fields) {
                (to.*field)[place] = (from.*field)[lane];
            }
            to.seed[place] = from.seed[lane];
        }
    }
    used_ = kept;
    blocks_.resize(blocks_for(kept));
    if (kept % lane_count != 0) {
        Lanes& lifetimes = blocks_.back().lifetime;
        std::fill(lifetimes.begin() + kept % lane_count, lifetimes.end(), 0.0f);
    }
}

}  // namespace puck::particles
