#include "tilemap/worlds/joined_cells.hpp"

#include "tilemap/worlds/world_part.hpp"

namespace puck::tilemap {

void JoinedCells::reach_around(CellRange cells, int reach) {
    const std::shared_ptr<const detail::WorldMaps> maps = own_->map().world.lock();
    if (!maps || !maps->node) return;
    const Rect area =
        grid().bounds_of(CellRange{cells.min - GridCell{reach, reach}, cells.max + GridCell{reach, reach}});
    for (const auto& [map, level_area] : detail::MapAccess::world(*maps->node).load_around(own_->map(), area)) {
        const auto goes_on = [&](const detail::TileLayerPart* layer) {
            return layer->is_joined_to(*own_) && layer->grid().cell_size() == grid().cell_size() &&
                   layer->grid().layout().orientation == grid().layout().orientation;
        };
        const auto found = std::ranges::find_if(map->tile_layers, goes_on);
        if (found != map->tile_layers.end()) others_.push_back({*found, level_area});
    }
}

JoinedCells::Place JoinedCells::locate(GridCell cell) const {
    const bool fits_own = grid().limits().contains(cell);
    // An infinite map ends where its tiles do.
    if (fits_own && (!grid().layout().infinite || own_->cells().at(cell).bits != 0)) return {own_, cell};
    const Vec2 middle = grid().center_of(cell);
    for (const Level& other : others_) {
        const GridCell theirs = other.layer->grid().cell_at(middle);
        if (other.area.contains(middle) && other.layer->grid().limits().contains(theirs)) return {other.layer, theirs};
    }
    return fits_own ? Place{own_, cell} : Place{};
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

void JoinedCells::set(GridCell cell, Gid gid) {
    const Place place = locate(cell);
    if (place.layer == nullptr) return;
    Catalog& tiles = place.layer->layer().map().tiles;
    if (place.layer != own_ && gid.bits != 0) {
        const auto id = static_cast<int>(gid.tile());
        const Catalog::MapTileset* source = own_->map().tiles.tileset_of(id);
        gid = renumbered(gid, source != nullptr ? tiles.borrow(*source, id) : 0);
        if (gid.bits == 0) return;
    }
    if (gid.bits != 0) tiles.resolve(static_cast<int>(gid.tile()), "TileLayer");
    place.layer->set(place.cell, gid);
}

}  // namespace puck::tilemap
