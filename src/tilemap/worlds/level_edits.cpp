#include "tilemap/worlds/level_edits.hpp"

namespace puck::tilemap {

std::map<LevelEdits::LayerKey, detail::TileLayerPart*> LevelEdits::layers_by_key(const TileMap& map) {
    std::map<LayerKey, detail::TileLayerPart*> layers;
    for (detail::TileLayerPart* layer : detail::MapAccess::data(map)->tile_layers) {
        const int id = layer->layer().file_id;
        LayerKey key{id, id > 0 ? "" : layer->layer().node().name(), 0};
        while (!layers.try_emplace(key, layer).second) {
            ++std::get<2>(key);
        }
    }
    return layers;
}

LevelEdits::Cells LevelEdits::cells_of(const detail::TileLayerPart& layer) {
    Cells cells;
    for (const CellEdit& edit : layer.edits()) {
        cells[{edit.cell.y, edit.cell.x}] = edit;
    }
    return cells;
}

int LevelEdits::remake(const Tile& tile, int id, Catalog& tiles) {
    if (tile.made) return tiles.add_tile(*tile.made);
    if (tile.source.tileset) return tile.was_added ? tiles.borrow(tile.source, id) : tiles.counterpart(tile.source, id);
    // Setting up has made it again.
    return tiles.find({static_cast<std::uint32_t>(id)}) != nullptr || tiles.tileset_of(id) != nullptr ? id : 0;
}

void LevelEdits::resume(TileMap& map) {
    Catalog& tiles = detail::MapAccess::data(map)->tiles;
    first_made_tile_ = tiles.next_id();
    std::map<int, int> ids{{0, 0}};
    for (const auto& [id, tile] : tiles_) {
        ids[id] = remake(tile, id, tiles);
    }
    const auto current = [&](Gid gid) { return renumbered(gid, ids.at(static_cast<int>(gid.tile()))); };

    std::map<LayerKey, Cells> set_up;
    for (const auto& [key, layer] : layers_by_key(map)) {
        const Cells& changed = set_up[key] = cells_of(*layer);
        for (const auto& [place, edit] : kept_[key]) {
            const auto own = changed.find(place);
            const Gid in_file = own != changed.end() ? own->second.in_file : layer->cells().at(edit.cell);
            const Gid gid = current(edit.now);
            const bool is_lost = (gid.bits == 0 && edit.now.bits != 0) || !layer->grid().limits().contains(edit.cell);
            if (is_lost || in_file != current(edit.in_file)) continue;
            if (gid.bits != 0) tiles.resolve(static_cast<int>(gid.tile()), "TileWorld");
            layer->set(edit.cell, gid);
        }
    }
    set_up_ = std::move(set_up);
}

void LevelEdits::note_tile(const TileMap& map, Gid gid) {
    const auto id = static_cast<int>(gid.tile());
    if (id == 0 || tiles_.contains(id)) return;
    const Catalog& tiles = detail::MapAccess::data(map)->tiles;
    Tile& tile = tiles_[id] = {.was_added = tiles.is_added(id)};
    if (const Catalog::MapTileset* source = tiles.file_tileset_of(id)) {
        tile.source = *source;
    } else if (id >= first_made_tile_) {
        tile.made = map.tile_info({id});
    }
}

void LevelEdits::keep(const TileMap& map) {
    if (!set_up_) return;
    kept_.clear();
    tiles_.clear();
    for (const auto& [key, layer] : layers_by_key(map)) {
        Cells at_start = std::move((*set_up_)[key]);
        for (const CellEdit& edit : layer->edits()) {
            at_start.try_emplace({edit.cell.y, edit.cell.x}, CellEdit{edit.cell, edit.in_file, edit.in_file});
        }
        for (const auto& [place, first] : at_start) {
            const Gid gid = layer->cells().at(first.cell);
            if (gid == first.now) continue;
            kept_[key][place] = {first.cell, first.in_file, gid};
            note_tile(map, first.in_file);
            note_tile(map, gid);
        }
    }
    set_up_.reset();
}

}  // namespace puck::tilemap
