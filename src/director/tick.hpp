#pragma once

// One scene's part in a tick and in a frame.

#include "tree/stage.hpp"

namespace puck::detail {

/// Where a tick's time has gone, for the overlay.
struct PhaseTimes {
    Seconds update{};
    Seconds actions{};
    Seconds physics{};
    Seconds contacts{};
};

/// Before input is delivered.
void begin_tick(Stage& stage);
/// From on_update to on_tick_done. `times` may be null.
void run_tick(Stage& stage, Seconds dt, PhaseTimes* times);
/// For every scene, also one that stood still.
void end_tick(Stage& stage);
/// Runs the late updaters with no time, so that a scene that has not ticked yet is drawn as it should be.
void settle(Stage& stage);

/// Through its cameras, into a target of `output` pixels. `blend` counts only if it ran in the last tick.
void draw_scene(Stage& stage, gfx::Renderer& renderer, Vec2 output, float blend);

}  // namespace puck::detail
