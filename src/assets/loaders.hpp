#pragma once

// Files to assets. These do not know the cache, and are safe on any thread.

#include "assets/search_path.hpp"
#include "audio/sound_storage.hpp"
#include "formats/emitter/emitter.hpp"
#include "formats/sound/aac_interface.hpp"

#include <puck/assets/sprite_sheet.hpp>
#include <puck/audio/sound.hpp>
#include <puck/gfx/texture.hpp>

#include <span>
#include <string>

namespace puck::assets {

extern const AssetKind image_kind;
extern const AssetKind sound_kind;
extern const AssetKind font_kind;
extern const AssetKind shader_kind;
extern const AssetKind sheet_kind;
extern const AssetKind emitter_kind;
extern const AssetKind any_kind;

struct EmitterFile {
    std::string path{};
    formats::emitter::Emitter data{};
    /// None if the file names none, or if there is a problem with it.
    Texture texture{};
    std::optional<FileError> problem{};
    bool has_warned = false;
    /// Rises each time that the file is reloaded.
    std::uint64_t revision = 0;
};

/// `files` are one picture's variants, the least dense first.
Texture load_texture(std::span<const FoundFile> files);

/// `files` are one sheet's variants, and `image`, if any, takes the place of the one that it names. Adds the paths of
/// the images to `used_files`.
SpriteSheet load_sheet(std::span<const FoundFile> files, const std::string& image,
                       std::vector<std::string>& used_files);
SpriteSheet load_atlas(const Atlas& atlas);

/// A texture that is not beside the file is sought as an asset, in the file's folder and then in `roots`: SpriteKit
/// keeps it in a catalog or atlas. A missing or damaged one is no fault: see EmitterFile::problem.
EmitterFile load_emitter(const std::string& path, const formats::ReadOptions& options = {},
                         std::vector<std::string> roots = {});

/// The optional FFmpeg module, from beside the program or from an installation's lib/puck folder. Null if there is
/// none. It is a formats::FindAacModule, loads the module once, and is safe on any thread.
const formats::AacModule* aac_module();

/// Loads the module, for good, from the first of `folders` that has a working one. A broken one gives a warning.
const formats::AacModule* load_aac_module(std::span<const std::string> folders);

Sound load_sound(const std::string& path, SoundStorage storage);

}  // namespace puck::assets
