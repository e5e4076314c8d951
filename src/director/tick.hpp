#pragma once

// One scene's part in a tick and in a frame.

#include "gfx/renderer.hpp"
#include "tree/stage.hpp"

#include <puck/scene/transition.hpp>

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

/// Draws one frame of a transition between two pictures of the current target's size. It plays within `area`, in
/// pixels, so that black bars stay where they are.
void paint_transition(gfx::Renderer& renderer, const Transition& transition, float progress,
                      const gfx::RenderTarget& outgoing, const gfx::RenderTarget& incoming, Rect area);

}  // namespace puck::detail
