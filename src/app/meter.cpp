#include "app/meter.hpp"

#include "platform/system.hpp"

#include <algorithm>

namespace puck::app {

detail::PhaseTimes* Meter::begin_tick() {
    roll_over();
    ++current_.ticks;
    return &current_.phases;
}

void Meter::add_frame(Seconds draw_time, const gfx::RenderStats& drawn) {
    roll_over();
    ++current_.frames;
    current_.draw += draw_time;
    drawn_ = drawn;
}

void Meter::roll_over() {
    const Seconds now = platform::monotonic_time();
    if (current_.ticks + current_.frames == 0) current_.start = now;
    current_.end = now;
    if (now - current_.start >= 0.5s) last_ = std::exchange(current_, {.start = now, .end = now});
}

AppStats Meter::stats() const {
    // Until a whole period has passed, the one under way is all there is.
    const Period& period = last_.ticks + last_.frames > 0 ? last_ : current_;
    const int ticks = std::max(1, period.ticks);
    const Seconds length = period.end - period.start;
    return {.frames_per_second = length > Seconds{} ? period.frames / length.count() : 0,
            .draw_calls = drawn_.draw_calls,
            .quads = drawn_.quads,
            .update = period.phases.update / ticks,
            .actions = period.phases.actions / ticks,
            .physics = period.phases.physics / ticks,
            .contacts = period.phases.contacts / ticks,
            .draw = period.draw / std::max(1, period.frames)};
}

}  // namespace puck::app
