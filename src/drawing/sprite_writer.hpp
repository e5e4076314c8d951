#pragma once

#include "drawing/looks.hpp"
#include "drawing/quad_cache.hpp"
#include "gfx/renderer.hpp"

#include <span>
#include <vector>

namespace puck::detail {

/// The second half of drawing sprites: copies their quads, in draw order, into the renderer's memory.
class SpriteWriter {
public:
    SpriteWriter(const NodeTable& nodes, Looks& looks) : nodes_{&nodes}, looks_{&looks} {}

    /// `slots` is a part of DrawList::slots(), and `quads` that list's.
    void draw(gfx::Renderer& renderer, const WorldQuad* quads, std::span<const Slot> slots);

private:
    /// The sprites that one thread writes in a row.
    struct alignas(64) Stretch {
        std::size_t next = 0;
        std::size_t end = 0;
        std::uint32_t material_key = 0;
        /// Without their counts.
        std::vector<gfx::QuadRun> runs;
    };

    /// Goes on until the end, or until a look that has not been placed, which only the main thread can do.
    void write(Stretch& stretch, const WorldQuad* quads, const Slot* slots, gfx::Quad* out) const;

    const NodeTable* nodes_;
    Looks* looks_;
    std::vector<Stretch> stretches_;
    std::vector<Stretch*> unfinished_;
    std::vector<gfx::QuadRun> runs_;
};

}  // namespace puck::detail
