#include "particles/layer.hpp"

#include "tree/services.hpp"

#include <algorithm>

namespace puck::particles {
namespace {

/// An orbit's velocity is measured over this time when a step has none.
constexpr float shortest_orbit_step = 1e-3f;
/// Frames within a step show particles that die before its end. Those that would die longer ago are not born.
constexpr double seconds_shown_after_death = 1;

Transform part_way(const Stride& stride, float share) {
    return {lerp(stride.from.x_axis, stride.to.x_axis, share), lerp(stride.from.y_axis, stride.to.y_axis, share),
            lerp(stride.from.origin, stride.to.origin, share)};
}

}  // namespace

Layer::Layer(const EmitterOptions& options, std::uint64_t seed)
    : options_{&options}, stays_behind_{options.stay_behind}, motion_{options}, appearance_{options}, rng_{seed} {
    make_room();
}

void Layer::make_room() {
    const double span = std::min(longest_life().count(), end() - begin());
    const double most = within_total(options_->rate * span) + options_->burst;
    pool_.reserve(static_cast<std::size_t>(std::min<double>(most, max_alive())));
}

void Layer::configure(const EmitterOptions& options) {
    // Their places would mean something else.
    if (std::exchange(stays_behind_, options.stay_behind) != options.stay_behind) pool_.clear();
    options_ = &options;
    motion_ = Motion{options};
    appearance_ = Appearance{options};
    make_room();
}

void Layer::restart() {
    elapsed_ = 0;
    owed_ = 0;
    streamed_ = 0;
    has_burst_ = false;
}

void Layer::move(float seconds) {
    pool_.grow_older(seconds);
    motion_.move(pool_.blocks(), seconds);
}

void Layer::emit(double seconds, const Stride& stride, float intensity, bool emitting) {
    const double from = std::max(elapsed_, begin());
    elapsed_ += seconds;
    if (elapsed_ + detail::time_tolerance < begin()) return;
    if (!std::exchange(has_burst_, true) && emitting) {
        burst(options_->burst, static_cast<float>(std::max(elapsed_ - from, 0.0)),
              {stride.to, stride.velocity(seconds)}, {});
    }
    const double to = std::min(elapsed_, end());
    const double rate = double{options_->rate} * intensity;
    if (!emitting || to <= from || rate == 0) return;
    const double first_shown = std::clamp(elapsed_ - longest_life().count() - seconds_shown_after_death, from, to);
    streamed_ += within_total(std::floor((first_shown - from) * rate));
    stream(first_shown, to, seconds, stays_behind() ? stride : Stride{}, rate);
}

// Each is born at its own moment of the step, where the emitter then was, so that a fast emitter leaves no clumps.
void Layer::stream(double from, double to, double seconds, const Stride& stride, double rate) {
    const double first_birth = from + (1 - owed_) / rate;
    owed_ += (to - from) * rate;
    const double due = std::floor(owed_ + detail::time_tolerance);
    owed_ -= due;
    const int count = static_cast<int>(std::min<double>(within_total(due), room()));
    if (count == 0) return;
    streamed_ += count;

    // When there is room for few, they are still spread over the step.
    const double interval = (count == room() ? due / count : 1) / rate;
    const std::size_t first = pool_.used();
    Nozzle nozzle{stride.to, stride.velocity(seconds)};
    for (int index = 0; index < count; ++index) {
        const double age = std::max(elapsed_ - first_birth - index * interval, 0.0);
        nozzle.transform = part_way(stride, static_cast<float>(1 - age / seconds));
        pool_.add(motion_.launch(nozzle, static_cast<float>(age), rng_));
    }
    place_orbiters(first, static_cast<float>(seconds));
}

void Layer::burst(int count, float age, const Nozzle& emitter, Vec2 offset) {
    Nozzle nozzle = stays_behind() ? emitter : Nozzle{};
    nozzle.transform = nozzle.transform * Transform{.origin = offset};
    const std::size_t first = pool_.used();
    for (int left = std::min(count, room()); left > 0; --left) {
        pool_.add(motion_.launch(nozzle, age, rng_));
    }
    place_orbiters(first, age);
}

void Layer::place_orbiters(std::size_t first, float seconds) {
    if (!options_->orbit) return;
    motion_.move(pool_.blocks().subspan(first / lane_count), std::max(seconds, shortest_orbit_step));
}

void Layer::skip(double seconds, float intensity) {
    pool_.clear();
    const double from = std::max(elapsed_, begin());
    elapsed_ += seconds;
    has_burst_ = has_burst_ || elapsed_ >= begin();
    const double span = std::max(std::min(elapsed_, end()) - from, 0.0);
    streamed_ += within_total(std::floor(span * options_->rate * intensity));
}

double Layer::within_total(double count) const {
    return options_->total == 0 ? count : std::clamp(options_->total - streamed_, 0.0, count);
}

bool Layer::has_more() const {
    const bool streams = options_->rate > 0 && elapsed_ + detail::time_tolerance < end();
    return (options_->burst > 0 && !has_burst_) || (streams && within_total(1) > 0);
}

void Layer::draw(gfx::Renderer& renderer, Showing showing) {
    showing.acceleration = motion_.acceleration();
    appearance_.draw(renderer, pool_, showing);
}

}  // namespace puck::particles
