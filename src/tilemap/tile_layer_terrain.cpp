// TileLayer's terrains: which set a name or a cell means.

#include "core/format.hpp"
#include "core/require.hpp"
#include "tilemap/wang_brush.hpp"

namespace puck {
namespace {

struct ChosenTerrain {
    std::shared_ptr<const tilemap::WangTable> table{};
    int color = 0;
};

/// A cell as the next level knows it.
struct Beyond {
    TileLayer* layer;
    GridCell cell;
};

/// None unless it has a tile there.
std::optional<Beyond> beyond_edge(detail::TileLayerPart& own, GridCell cell) {
    const tilemap::JoinedCells::Place place = tilemap::JoinedCells{own, cell}.locate(cell);
    if (place.layer == nullptr || place.layer == &own || place.layer->cells().at(place.cell).bits == 0)
        return std::nullopt;
    return Beyond{&static_cast<TileLayer&>(place.layer->layer().node()), place.cell};
}

/// Of the sets for which `color_in(set, table)` gives a colour, the one with the most tiles in and around a cell.
/// `table()` makes the set's table when it is first needed.
template <class ColorIn>
ChosenTerrain choose_terrain(const tilemap::JoinedCells& layer, GridCell cell, const ColorIn& color_in) {
    detail::MapData& map = layer.layer().layer().map();
    ChosenTerrain chosen;
    int most = -1;
    for (const formats::tiled::MapTileset& source : map.tiles.tilesets()) {
        for (std::size_t index = 0; index < source.tileset->wang_sets.size(); ++index) {
            const formats::tiled::WangSet& set = source.tileset->wang_sets[index];
            const auto table = [&]() -> const std::shared_ptr<const tilemap::WangTable>& {
                std::shared_ptr<const tilemap::WangTable>& made = map.wang_tables[{source.first_gid, index}];
                if (!made) made = std::make_shared<tilemap::WangTable>(source, set, map.grid);
                return made;
            };
            const int color = color_in(set, table);
            if (color == 0) continue;
            int count = table()->find(layer.at(cell)) ? 1 : 0;
            for (const GridCell step : tilemap::wang_steps) {
                if (table()->find(layer.at(layer.grid().neighbor(cell, step)))) ++count;
            }
            if (count > most) chosen = {table(), color};
            most = std::max(most, count);
        }
    }
    return chosen;
}

/// The one that covers most of a cell, if any.
ChosenTerrain terrain_in(detail::TileLayerPart& tiles, GridCell cell) {
    const tilemap::JoinedCells layer{tiles};
    const tilemap::Gid gid = layer.at(cell);
    if (gid.bits == 0) return {};
    return choose_terrain(layer, cell, [gid](const formats::tiled::WangSet& /*set*/, const auto& table) {
        const std::optional<tilemap::WangTable::Variant> tile = table()->find(gid);
        return tile ? tile->main_color : 0;
    });
}

ChosenTerrain terrain_named(const tilemap::JoinedCells& layer, GridCell cell, std::string_view name,
                            const char* caller) {
    using formats::tiled::WangColor;
    using formats::tiled::WangSet;
    ChosenTerrain chosen = choose_terrain(layer, cell, [name](const WangSet& set, const auto& /*table*/) {
        const auto found = std::ranges::find(set.colors, name, &WangColor::name);
        return found == set.colors.end() ? 0 : static_cast<int>(found - set.colors.begin()) + 1;
    });
    if (chosen.table == nullptr) {
        chosen = choose_terrain(layer, cell,
                                [name](const WangSet& set, const auto& /*table*/) { return set.name == name ? 1 : 0; });
    }
    if (chosen.table != nullptr) {
        if (!chosen.table->has_tile_of(chosen.color)) fail("{}: no tile is marked as \"{}\"", caller, name);
        return chosen;
    }

    std::string names;
    for (const formats::tiled::MapTileset& source : layer.layer().map().tiles.tilesets()) {
        for (const WangSet& set : source.tileset->wang_sets) {
            for (const WangColor& color : set.colors) {
                names += format_text("{}\"{}\"", names.empty() ? "" : ", ", color.name.empty() ? set.name : color.name);
            }
        }
    }
    fail("{}: the map has no terrain named \"{}\"; it has {}", caller, name, names.empty() ? "none" : names);
}

/// Calls `stroke(WangBrush&)` with the terrain that `choose(JoinedCells)` gives, unless loading the levels around the
/// block has removed the layer.
template <class Choose, class Stroke>
void brush_over(detail::TileLayerPart& layer, tilemap::CellRange block, const Choose& choose, const Stroke& stroke) {
    tilemap::JoinedCells cells{layer};
    cells.reach_around(block, tilemap::WangBrush::reach_of(*choose(cells).table));
    if (layer.layer().node().is_removed()) return;
    const ChosenTerrain chosen = choose(cells);
    tilemap::WangBrush brush{cells, *chosen.table, chosen.color};
    stroke(brush);
}

void fill_with_terrain(detail::TileLayerPart& layer, tilemap::CellRange block, GridCell corner, std::string_view name,
                       const char* caller) {
    const auto choose = [&](const tilemap::JoinedCells& cells) { return terrain_named(cells, corner, name, caller); };
    brush_over(layer, block, choose, [&](tilemap::WangBrush& brush) { brush.paint(block); });
}

}  // namespace

void TileLayer::paint_terrain(GridCell cell, std::string_view name) {
    const std::optional<Beyond> beyond = beyond_edge(*tiles_, cell);
    if (beyond) return beyond->layer->paint_terrain(beyond->cell, name);
    constexpr const char* caller = "TileLayer::paint_terrain";
    const bool is_there = tilemap::JoinedCells{*tiles_, cell}.has(cell);
    const tilemap::CellRange block =
        is_there ? tilemap::CellRange{cell, cell} : tiles_->checked_range(cell, cell, caller);
    fill_with_terrain(*tiles_, block, cell, name, caller);
}

void TileLayer::fill_terrain(GridCell corner, GridCell opposite, std::string_view name) {
    constexpr const char* caller = "TileLayer::fill_terrain";
    fill_with_terrain(*tiles_, tiles_->checked_range(corner, opposite, caller), corner, name, caller);
}

void TileLayer::paint_terrain_at(Vec2 point, std::string_view name) {
    require_finite(point, "TileLayer::paint_terrain_at: the point");
    const GridCell cell = cell_at(point);
    const auto choose = [&](const tilemap::JoinedCells& cells) {
        return terrain_named(cells, cell, name, "TileLayer::paint_terrain_at");
    };
    brush_over(*tiles_, {cell, cell}, choose, [&](tilemap::WangBrush& brush) { brush.paint_at(point); });
}

void TileLayer::erase_terrain(GridCell cell) {
    if (const std::optional<Beyond> beyond = beyond_edge(*tiles_, cell))
        return beyond->layer->erase_terrain(beyond->cell);
    const ChosenTerrain present = terrain_in(*tiles_, cell);
    if (present.table == nullptr) return erase_tile(cell);
    const auto choose = [&](const tilemap::JoinedCells& /*cells*/) { return ChosenTerrain{present.table, 0}; };
    brush_over(*tiles_, {cell, cell}, choose, [&](tilemap::WangBrush& brush) { brush.paint({cell, cell}); });
}

std::string TileLayer::terrain(GridCell cell) const {
    if (const std::optional<Beyond> beyond = beyond_edge(*tiles_, cell)) return beyond->layer->terrain(beyond->cell);
    const ChosenTerrain present = terrain_in(*tiles_, cell);
    return present.table != nullptr ? present.table->name_of(present.color) : std::string{};
}

}  // namespace puck
