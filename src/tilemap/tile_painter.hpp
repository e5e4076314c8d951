#pragma once

#include "gfx/renderer.hpp"
#include "tilemap/layer_part.hpp"
#include "tilemap/tile_stacks.hpp"

#include <vector>

namespace puck::tilemap {

struct TileFrameJob {
    detail::LayerFrame frame{};
    const detail::MapData* map = nullptr;
    const Grid* grid = nullptr;
    const CellStore* cells = nullptr;
    const TileStacks* stacks = nullptr;
    /// The cells to look at, and where a cell's corner must lie for its tile to be seen.
    CellRange range{};
    Rect corners{};
    Seconds time{};
};

/// Turns the cells in view into quads, in Tiled's order, or by height among the layer's children. It keeps only scratch
/// memory, so edits cost it nothing.
class TilePainter {
public:
    void paint(const TileFrameJob& job);

    /// In place of paint(): lines the tiles up, for the two calls below.
    void sort_by_height(const TileFrameJob& job, float base_height);
    /// Of the highest tile that is left.
    std::optional<float> next_height() const;
    /// Those that are left and stand at least this high. It sets the renderer's view.
    void paint_down_to(float height);

private:
    struct SeenCell {
        std::uint64_t order;
        Vec2 corner;
        Gid gid;
        /// The y of the cell's corner, and after sort_by_height() the one by which the tile is sorted.
        float height;
        float opacity = 1;
    };

    /// How a tile with its flips is drawn in this frame, from the corner of a cell.
    struct Stamp {
        Gid gid{};
        gfx::PageId page = gfx::PageId::none;
        gfx::Quad quad{};
    };

    void gather(const TileFrameJob& job);
    void gather_stacks(const TileFrameJob& job);
    void paint_cells(const TileFrameJob& job, std::span<const SeenCell> cells);
    static Stamp make_stamp(gfx::Renderer& renderer, const TileFrameJob& job, Gid gid);

    std::vector<SeenCell> seen_;
    /// Since sort_by_height().
    TileFrameJob sorted_job_;
    std::span<const SeenCell> left_;
    /// A direct-mapped cache.
    std::vector<Stamp> stamps_;
    std::vector<gfx::QuadRun> runs_;
};

/// Paints the sorted tiles of some layers and the canvas's children as one list, from the highest down.
void paint_among_children(detail::Canvas& canvas, std::span<TilePainter* const> layers);

}  // namespace puck::tilemap
