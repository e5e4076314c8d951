#pragma once

#include "particles/appearance.hpp"
#include "particles/motion.hpp"
#include "particles/pool.hpp"

#include <cmath>

namespace puck::particles {

/// Where the emitter was at the start of a step and is at its end, in the space of the particles that stay behind.
struct Stride {
    Transform from{};
    Transform to{};

    Vec2 velocity(double seconds) const {
        return static_cast<float>(seconds) > 0 ? (to.origin - from.origin) / seconds : Vec2{};
    }
};

/// One kind of particle: its timetable, and those that live.
class Layer {
public:
    /// Ignores `options.layers`. The options must last until it is given others.
    Layer(const EmitterOptions& options, std::uint64_t seed);

    /// Keeps the particles and the place in the timetable.
    void configure(const EmitterOptions& options);
    void restart();
    void clear() { pool_.clear(); }

    /// Ages and moves the living.
    void move(float seconds);
    /// Gives the births of the step that move() began. With no time, only a burst that is due is born.
    void emit(double seconds, const Stride& stride, float intensity, bool emitting);
    /// Gives births outside the timetable, `age` seconds ago.
    void burst(int count, float age, const Nozzle& emitter, Vec2 offset);
    /// Lets time pass in which all that is born also dies.
    void skip(double seconds, float intensity);

    /// Whether the timetable has births to come.
    bool has_more() const;
    /// Whether, without fields, one long step gives what many short ones would.
    bool can_leap() const { return motion_.is_ballistic() && max_alive() == EmitterOptions::max_particles; }
    bool stays_behind() const { return stays_behind_; }
    Seconds longest_life() const { return std::max(options_->lifetime.mean + options_->lifetime.spread, Seconds{}); }
    Seconds prewarm() const { return options_->prewarm; }
    /// The categories of the fields that act on it.
    Mask fields() const { return options_->orbit ? Mask::none() : options_->fields; }
    Pool& pool() { return pool_; }
    const Pool& pool() const { return pool_; }

    void draw(gfx::Renderer& renderer, Showing showing);

private:
    /// When births begin and end.
    double begin() const { return options_->delay.count(); }
    double end() const { return options_->duration ? begin() + options_->duration->count() : HUGE_VAL; }
    int max_alive() const { return options_->max_alive == 0 ? EmitterOptions::max_particles : options_->max_alive; }
    void make_room();
    int room() const { return std::max(max_alive() - pool_.alive(), 0); }
    /// How many of `count` births the total still allows.
    double within_total(double count) const;
    void stream(double from, double to, double seconds, const Stride& stride, double rate);
    void place_orbiters(std::size_t first, float seconds);

    const EmitterOptions* options_;
    bool stays_behind_;
    Motion motion_;
    Appearance appearance_;
    Pool pool_;
    Rng rng_;

    double elapsed_ = 0;
    /// The share of the next birth that has built up.
    double owed_ = 0;
    double streamed_ = 0;
    bool has_burst_ = false;
};

}  // namespace puck::particles
