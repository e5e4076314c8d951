#pragma once

// Ready effects that need no files. Each gives plain EmitterOptions, which can be changed further.

#include <puck/particles/emitter_options.hpp>

#include <optional>

namespace puck {

/// `presets::fire({.color = colors::cyan, .scale = 2})`. A preset throws Error for a scale that is not above zero, or a
/// negative amount.
struct PresetStyle {
    /// The main colour; the highlights and shades are made from it.
    std::optional<Color> color{};
    /// Multiplies every size, distance and speed.
    float scale = 1;
    /// Multiplies the number of particles.
    float amount = 1;
};

namespace presets {

// These run until they are stopped, and their particles stay behind when the emitter moves.

/// Flames about 40 points wide and 90 high, with embers.
EmitterOptions fire(const PresetStyle& style = {});
/// A column about 150 points high.
EmitterOptions smoke(const PresetStyle& style = {});
/// An engine's flame about 50 points long. It points to the emitter's left, as for a ship that faces right.
EmitterOptions exhaust(const PresetStyle& style = {});
/// Glints that drift from a pickup, or trail behind a spell.
EmitterOptions sparkle(const PresetStyle& style = {});

// These fill `area` of the emitter's space from the first frame. For the whole scene, give `{{}, size()}`.

EmitterOptions rain(Rect area, const PresetStyle& style = {});
EmitterOptions snow(Rect area, const PresetStyle& style = {});

// These happen once, and then remove their emitter.

/// A flash, a fireball about 110 points wide, a shock wave, sparks and smoke, over in about a second.
EmitterOptions explosion(const PresetStyle& style = {});
/// Hot streaks that fly about 50 points every way, for a hit. Set `direction` to aim them.
EmitterOptions sparks(const PresetStyle& style = {});
/// A small cloud, for a landing or a vanishing.
EmitterOptions dust(const PresetStyle& style = {});
/// Square chips that tumble and fall, for something that breaks.
EmitterOptions debris(const PresetStyle& style = {});
/// A shower of paper, in many colours unless one is given.
EmitterOptions confetti(const PresetStyle& style = {});

}  // namespace presets
}  // namespace puck
