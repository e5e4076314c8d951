#pragma once

// Those of Tiled's blend modes that a graphics card cannot do by itself.

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace puck::gfx {
class Renderer;
}

namespace puck::tilemap {

enum class BackdropBlend : std::uint8_t {
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
};

/// By Tiled's name for it.
std::optional<BackdropBlend> find_backdrop_blend(std::string_view name);

/// Blends what `paint` draws with what has been drawn so far. `paint` must set the view. It costs three passes over the
/// viewport.
void paint_blended(gfx::Renderer& renderer, BackdropBlend blend, const std::function<void()>& paint);

}  // namespace puck::tilemap
