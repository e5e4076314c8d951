#include "tilemap/worlds/joined_cells.hpp"

#include "tilemap/worlds/world_part.hpp"

namespace puck::tilemap {
namespace {

Catalog& tiles_of(detail::TileLayerPart& layer) {
    return layer.layer().map().tiles;
}

}  // namespace

JoinedCells::JoinedCells(detail::TileLayerPart& layer, GridCell cell) : own_{&layer} {
    const bool is_on_a_grid = std::max(std::abs(std::int64_t{cell.x}), std::abs(std::int64_t{cell.y})) <= farthest_cell;
    if (is_on_a_grid && !is_own(cell)) take_in({cell, cell}, /*loads=*/false);
}

void JoinedCells::reach_around(CellRange cells, int reach) {
    others_.clear();
    take_in({cells.min - GridCell{reach, reach}, cells.max + GridCell{reach, reach}}, /*loads=*/true);
}

void JoinedCells::take_in(CellRange cells, bool loads) {
    const std::shared_ptr<const detail::WorldMaps> maps = own_->map().world.lock();
    if (!maps || !maps->node) return;
    detail::WorldPart& world = detail::MapAccess::world(*maps->node);
    for (const auto& [map, level_area] : world.levels_around(own_->map(), grid().bounds_of(cells), loads)) {
        const auto goes_on = [&](const detail::TileLayerPart* layer) { return layer->goes_on_in(*own_); };
        const auto found = std::ranges::find_if(map->tile_layers, goes_on);
        if (found != map->tile_layers.end()) others_.push_back({*found, level_area});
    }
}

// An infinite map ends where its tiles do.
bool JoinedCells::is_own(GridCell cell) const {
    return grid().limits().contains(cell) && (!grid().layout().infinite || own_->cells().at(cell).bits != 0);
}

JoinedCells::Place JoinedCells::locate(GridCell cell) const {
    if (is_own(cell)) return {own_, cell};
    const Vec2 middle = grid().center_of(cell);
    for (const Level& other : others_) {
        const GridCell theirs = other.layer->grid().cell_at(middle);
        if (other.area.contains(middle) && other.layer->grid().limits().contains(theirs)) return {other.layer, theirs};
    }
    return grid().limits().contains(cell) ? Place{own_, cell} : Place{};
}

Gid JoinedCells::at(GridCell cell) const {
    const Place place = locate(cell);
    const Gid gid = place.layer != nullptr ? place.layer->cells().at(place.cell) : Gid{};
    if (place.layer == own_ || gid.bits == 0) return gid;
    const auto id = static_cast<int>(gid.tile());
    const Catalog::MapTileset* source = place.layer->map().tiles.tileset_of(id);
    const int own_id = source != nullptr ? own_->map().tiles.counterpart(*source, id) : 0;
    return own_id != 0 ? renumbered(gid, own_id) : Gid{Gid::tile_mask};
}

Gid JoinedCells::borrow(GridCell cell) {
    const Place place = locate(cell);
    const Gid gid = place.layer != nullptr ? place.layer->cells().at(place.cell) : Gid{};
    if (place.layer == own_ || gid.bits == 0) return gid;
    return renumbered(gid, tiles_of(*own_).borrow(tiles_of(*place.layer), static_cast<int>(gid.tile())));
}

void JoinedCells::set(GridCell cell, Gid gid) {
    const Place place = locate(cell);
    if (place.layer == nullptr) return;
    if (gid.bits != 0) {
        auto id = static_cast<int>(gid.tile());
        tiles_of(*own_).resolve(id, "TileLayer");
        if (place.layer != own_) id = tiles_of(*place.layer).borrow(tiles_of(*own_), id);
        tiles_of(*place.layer).resolve(id, "TileLayer");
        gid = renumbered(gid, id);
    }
    place.layer->set(place.cell, gid);
}

}  // namespace puck::tilemap
