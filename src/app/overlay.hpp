#pragma once

#include "contacts/terrain.hpp"
#include "gfx/renderer.hpp"
#include "text/layout.hpp"
#include "tree/stage.hpp"

#include <puck/app/app.hpp>

#include <string>
#include <vector>

namespace puck::app {

/// What `--stats` and `--show-colliders` draw over the game.
class Overlay {
public:
    /// In the bottom left corner. `pixel_ratio` is the display's pixels to a point.
    void draw_stats(gfx::Renderer& renderer, text::GlyphCache& glyphs, const AppStats& stats, float pixel_ratio);
    /// Outlines each collider and tile that is switched on, in a colour for its category. The scene must have just been
    /// drawn.
    void draw_colliders(gfx::Renderer& renderer, detail::Stage& stage, float blend, float pixel_ratio);

private:
    void draw_shapes(gfx::Renderer& renderer, detail::Stage& stage, const Transform& world_to_pixels, float blend,
                     float pixel_ratio);
    void draw_tiles(gfx::Renderer& renderer, detail::Stage& stage, const Transform& world_to_pixels, float blend,
                    float pixel_ratio);
    /// Joints, contact points, and the solid outlines that have no collider.
    void draw_physics(gfx::Renderer& renderer, detail::Stage& stage, const Transform& world_to_pixels, float blend,
                      float pixel_ratio);
    void draw_lines(gfx::Renderer& renderer, Color color, float width);

    std::string stats_text_;
    text::Layout stats_layout_;
    /// Pairs of points, in pixels.
    std::vector<Vec2> lines_;
    std::vector<detail::TerrainTile> tiles_;
};

}  // namespace puck::app
