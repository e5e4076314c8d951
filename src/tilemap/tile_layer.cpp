#include "core/format.hpp"
#include "core/require.hpp"
#include "formats/limits.hpp"
#include "tilemap/tile_collision.hpp"
#include "tilemap/tile_layer_part.hpp"
#include "tilemap/worlds/joined_cells.hpp"
#include "tree/stage.hpp"

#include <puck/scene/inspection.hpp>

namespace puck {
namespace {

void require_cell(const tilemap::Grid& grid, GridCell cell, const char* caller) {
    const tilemap::CellRange limits = grid.limits();
    if (limits.contains(cell)) return;
    fail("{}: the cell ({}, {}) is outside the map, which runs from ({}, {}) to ({}, {})", caller, cell.x, cell.y,
         limits.min.x, limits.min.y, limits.max.x, limits.max.y);
}

const tilemap::TileKind* joined_kind_at(detail::TileLayerPart& layer, GridCell cell) {
    const tilemap::JoinedCells::Place place = tilemap::JoinedCells{layer, cell}.locate(cell);
    return place.layer != nullptr ? place.layer->kind_at(place.cell) : nullptr;
}

tilemap::Gid resolved_gid(detail::MapData& map, MapTile tile, const char* caller) {
    if (!tile) return {};
    map.tiles.resolve(tile.id, caller);
    return {tile.gid()};
}

}  // namespace

tilemap::CellRange detail::MapData::extent() const {
    if (!grid.layout().infinite) return grid.limits();
    tilemap::CellRange all;
    for (const detail::TileLayerPart* layer : tile_layers) {
        all = union_of(all, layer->cells().extent());
    }
    return all;
}

namespace detail {

TileLayerPart::TileLayerPart(LayerPart& layer)
    : layer_{&layer}, map_{layer.shared_map()}, cells_{map_->grid.make_store()}, reach_{grid().cell_box()} {
    map_->tile_layers.push_back(this);
    ++map_->revision;
}

TileLayerPart::~TileLayerPart() {
    leave_map();
}

void TileLayerPart::on_removed() {
    leave_map();
}

void TileLayerPart::leave_map() {
    map_->revision += std::erase(map_->tile_layers, this);
}

bool TileLayerPart::is_joined_to(const TileLayerPart& other) const {
    if (map_->world.expired() || map_->world.lock() != other.map_->world.lock()) return false;
    const auto name_of = [](const Node& node) -> const std::string& {
        return stage_of(node).nodes.record[slot_of(node)].extras->name;
    };
    return name_of(layer_->node()) == name_of(other.layer_->node());
}

const tilemap::TileKind* TileLayerPart::kind_at(GridCell cell) const {
    const Gid gid = cells_.store.at(cell);
    return gid.bits == 0 ? nullptr : map_->tiles.find(gid);
}

tilemap::CellRange TileLayerPart::cells_near(Rect area) const {
    const Rect corners{area.min - reach_.max, area.max - reach_.min};
    return overlap_of(grid().cells_with_corner_in(corners), cells_.store.extent());
}

void TileLayerPart::note_use(Gid gid) {
    const tilemap::TileKind& kind = *map_->tiles.find(gid);
    Rect box{{}, kind.size};
    for (const MapObject& shape : kind.info.shapes) {
        box = united(box, shape.bounds());
    }
    reach_ = united(reach_, kind.placement(gid, grid()).bounds_of(box));
    is_animated_ = is_animated_ || !kind.info.animation.empty();
}

tilemap::CellRange TileLayerPart::checked_range(GridCell corner, GridCell opposite, const char* caller) const {
    require_cell(grid(), corner, caller);
    require_cell(grid(), opposite, caller);
    const tilemap::CellRange range = tilemap::union_of({corner, corner}, {opposite, opposite});
    if (std::int64_t{range.columns()} * range.rows() > formats::limits::layer_cells) {
        fail("{}: {}x{} cells are more than the limit of {}", caller, range.columns(), range.rows(),
             formats::limits::layer_cells);
    }
    return range;
}

void TileLayerPart::set(GridCell cell, Gid gid) {
    const Gid before = cells_.store.at(cell);
    if (gid == before) return;
    if (layer_->file_id >= 0 && cells_.replaced.at(cell).bits == 0) {
        cells_.replaced.set(cell, before.bits != 0 ? before : tilemap::LayerCells::was_empty);
    }
    if (gid.bits != 0 && cells_.used.insert(gid.bits).second) note_use(gid);
    cells_.store.set(cell, gid);
    cells_.stacks.erase(cell);
    cells_.history.add_word(std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32 |
                            static_cast<std::uint32_t>(cell.y));
    cells_.history.add_word(gid.bits);
    ++map_->revision;
    layer_->redraw();
    if (collision != nullptr) collision->on_tile_changed(cell, before);
}

std::vector<tilemap::CellEdit> TileLayerPart::edits() const {
    std::vector<tilemap::CellEdit> found;
    const bool is_from_file = layer_->file_id >= 0;
    const tilemap::CellStore& edited = is_from_file ? cells_.replaced : cells_.store;
    edited.for_each(edited.extent(), [&](GridCell cell, Gid gid) {
        found.push_back({cell, is_from_file && gid.tile() != 0 ? gid : Gid{}, cells_.store.at(cell)});
    });
    return found;
}

void TileLayerPart::replace_cells(tilemap::LayerCells cells) {
    cells_ = std::move(cells);
    refresh_tiles();
}

void TileLayerPart::describe(Inspection& show) const {
    show("tile_edits", format_text("{:016x}", cells_.history.value()));
}

void TileLayerPart::refresh_tiles() {
    reach_ = grid().cell_box();
    is_animated_ = false;
    for (const std::uint32_t bits : cells_.used) {
        note_use({bits});
    }
    ++map_->revision;
    layer_->redraw();
    if (collision != nullptr) collision->on_tiles_reset();
}

tilemap::TileFrameJob TileLayerPart::job_for(const LayerFrame& frame) const {
    const Rect corners{frame.seen.min - reach_.max, frame.seen.max - reach_.min};
    return {frame, map_.get(), &grid(), &cells_.store, &cells_.stacks, cells_near(frame.seen), corners, time_};
}

void TileLayerPart::paint(const LayerFrame& frame) {
    painter_.paint(job_for(frame));
}

tilemap::TilePainter* TileLayerPart::sort_tiles(const LayerFrame& frame, float base_height) {
    painter_.sort_by_height(job_for(frame), base_height);
    return &painter_;
}

void TileLayerPart::step(Seconds dt) {
    time_ += dt;
    if (is_animated_) layer_->redraw();
}

}  // namespace detail

TileLayer::TileLayer(std::string name) : MapLayer{std::move(name)} {
    detail::Stage& stage = detail::stage_of(*this);
    const detail::Slot slot = detail::slot_of(*this);
    detail::LayerPart& layer = detail::MapAccess::layer(*this);
    tiles_ = &stage.attach<detail::TileLayerPart>(slot, layer);
    layer.content = tiles_;
    stage.simulators.add(slot, tiles_);
}

TileGrid TileLayer::grid() const {
    return tiles_->grid().layout();
}

GridCell TileLayer::cell_at(Vec2 point) const {
    require_finite(point, "TileLayer::cell_at: the point");
    return tiles_->grid().cell_at(point);
}

Vec2 TileLayer::cell_center(GridCell cell) const {
    return tiles_->grid().center_of(cell);
}

MapTile TileLayer::tile(GridCell cell) const {
    return MapTile::from_gid(tilemap::JoinedCells{*tiles_, cell}.borrow(cell).bits);
}

void TileLayer::set_tile(GridCell cell, MapTile tile) {
    tilemap::JoinedCells cells{*tiles_, cell};
    const detail::TileLayerPart* holder = cells.locate(cell).layer;
    if (holder == nullptr) require_cell(tiles_->grid(), cell, "TileLayer::set_tile");
    const tilemap::Gid gid = resolved_gid(tiles_->layer().map(), tile, "TileLayer::set_tile");
    holder == tiles_ ? tiles_->set(cell, gid) : cells.set(cell, gid);
}

void TileLayer::erase_tile(GridCell cell) {
    tilemap::JoinedCells{*tiles_, cell}.set(cell, {});
}

void TileLayer::fill(GridCell corner, GridCell opposite, MapTile tile) {
    const tilemap::CellRange range = tiles_->checked_range(corner, opposite, "TileLayer::fill");
    const tilemap::Gid gid = resolved_gid(tiles_->layer().map(), tile, "TileLayer::fill");
    for (int y = range.min.y; y <= range.max.y; ++y) {
        for (int x = range.min.x; x <= range.max.x; ++x) {
            tiles_->set({x, y}, gid);
        }
    }
}

std::string TileLayer::tile_class(GridCell cell) const {
    const tilemap::TileKind* kind = joined_kind_at(*tiles_, cell);
    return kind != nullptr ? kind->info.class_name : std::string{};
}

Properties TileLayer::tile_properties(GridCell cell) const {
    const tilemap::TileKind* kind = joined_kind_at(*tiles_, cell);
    return kind != nullptr ? kind->info.properties : Properties{};
}

std::vector<GridCell> TileLayer::cells() const {
    std::vector<GridCell> found;
    tiles_->cells().for_each(tiles_->cells().extent(), [&](GridCell cell, tilemap::Gid) { found.push_back(cell); });
    return found;
}

std::vector<GridCell> TileLayer::cells(std::string_view class_name) const {
    std::vector<GridCell> found;
    tiles_->cells().for_each(tiles_->cells().extent(), [&](GridCell cell, tilemap::Gid gid) {
        const tilemap::TileKind* kind = tiles_->map().tiles.find(gid);
        if (kind != nullptr && kind->info.is_of_class(class_name)) found.push_back(cell);
    });
    return found;
}

}  // namespace puck
