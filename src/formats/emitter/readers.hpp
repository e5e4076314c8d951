#pragma once

#include "formats/document/resolver.hpp"
#include "formats/emitter/emitter.hpp"

namespace puck::formats::emitter {

Emitter read_particle_designer(const Value& root, Resolver& resolver);
Emitter read_sprite_kit(const Value& root, Resolver& resolver);

/// The texture that `name` names or `data` holds; either may be missing.
ImageRef read_texture(const Value& name, const Value& data, Resolver& resolver);

}  // namespace puck::formats::emitter
