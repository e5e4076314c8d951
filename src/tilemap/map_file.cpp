#include "tilemap/map_file.hpp"

#include "core/format.hpp"
#include "formats/world/world.hpp"

#include <puck/assets/assets.hpp>

#include <array>

namespace puck::tilemap {
namespace {

namespace tiled = formats::tiled;

/// Resolves a chunk's tiles, and clears any flags on its empty cells.
void take_stock(tiled::Chunk& chunk, Catalog& tiles, LayerCells& stock) {
    // Most cells hold a tile that was met a moment ago, and then need no hash lookup.
    std::array<Gid, 256> recent{};
    stock.history.add(Vec2{chunk.x, chunk.y});
    for (Gid& gid : chunk.cells) {
        stock.history.add_word(gid.bits);
        Gid& known = recent[gid.bits * 0x9E3779B1U >> 24];
        if (known == gid) continue;
        if (gid.tile() == 0) {
            gid = {};
            continue;
        }
        if (stock.used.insert(gid.bits).second) tiles.resolve(static_cast<int>(gid.tile()), "TileMap");
        known = gid;
    }
}

LayerCells load_cells(tiled::Layer& source, detail::MapData& map) {
    std::vector<tiled::Chunk> chunks = std::move(source.chunks);
    LayerCells cells{.stacks = TileStacks{source.stacked}};
    for (tiled::Chunk& chunk : chunks) {
        take_stock(chunk, map.tiles, cells);
    }
    for (const tiled::StackedTile& tile : source.stacked) {
        if (cells.used.insert(tile.gid.bits).second) map.tiles.resolve(static_cast<int>(tile.gid.tile()), "TileMap");
    }
    if (const std::optional<tiled::LayerGrid>& own = source.grid) {
        cells.grid.emplace(TileGrid{own->width, own->height, {own->tile_size, own->tile_size}});
        cells.grid->hang_from(map.grid.top_left());
    }
    const Grid& grid = cells.grid ? *cells.grid : map.grid;
    const TileGrid& layout = grid.layout();
    if (!layout.infinite && chunks.size() == 1) {
        tiled::Chunk& whole = chunks.front();
        if (whole.x == 0 && whole.y == 0 && whole.width == layout.columns && whole.height == layout.rows) {
            cells.store = {layout.columns, layout.rows, std::move(whole.cells)};
            return cells;
        }
    }
    cells.store = grid.make_store();
    for (const tiled::Chunk& chunk : chunks) {
        for (int index = 0; index < std::ssize(chunk.cells); ++index) {
            const GridCell cell{chunk.x + index % chunk.width, chunk.y + index / chunk.width};
            if (chunk.cells[index].bits != 0 && grid.limits().contains(cell)) cells.store.set(cell, chunk.cells[index]);
        }
    }
    return cells;
}

Texture image_of(const tiled::Layer& source, Catalog& tiles) {
    try {
        return tiles.load_image(*source.image);
    } catch (const FileError& error) {
        if (source.needs_image) throw;
        warn("{} (the level is shown without it)", error.what());
        return {};
    }
}

/// The grid, and the tilesets, which it takes from the file.
detail::MapData start_data(Assets& assets, tiled::Map& file, std::optional<Vec2> top_left) {
    detail::MapData data{assets, grid_of(file)};
    if (const std::optional<Vec2> size = file.pixel_size) {
        top_left = top_left.value_or(Vec2{0, size->y});
        data.area = Rect::from_corner(*top_left - Vec2{0, size->y}, *size);
    }
    if (top_left) data.grid.hang_from(*top_left);
    data.tiles = {assets, data.grid.layout().cell_size, std::move(file.tilesets)};
    return data;
}

std::vector<LoadedLayer> load_layers(std::vector<tiled::Layer>& layers, detail::MapData& map) {
    std::vector<LoadedLayer> loaded;
    for (tiled::Layer& source : layers) {
        LoadedLayer& layer = loaded.emplace_back(LoadedLayer{&source});
        if (source.kind == tiled::LayerKind::tiles) layer.cells = load_cells(source, map);
        if (source.image) layer.image = image_of(source, map.tiles);
        for (const tiled::Object& object : source.objects) {
            if (object.gid.tile() != 0) map.tiles.resolve(static_cast<int>(object.gid.tile()), "TileMap");
        }
        layer.layers = load_layers(source.layers, map);
    }
    return loaded;
}

}  // namespace

std::string find_map_file(Assets& assets, std::string_view name, std::initializer_list<const char*> extensions) {
    for (const char* extension : extensions) {
        const std::string full_name = std::string{name} + extension;
        if (assets.has(full_name)) return assets.path(full_name);
    }
    return assets.path(name);
}

TileGrid grid_of(const tiled::Map& map) {
    constexpr std::array orientations{GridOrientation::orthogonal, GridOrientation::isometric,
                                      GridOrientation::staggered, GridOrientation::hexagonal, GridOrientation::oblique};
    return {.columns = map.width,
            .rows = map.height,
            .cell_size = {map.tile_width, map.tile_height},
            .orientation = orientations.at(static_cast<std::size_t>(map.orientation)),
            .staggers_columns = map.staggers_x,
            .staggers_even = map.staggers_even,
            .hex_side = static_cast<float>(map.hex_side_length),
            .infinite = map.infinite,
            .skew = {map.skew_x, map.skew_y}};
}

void load_map_file(TileMap& map, const detail::MapOrigin& origin) {
    build_map(map, formats::read_map_or_level(origin.file, origin.level, origin.top_left), origin);
}

void try_pictures(Assets& assets, tiled::Map file) {
    detail::MapData data = start_data(assets, file, std::nullopt);
    load_layers(file.layers, data);
}

void build_map(TileMap& map, tiled::Map file, const detail::MapOrigin& origin) {
    detail::MapData fresh = start_data(map.assets(), file, origin.top_left);
    std::vector<LoadedLayer> layers = load_layers(file.layers, fresh);

    fresh.render_order = file.render_order;
    // The editor adds the origin to the middle of the view, though its manual speaks of their distance.
    fresh.parallax_origin = fresh.grid.top_left() - Vec2{file.parallax_origin.x, -file.parallax_origin.y};
    fresh.origin = origin;
    fresh.other_files = std::move(file.other_files);
    fresh.class_name = std::move(file.class_name);
    fresh.properties = file.properties;
    fresh.background = file.background;
    if (map.name().empty() && !file.name.empty()) map.set_name(file.name);
    build_layers(map, std::move(fresh), layers);
}

}  // namespace puck::tilemap
