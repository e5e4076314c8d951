#pragma once

#include <puck/particles/emitter_options.hpp>

namespace puck::particles {

/// The side of a shape whose size is not given, in points.
inline constexpr float default_shape_size = 16;

/// Drawn on first use, and then shared by every App. A square has no texture.
Texture shape_texture(ParticleShape shape);

}  // namespace puck::particles
