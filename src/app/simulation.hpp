#pragma once

#include "assets/tuning.hpp"
#include "director/scene_stack.hpp"
#include "input/access.hpp"

#include <puck/app/options.hpp>
#include <puck/assets/languages.hpp>

#include <span>

namespace puck::app {

/// One run of a game: its scenes, input, random numbers and counters. It knows no window and no clock. Two that are
/// made from the same start and given the same events go the same way.
struct Simulation {
    /// `options` must have a seed.
    Simulation(const AppOptions& options, const detail::Resources& resources, Vec2 window_size,
               assets::Tuning first_tuning);

    /// `events` are those with which `input` has begun the tick.
    void tick(std::span<const input::Event> events, detail::PhaseTimes* times);

    /// Makes an input::Edit, between two ticks. Throws what the game does.
    void edit(const input::Event& change);

    detail::OwnInput input;
    assets::Tuning tuning;
    Languages languages;
    detail::Services services;
    /// Last, so that the scenes end while all that they use is still there.
    detail::SceneStack stack{services};
};

}  // namespace puck::app
