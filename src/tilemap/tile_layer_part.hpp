#pragma once

#include "core/hash.hpp"
#include "tilemap/layer_part.hpp"
#include "tilemap/tile_painter.hpp"

#include <unordered_set>

namespace puck::tilemap {

class TileCollision;

/// A layer's cells with what is known of them, which can be prepared before there is a layer.
struct LayerCells {
    CellStore store{};
    TileStacks stacks{};
    /// Where it is not the map's.
    std::optional<Grid> grid{};
    /// The bits of every Gid that a cell has held. All their tiles have been resolved.
    std::unordered_set<std::uint32_t> used{};  // Deterministic: it is walked only for minima and maxima.
    /// Of the first cells and each edit since.
    Hasher history{};
    /// What the file has in each cell that the game has edited, or `was_empty`.
    CellStore replaced{};

    static constexpr Gid was_empty{~Gid::tile_mask};
};

struct CellEdit {
    GridCell cell{};
    Gid in_file{};
    Gid now{};
};

}  // namespace puck::tilemap

namespace puck::detail {

/// The private side of a TileLayer: MapAccess::tiles(layer). Points are in the layer's own space.
class TileLayerPart final : public LayerContent {
public:
    using Gid = tilemap::Gid;

    explicit TileLayerPart(LayerPart& layer);
    ~TileLayerPart() override;

    LayerPart& layer() const { return *layer_; }
    const detail::MapData& map() const { return *map_; }
    const tilemap::Grid& grid() const { return cells_.grid ? *cells_.grid : map().grid; }
    const tilemap::CellStore& cells() const { return cells_.store; }
    // Deterministic: as long as its order is not used.
    const std::unordered_set<std::uint32_t>& used_gids() const { return cells_.used; }

    /// Whether the two have one name, in levels of one world.
    bool is_joined_to(const TileLayerPart& other) const;
    /// And cells of one shape, so that each can count the other's.
    bool goes_on_in(const TileLayerPart& other) const {
        return is_joined_to(other) && grid().cell_size() == other.grid().cell_size() &&
               grid().layout().orientation == other.grid().layout().orientation;
    }

    /// Null for an empty cell. One hash lookup.
    const tilemap::TileKind* kind_at(GridCell cell) const;
    /// The box, from a cell's Grid::corner_of(), around the cell and the picture and shapes of any tile in the layer.
    Rect reach() const { return reach_; }
    /// At least the cells whose box, picture or shapes may touch `area`. CellStore::for_each walks their tiles.
    tilemap::CellRange cells_near(Rect area) const;

    /// The block with these opposite corners. Throws Error, starting with `caller`, unless it can be filled.
    tilemap::CellRange checked_range(GridCell corner, GridCell opposite, const char* caller) const;
    /// The cell must be within the grid's limits, and the tile resolved.
    void set(GridCell cell, Gid gid);
    /// What the game has made of the file's cells, or of an empty layer if it is in no file.
    std::vector<tilemap::CellEdit> edits() const;
    void replace_cells(tilemap::LayerCells cells);
    /// After a change to what a tile stands for.
    void refresh_tiles();

    void paint(const LayerFrame& frame) override;
    tilemap::TilePainter* sort_tiles(const LayerFrame& frame, float base_height) override;
    Rect bounds() const override { return grid().bounds_of(cells_.store.extent()); }
    void step(Seconds dt) override;
    void on_removed() override;
    void hash(Hasher& hasher) const override { hasher.add_word(cells_.history.value()); }
    void describe(Inspection& show) const override;

    /// Another part of the same node; null until it is given rules.
    tilemap::TileCollision* collision = nullptr;

private:
    tilemap::TileFrameJob job_for(const LayerFrame& frame) const;
    void note_use(Gid gid);
    void leave_map();

    LayerPart* layer_;
    /// Keeps the list that this is in, whichever part is destroyed first.
    std::shared_ptr<detail::MapData> map_;
    tilemap::LayerCells cells_;
    Rect reach_;
    bool is_animated_ = false;
    Seconds time_{};
    tilemap::TilePainter painter_;
};

}  // namespace puck::detail
