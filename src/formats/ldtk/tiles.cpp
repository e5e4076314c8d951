// The cells and pictures of a tile, auto or IntGrid layer.

#include "core/format.hpp"
#include "formats/document/text.hpp"
#include "formats/ldtk/parts.hpp"
#include "formats/limits.hpp"
#include "formats/tiled/loader.hpp"
#include "formats/tiled/property.hpp"

#include <algorithm>
#include <cmath>

namespace puck::formats::ldtk {
namespace {

using tiled::Gid;

constexpr std::uint32_t flip_bits = ~Gid::tile_mask;

void spend(std::size_t bytes, std::size_t& spent, const Value& where) {
    spent += bytes;
    if (spent <= limits::inherited_bytes) return;
    where.fail(format_text("the tiles' tags take more than the limit of {} bytes", limits::inherited_bytes));
}

/// A layer's cells by their index, in no more memory than the file has earned.
class LayerCellTable {
public:
    LayerCellTable(const tiled::LayerGrid& grid, std::size_t stated) : grid_{grid} {
        constexpr std::size_t most_cells_for_each = 64;
        if (size() / most_cells_for_each <= stated) all_.resize(size());
    }

    std::size_t size() const { return static_cast<std::size_t>(grid_.width) * grid_.height; }
    Gid& operator[](std::size_t index) { return all_.empty() ? few_[static_cast<int>(index)] : all_[index]; }

    std::vector<tiled::Chunk> take_chunks() {
        std::vector<tiled::Chunk> chunks;
        if (!all_.empty()) chunks.push_back({0, 0, grid_.width, grid_.height, std::move(all_)});
        for (const auto& [index, gid] : few_) {
            chunks.push_back({index % grid_.width, index / grid_.width, 1, 1, {gid}});
        }
        return chunks;
    }

private:
    tiled::LayerGrid grid_;
    std::vector<Gid> all_;
    std::map<int, Gid> few_;
};

Gid value_tile(const tiled::MapTileset& values, int value, const Value& where) {
    if (value == 0) return {};
    if (!values.tileset || !values.tileset->has_tile(value)) {
        where.fail(format_text("a cell has the value {}, which the layer does not define", value));
    }
    return {values.first_gid + value};
}

LayerCellTable read_int_grid(const Value& node, const tiled::LayerGrid& grid, const tiled::MapTileset& values) {
    if (const Value csv = node["intGridCsv"]) {
        const std::vector<int> numbers = integers_of(csv, 0, limits::map_side);
        LayerCellTable cells{grid, numbers.size()};
        if (numbers.size() != cells.size()) {
            csv.fail(format_text("the layer has {} values, but its size calls for {}", numbers.size(), cells.size()));
        }
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            cells[index] = value_tile(values, numbers[index], csv);
        }
        return cells;
    }
    // Before 0.8, only the cells with a value were listed, and those counted from 0.
    const std::vector<Value> listed = list_of(node["intGrid"]);
    LayerCellTable cells{grid, listed.size()};
    for (const Value& cell : listed) {
        const int index = cell["coordId"].integer(0, static_cast<int>(cells.size()) - 1);
        cells[index] = value_tile(values, cell["v"].integer(-1, limits::map_side) + 1, cell);
    }
    return cells;
}

/// Lays one layer's pictures, from back to front.
struct PictureLayer {
    /// False if the tileset's image has no such tile.
    bool add(const Value& node) {
        const tiled::Tileset& tileset = *source.tileset;
        const int side = tileset.tile_width;
        const auto [from_x, from_y] = pixel_pair_of(node["src"]);
        const int column = (from_x - tileset.margin) / (side + tileset.spacing);
        const int row = (from_y - tileset.margin) / (side + tileset.spacing);
        const std::int64_t id = std::int64_t{row} * tileset.columns + column;
        if (std::min(from_x, from_y) < tileset.margin || column >= tileset.columns || id >= tileset.tile_count)
            return false;

        const int flips = node["f"].integer_or(0, 0, 3);
        const std::uint32_t flags = ((flips & 1) != 0 ? 1U << 31 : 0) | ((flips & 2) != 0 ? 1U << 30 : 0);
        const Gid whole{(source.first_gid + static_cast<std::uint32_t>(id)) | flags};
        const auto [x, y] = pixel_pair_of(node["px"]);
        const auto nearest = [this](int pixels) {
            return static_cast<int>(std::floor(static_cast<double>(pixels) / grid.tile_size + 0.5));
        };
        const int cell_x = std::clamp(nearest(x), 0, grid.width - 1);
        const int cell_y = std::clamp(nearest(y), 0, grid.height - 1);
        if (cell_x == nearest(x) && cell_y == nearest(y)) put(cell_x, cell_y, whole, node);

        // The editor shows only what lies within both the image and the level. A flip mirrors the whole tile.
        const Vec2 shift = pivot * static_cast<float>(grid.tile_size - side);
        const PixelRect place{x + static_cast<int>(std::floor(shift.x)), y + static_cast<int>(std::floor(shift.y)),
                              side, side};
        const auto mirrored = [&](PixelRect part) {
            if (whole.flips_horizontally()) part.x = side - part.x - part.width;
            if (whole.flips_vertically()) part.y = side - part.y - part.height;
            return part;
        };
        PixelRect shown = mirrored(
            common_part({0, 0, side, side}, {0, 0, tileset.image->width - from_x, tileset.image->height - from_y}));
        if (window)
            shown = common_part(shown, {window->x - place.x, window->y - place.y, window->width, window->height});
        if (shown.width <= 0 || shown.height <= 0) {
            is_plain = false;
            return true;
        }

        const PixelRect region{from_x + mirrored(shown).x, from_y + mirrored(shown).y, shown.width, shown.height};
        const bool is_whole = region == tileset.region(static_cast<std::uint32_t>(id));
        const tiled::StackedTile& tile = stacked.emplace_back(
            tiled::StackedTile{.x = cell_x,
                               .y = cell_y,
                               .gid = is_whole ? whole : Gid{tiles.cut(source, region, node).bits | flags},
                               .offset = {place.x + shown.x - cell_x * grid.tile_size,
                                          place.y + shown.y + shown.height - (cell_y + 1) * grid.tile_size},
                               .opacity = std::clamp(node["a"].real_or(1), 0.0f, 1.0f)});
        is_plain = is_plain && is_whole && side == grid.tile_size && tile.offset == Vec2{} && tile.opacity == 1;
        return true;
    }

