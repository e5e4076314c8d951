#pragma once

#include "assets/watcher.hpp"

#include <puck/assets/assets.hpp>

namespace puck::assets {
struct EmitterFile;
class Library;
}  // namespace puck::assets

namespace puck::detail {

/// The engine's side of Assets.
struct AssetsAccess {
    /// Throws FileError.
    static std::shared_ptr<const assets::EmitterFile> emitter(Assets& assets, std::string_view name);

    /// For things that other modules load from files: maps and shaders.
    static assets::Watcher& watcher(Assets& assets);
    /// For preloading, and for those who decode pictures in the background and let them go again.
    static assets::Library& library(Assets& assets);
};

}  // namespace puck::detail
