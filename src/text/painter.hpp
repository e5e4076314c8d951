#pragma once

#include "gfx/renderer.hpp"
#include "text/glyph_cache.hpp"
#include "text/layout.hpp"

#include <limits>
#include <optional>

namespace puck::text {

struct TextPaint {
    /// For the glyphs that no span colours. Colour emoji take only its alpha. A letter's alpha also fades
    /// its outline and its shadow.
    Color color = colors::white;
    TextOutline outline{};
    TextShadow shadow{};
    /// Fades all of it. Text with an outline then becomes a stamp or, if it is large, goes through a target, which
    /// costs two draw calls.
    float alpha = 1;
    BlendMode blend = BlendMode::alpha;
    /// How many characters are drawn.
    int visible = std::numeric_limits<int>::max();
    /// The clock of waves and shakes, in seconds. Without one, all stands still.
    std::optional<double> time{};
};

/// A rectangle that holds all that draw_text() draws, for culling.
Rect ink_bounds(const Layout& layout, const TextPaint& paint);

/// Draws the shadow, the outline and then the letters. `to_view` maps the layout into the renderer's view. Glyphs are
/// rasterised for their size on the target, and upright text is snapped to its pixels. Glyphs outside the viewport are
/// skipped, and nothing is allocated once the others are in the cache.
void draw_text(gfx::Renderer& renderer, GlyphCache& cache, const Layout& layout, const TextPaint& paint,
               const Transform& to_view);

}  // namespace puck::text
