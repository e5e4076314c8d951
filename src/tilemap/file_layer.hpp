#pragma once

#include "formats/tiled/map.hpp"
#include "tilemap/backdrop_blend.hpp"

#include <puck/tilemap/layers.hpp>

namespace puck::tilemap {

/// What a map's file last said of a layer. A reload sets only what the file now says otherwise, so the rest stays as
/// the game has made it.
struct FileLayer {
    /// Gone if the game has removed it.
    Ref<MapLayer> node{};
    Ref<Node> parent{};
    /// The layer just behind it in that parent.
    Ref<Node> previous{};

    formats::tiled::LayerKind kind{};
    int id = 0;
    std::string name{};
    Vec2 position{};
    float scale = 1;
    float opacity = 1;
    bool hidden = false;
    Color tint{};
    Vec2 parallax{};
    BlendMode blend_mode{};
    std::optional<BackdropBlend> backdrop_blend{};
    bool y_sorted = false;
    Texture image{};
    bool repeats_x = false;
    bool repeats_y = false;
};

}  // namespace puck::tilemap
