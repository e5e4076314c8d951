#include <puck/effects/transitions.hpp>

#include "core/require.hpp"

#include <cmath>

namespace puck::transition {
namespace {

// Starts and stops gently.
float smoothed(float progress) {
    return progress * progress * (3 - 2 * progress);
}

}  // namespace

Transition fade(Seconds duration, Color through) {
    require_finite(through, "transition::fade: the colour");
    return {duration, [through](TransitionFrame& frame) {
                if (frame.progress() < 0.5f) {
                    frame.draw_outgoing({});
                } else {
                    frame.draw_incoming({});
                }
                frame.fill(through.with_alpha(1 - std::abs(2 * frame.progress() - 1)));
            }};
}

Transition reveal(Direction direction, Seconds duration) {
    return {duration, [direction](TransitionFrame& frame) {
                frame.draw_incoming({});
                frame.draw_outgoing({.transform = {.origin = unit_vector(direction) * smoothed(frame.progress())}});
            }};
}

}  // namespace puck::transition
