#pragma once

// Files to assets. These know neither names nor the cache, and are safe on any thread.

#include "assets/finder.hpp"

#include <puck/audio/sound.hpp>
#include <puck/gfx/texture.hpp>

#include <span>
#include <string>

namespace puck::assets {

extern const AssetKind image_kind;
extern const AssetKind sound_kind;
extern const AssetKind font_kind;
extern const AssetKind shader_kind;
extern const AssetKind any_kind;

/// `files` are one picture's variants, the least dense first.
Texture load_texture(std::span<const FoundFile> files);

Sound load_sound(const std::string& path, SoundStorage storage);

}  // namespace puck::assets
