#include "particles/motion.hpp"

#include "core/jobs.hpp"
#include "core/require.hpp"
#include "core/simd.hpp"
#include "core/trig.hpp"

#include <algorithm>
#include <cmath>

namespace puck::particles {

Nozzle::Nozzle(const Transform& placement, Vec2 own_velocity)
    : transform{placement}, velocity{own_velocity}, unit{std::sqrt(std::abs(placement.determinant()))},
      turn{angle_of(placement.x_axis).radians()} {}

Motion::Motion(const EmitterOptions& options)
    : area_{options.area}, lifetime_{options.lifetime.mean.count(), options.lifetime.spread.count()},
      direction_{in_radians(options.direction)}, distance_{options.distance}, speed_{options.speed},
      acceleration_{options.orbit ? Vec2{} : options.acceleration}, radial_{options.radial_acceleration},
      tangential_{options.tangential_acceleration}, drag_{options.drag}, inherit_velocity_{options.inherit_velocity},
      outward_{options.outward}, faces_launch_{options.facing == ParticleFacing::launch} {
    if (options.orbit) {
        orbit_ = Orbit{{options.orbit->radius, Dice::radius}, in_radians(options.orbit->angular_speed)};
    }
}

Newborn Motion::launch(const Nozzle& nozzle, float age, Rng& rng) const {
    const auto seed = static_cast<std::uint32_t>(rng.bits());
    Newborn particle{.center = nozzle.transform.origin,
                     .age = age,
                     .lifetime = std::max(roll(lifetime_, seed, Dice::lifetime), 0.0f),
                     .unit = nozzle.unit,
                     .turn = nozzle.turn,
                     .seed = seed};
    const Vec2 place = area_.pick(rng);
    if (orbit_) {
        particle.position = particle.center = nozzle.transform.apply(place);
        return particle;
    }

    Vec2 heading = cos_sin(roll(direction_, seed, Dice::direction));
    if (outward_) {
        const Vec2 away = place == Vec2{} ? rng.direction() : normalized(place);
        heading = away * heading.x + perpendicular(away) * heading.y;
    }
    heading = nozzle.transform.apply_to_vector(heading);
    if (faces_launch_) particle.turn = angle_of(heading).radians();

    const Vec2 gained = acceleration_ * (nozzle.unit * age);
    const Vec2 velocity = heading * roll(speed_, seed, Dice::speed) + nozzle.velocity * inherit_velocity_;
    particle.velocity = (velocity + gained) / (1 + drag_ * age);
    particle.position = nozzle.transform.apply(place) + heading * roll(distance_, seed, Dice::distance) +
                        (particle.velocity - gained / 2) * age;
    if (!is_finite(particle.position) || !is_finite(particle.velocity)) return {.age = age, .seed = seed};  // stillborn
    return particle;
}

void Motion::move(std::span<ParticleBlock> blocks, float seconds) const {
    const bool swirls = radial_ != Varied<float>{} || tangential_ != Varied<float>{};
    // Unlike an exponential, this makes a particle coast exactly speed / drag at any tick rate.
    const float kept_speed = 1 / (1 + drag_ * seconds);
    detail::parallel_for(blocks.size(), blocks_per_job, [&](std::size_t begin, std::size_t end) {
        run_vectorized([&] {
            for (ParticleBlock& block : blocks.subspan(begin, end - begin)) {
                if (orbit_) {
                    circle(block, seconds);
                    continue;
                }
                if (swirls) swirl(block, seconds);
                coast(block, seconds, kept_speed);
            }
        });
    });
}

void Motion::swirl(ParticleBlock& block, float seconds) const {
    const Varied<float> radial = radial_;
    const Varied<float> tangential = tangential_;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const float away_x = block.x[lane] - block.center_x[lane];
        const float away_y = block.y[lane] - block.center_y[lane];
        const float reach = std::sqrt(away_x * away_x + away_y * away_y);
        const float factor = block.unit[lane] * seconds / (reach > 1e-6f ? reach : 1e-6f);
        const float out = roll(radial, block.seed[lane], Dice::radial) * factor;
        const float around = roll(tangential, block.seed[lane], Dice::tangential) * factor;
        block.velocity_x[lane] += away_x * out - away_y * around;
        block.velocity_y[lane] += away_y * out + away_x * around;
    }
}

void Motion::coast(ParticleBlock& block, float seconds, float kept_speed) const {
    const Vec2 gain = acceleration_ * seconds;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const float gain_x = gain.x * block.unit[lane];
        const float gain_y = gain.y * block.unit[lane];
        block.velocity_x[lane] = (block.velocity_x[lane] + gain_x) * kept_speed;
        block.velocity_y[lane] = (block.velocity_y[lane] + gain_y) * kept_speed;
        block.x[lane] += (block.velocity_x[lane] - gain_x * 0.5f) * seconds;
        block.y[lane] += (block.velocity_y[lane] - gain_y * 0.5f) * seconds;
    }
}

// An orbit is a function of age, so both ends of the step are worked out afresh.
void Motion::circle(ParticleBlock& block, float seconds) const {
    if (!orbit_) return;
    const Varied<float> direction = direction_;
    const Varied<float> angular_speed = orbit_->angular_speed;
    const float per_second = 1 / seconds;
    for (const float back : {seconds, 0.0f}) {
        alignas(32) Lanes age;
        alignas(32) Lanes progress;
        alignas(32) Lanes radius;
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            age[lane] = block.age[lane] - back;
            progress[lane] = saturated(age[lane] / block.lifetime[lane]);
        }
        orbit_->radius.evaluate({block.seed, age, progress}, radius);
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            const std::uint32_t seed = block.seed[lane];
            const Vec2 side = cos_sin(block.turn[lane] + roll(direction, seed, Dice::direction) +
                                      roll(angular_speed, seed, Dice::angular_speed) * age[lane]);
            const float x = block.center_x[lane] + side.x * radius[lane] * block.unit[lane];
            const float y = block.center_y[lane] + side.y * radius[lane] * block.unit[lane];
            block.velocity_x[lane] = (x - block.x[lane]) * per_second;
            block.velocity_y[lane] = (y - block.y[lane]) * per_second;
            block.x[lane] = x;
            block.y[lane] = y;
        }
    }
}

}  // namespace puck::particles
