#pragma once

#include "tilemap/wang_table.hpp"
#include "tilemap/worlds/joined_cells.hpp"

#include <deque>
#include <set>

namespace puck::tilemap {

/// One stroke of a terrain on a layer. It chooses the painted cells' tiles, and then, outwards, those of the cells that
/// no longer fit. The choice depends only on the cells, so it uses no random numbers of the game's.
class WangBrush {
public:
    /// The colour zero digs.
    WangBrush(JoinedCells& layer, const WangTable& table, int color)
        : layer_{&layer}, table_{&table}, color_{static_cast<std::uint8_t>(color)} {}

    /// How many cells from the paint a stroke may look.
    static int reach_of(const WangTable& table) { return table.longest_transition() + 4; }

    /// Every edge and corner of cells that lie within the grid's limits.
    void paint(CellRange cells);
    /// The one edge or corner that is nearest to a point.
    void paint_at(Vec2 point);

private:
    /// An edge or corner of a cell, by its index in a WangId.
    struct Place {
        GridCell cell{};
        std::size_t index = 0;
    };

    /// What the cells that share a place ask of it.
    struct Company {
        /// The paint's, or that of a tile which is settled.
        std::optional<std::uint8_t> color{};
        bool has_gap = false;
        /// One of them holds a tile that is not of the set.
        bool has_stranger = false;
    };

    /// The same place in the other cells that have it: one for an edge, and three for a corner, within the limits.
    template <class Visit>
    void for_sharers(Place place, const Visit& visit) const;
    bool is_painted(GridCell cell) const;
    bool is_painted(Place place) const;
    Company company_at(Place place) const;
    /// None if the cell's tile can stay.
    std::optional<WangTable::Wish> wish_for(GridCell cell) const;
    void choose_tile(GridCell cell, const WangTable::Wish& wish);
    void paint_cell(GridCell cell);
    void list_neighbors(GridCell cell, int depth);
    void mend_surroundings();

    JoinedCells* layer_;
    const WangTable* table_;
    std::uint8_t color_;
    /// What is painted: whole cells, or single places.
    CellRange cells_;
    std::vector<Place> places_;
    /// The cells beyond `cells_` whose tiles are settled, by column and row.
    std::set<std::pair<int, int>> settled_;
    /// Cells that may no longer fit, each with its distance from the paint.
    std::deque<std::pair<GridCell, int>> waiting_;
    std::map<WangTable::Wish, std::vector<const WangTable::Variant*>> choices_;
};

}  // namespace puck::tilemap
