#pragma once

#include "tilemap/tile_layer_part.hpp"

namespace puck::tilemap {

/// A layer's cells, and beyond its edge those of the layers that are joined to it in a world. All are counted on its
/// own grid, and hold the ids of its own map. An argument, not to be kept.
class JoinedCells {
public:
    struct Place {
        detail::TileLayerPart* layer = nullptr;
        GridCell cell{};
    };

    /// The layer alone.
    explicit JoinedCells(detail::TileLayerPart& layer) : own_{&layer} {}

    /// With the loaded level that a cell lies in, if it is beyond the edge.
    JoinedCells(detail::TileLayerPart& layer, GridCell cell);

    /// Takes in the levels that come within `reach` cells of a block. It loads them, and so runs a game's code.
    void reach_around(CellRange cells, int reach);

    detail::TileLayerPart& layer() const { return *own_; }
    const Grid& grid() const { return own_->grid(); }
    /// The layer that has a cell, if any, and the cell on that one's grid.
    Place locate(GridCell cell) const;
    bool has(GridCell cell) const { return locate(cell).layer != nullptr; }
    /// A tile that the own map has not gets an id that is no tile's.
    Gid at(GridCell cell) const;
    /// The same, but the own map is given a tile that it lacks.
    Gid borrow(GridCell cell);
    /// A level that lacks the tile is given it. Throws FileError if the tile's picture cannot be loaded.
    void set(GridCell cell, Gid gid);

private:
    struct Level {
        detail::TileLayerPart* layer;
        Rect area;
    };

    void take_in(CellRange cells, bool loads);
    bool is_own(GridCell cell) const;

    detail::TileLayerPart* own_;
    std::vector<Level> others_;
};

}  // namespace puck::tilemap