    /// A cell holds its IntGrid value or else its topmost tile, with the tags of all its tiles.
    void put(int x, int y, Gid gid, const Value& where) {
        Gid& cell = cells[static_cast<std::size_t>(y) * grid.width + x];
        is_plain = is_plain && !holds_values && cell.bits == 0;
        if (!holds_values) {
            cell = tiles.with_tags_of(gid, cell, where);
        } else if (cell.bits != 0) {
            cell = tiles.with_tags_of(cell, gid, where);
        }
    }

    const tiled::MapTileset& source;
    LevelTiles& tiles;
    LayerCellTable& cells;
    tiled::LayerGrid grid;
    bool holds_values;
    /// Where a tile of another size lies in its cell.
    Vec2 pivot;
    std::optional<PixelRect> window;

    std::vector<tiled::StackedTile> stacked{};
    /// Whether the cells' own tiles give the same picture.
    bool is_plain = true;
};

}  // namespace

PixelRect common_part(PixelRect a, PixelRect b) {
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    return {x, y, std::min(a.x + a.width, b.x + b.width) - x, std::min(a.y + a.height, b.y + b.height) - y};
}

void add_tag(tiled::Tile& tile, const std::string& tag, std::size_t& spent, const Value& where) {
    constexpr std::size_t bytes_for_each = 320;
    spend(bytes_for_each + 2 * tag.size(), spent, where);
    if (tile.properties.has(tag) && tile.properties.type(tag) == PropertyType::flag) return;
    if (tile.class_name.empty()) tile.class_name = tag;
    tile.tags.push_back(tag);
    tile.properties.set_flag(tag, true);
}

LevelTiles::LevelTiles(const Project& project, tiled::Map& map)
    : map_{&map}, own_{project.next_gid, std::make_shared<tiled::Tileset>()} {
    own_.tileset->file = *project.file;
    own_.tileset->is_improvised = true;
    map.tilesets = project.tilesets;
    map.tilesets.push_back(own_);
}

const tiled::Tile* LevelTiles::described(Gid gid) const {
    const tiled::MapTileset* source = map_->find_tileset(gid);
    return source == nullptr ? nullptr : source->tileset->find_tile(gid.tile() - source->first_gid);
}

