#pragma once

#include "particles/curve.hpp"
#include "particles/pool.hpp"

#include <puck/core/transform.hpp>
#include <puck/particles/emitter_options.hpp>

namespace puck::particles {

/// The emitter at a moment of birth, in the space that its particles live in.
struct Nozzle {
    Nozzle() = default;
    Nozzle(const Transform& placement, Vec2 own_velocity);

    Transform transform;
    Vec2 velocity;
    float unit = 1;
    float turn = 0;
};

/// How the particles of one layer start and move.
class Motion {
public:
    explicit Motion(const EmitterOptions& options);

    /// A particle that was born `age` seconds ago.
    Newborn launch(const Nozzle& nozzle, float age, Rng& rng) const;
    /// Moves particles that have just grown older by `seconds`. Going back by their velocity, less acceleration(),
    /// gives where they were in between.
    void move(std::span<ParticleBlock> blocks, float seconds) const;

    /// Times a particle's unit.
    Vec2 acceleration() const { return acceleration_; }
    /// Whether one long step takes a particle where many short ones would.
    bool is_ballistic() const { return drag_ == 0 && radial_ == Varied<float>{} && tangential_ == Varied<float>{}; }

private:
    struct Orbit {
        Curve radius;
        Varied<float> angular_speed;
    };

    void swirl(ParticleBlock& block, float seconds) const;
    void coast(ParticleBlock& block, float seconds, float kept_speed) const;
    void circle(ParticleBlock& block, float seconds) const;

    EmissionArea area_;
    Varied<float> lifetime_;
    Varied<float> direction_;
    Varied<float> distance_;
    Varied<float> speed_;
    Vec2 acceleration_;
    Varied<float> radial_;
    Varied<float> tangential_;
    std::optional<Orbit> orbit_;
    float drag_;
    float inherit_velocity_;
    bool outward_;
    bool faces_launch_;
};

}  // namespace puck::particles