std::uint32_t LevelTiles::add(tiled::Tile tile, const Value& where) {
    std::vector<tiled::Tile>& listed = own_.tileset->tiles;
    if (listed.size() == limits::described_tiles) {
        where.fail(format_text("the level cuts or mixes more tiles than the limit of {}", limits::described_tiles));
    }
    if (tile.image) spend(tile.image->source.name.size() + tile.image->source.path.size(), spent_, where);
    tile.id = static_cast<std::uint32_t>(listed.size());
    return own_.first_gid + listed.emplace_back(std::move(tile)).id;
}

Gid LevelTiles::cut(const tiled::MapTileset& source, PixelRect region, const Value& where) {
    std::uint32_t& id = cuts_[{static_cast<int>(source.first_gid), region.x, region.y, region.width, region.height}];
    if (id != 0) return {id};
    tiled::Tile tile;
    tile.image = source.tileset->image;
    tile.region = region;
    id = add(std::move(tile), where);
    return {id};
}

Gid LevelTiles::with_tags_of(Gid main, Gid other, const Value& where) {
    const tiled::Tile* giver = described(other);
    if (giver == nullptr || giver->tags.empty()) return main;
    std::uint32_t& id = mixtures_[{main.tile(), other.tile()}];
    if (id != 0) return {id | (main.bits & flip_bits)};

    const tiled::Tile* own = described(main);
    tiled::Tile mixed = own != nullptr ? *own : tiled::Tile{};
    const std::size_t own_tags = mixed.tags.size();
    for (const std::string& tag : giver->tags) {
        add_tag(mixed, tag, spent_, where);
    }
    if (mixed.tags.size() == own_tags) {
        id = main.tile();
        return main;
    }
    spend(detail::PropertiesAccess::copy_cost(mixed.properties), spent_, where);
    const tiled::MapTileset& source = *map_->find_tileset(main);
    if (const std::optional<tiled::TiledImage>& image = source.tileset->image) {
        mixed.image = image;
        mixed.region =
            common_part(source.tileset->region(main.tile() - source.first_gid), {0, 0, image->width, image->height});
    }
    id = add(std::move(mixed), where);
    return {id | (main.bits & flip_bits)};
}

void read_layer_tiles(const Project& project, const Value& node, Vec2 level_size, LevelTiles& tiles,
                      tiled::Layer& layer) {
    const Project::LayerDef& definition = project.layer(node["layerDefUid"]);
    const bool holds_values = node["__type"].is("IntGrid");
    const bool is_painted = node["__type"].is("Tiles");
    const std::vector<Value> pictures = list_of(node[is_painted ? "gridTiles" : "autoLayerTiles"]);
    LayerCellTable cells = holds_values ? read_int_grid(node, *layer.grid, definition.values)
                                        : LayerCellTable{*layer.grid, pictures.size()};

    // Before 0.6, only the layer's definition named its tileset.
    const Value stated = definition.node["tilesetDefUid"].or_else(definition.node["autoTilesetDefUid"]);
    const tiled::MapTileset* source = project.tileset(node["__tilesetDefUid"].or_else(stated));
    if (source != nullptr && cells.size() > 0) {
        layer.properties.set_text("tileset", source->tileset->name);
        const Vec2 pivot = clamped(tiled::read_pair(definition.node, "tilePivotX", "tilePivotY"), {{}, {1, 1}});
        const PixelRect window{-static_cast<int>(layer.offset.x), -static_cast<int>(layer.offset.y),
                               static_cast<int>(level_size.x), static_cast<int>(level_size.y)};
        PictureLayer painter{*source,
                             tiles,
                             cells,
                             *layer.grid,
                             holds_values,
                             is_painted ? pivot : Vec2{},
                             layer.parallax == Vec2{1, 1} ? std::optional{window} : std::nullopt};
        const ImageRef& image = source->tileset->image->source;
        bool has_lost_tiles = !pictures.empty() && !image.is_usable() && !image.problem;
        for (const Value& picture : pictures) {
            has_lost_tiles = !painter.add(picture) || has_lost_tiles;
        }
        if (has_lost_tiles) {
            warn("{}",
                 node.error(format_text(
                                "the layer {} has tiles that are not in the image of the tileset {}, and are not drawn",
                                excerpt(layer.name), excerpt(source->tileset->name)))
                     .what());
        }
        if (!painter.is_plain) layer.stacked = std::move(painter.stacked);
    }
    layer.chunks = cells.take_chunks();
}

}  // namespace puck::formats::ldtk
