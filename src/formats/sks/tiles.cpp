#include "core/format.hpp"
#include "formats/emitter/emitter.hpp"
#include "formats/limits.hpp"
#include "formats/sks/object.hpp"

#include <algorithm>

namespace puck::formats::sks {
namespace {

TileDefinition read_definition(const Object& definition, const std::string& group_name, TileLayout layout) {
    definition.weigh(16 + group_name.size() / 16);
    definition.omit_any("_normals", "a tile's normal maps");
    const int orientation = definition["_orientation"].value().integer_or(0, 0, 15);
    TileDefinition result{.name = group_name.empty() ? definition["_name"].text() : group_name,
                          .time_per_frame = std::max(definition["_timePerFrame"].real(), 0.0f),
                          .size = {definition["_width"].real(), definition["_height"].real()},
                          .is_flipped_x = (orientation & 8) != 0,
                          .is_flipped_y = (orientation & 4) != 0,
                          .quarter_turns = orientation & 3,
                          .user_data = read_user_data(definition["_userData"])};
    for (const Object& texture : definition["_textures"].items()) {
        result.textures.push_back(read_texture_name(texture));
    }
    if (layout >= TileLayout::flat_hexagons && result.quarter_turns % 2 != 0) {
        definition.omit("a hexagonal tile's quarter turn");
        result.quarter_turns = 0;
    }
    return result;
}

}  // namespace

TileSet read_tile_set(const Object& set) {
    if (!set.is_a("SKTileSet")) set.value().refuse("a tile set");
    TileSet result{.name = set["_name"].text(), .layout = set["_type"].choice(TileLayout::pointy_hexagons)};
    // A cell counts the definitions in the order in which the groups' rules first use them.
    std::set<int> seen;
    for (const Object& group : set["_groups"].items()) {
        const std::string name = group["_name"].text();
        for (const Object& rule : group["_rules"].items()) {
            for (const Object& definition : rule["_tileDefinitions"].items()) {
                if (!definition || !seen.insert(definition.id()).second) continue;
                result.definitions.push_back(read_definition(definition, name, result.layout));
            }
        }
    }
    return result;
}

TileMap read_tile_map(const Object& node) {
    node.omit_any("_shader", "a shader");
    if (node["_lightingBitMask"].mask() != 0) node.omit("light on a tile map");
    const float color_blend = std::clamp(node["_colorMix"].real(), 0.0f, 1.0f);
    TileMap map{.columns = node["_currentColumns"].value().integer(0, limits::map_side),
                .rows = node["_currentRows"].value().integer(0, limits::map_side),
                .cell_size = {node["_tileWidth"].real(), node["_tileHeight"].real()},
                .anchor = node["_anchorPoint"].point({0.5, 0.5}),
                .tint = lerp(colors::white, node.channels("_baseColor", colors::white), color_blend),
                .blend = emitter::sprite_kit_blend(node["_blendMode"].value()),
                .set_name = node["_tileSetName"].text()};
    if (const Object set = node["_tileSet"]) map.set = read_tile_set(set);

    // Four bytes a cell, low byte first: the definition's index, and then its group's.
    const Object tiles = node["_rawTiles"];
    const std::string_view bytes = tiles.bytes();
    const std::int64_t count = std::int64_t{map.columns} * map.rows;
    if (std::ssize(bytes) != 4 * count) {
        tiles.value().fail(
            format_text("the tile map has {} bytes of cells, but its size calls for {}", bytes.size(), 4 * count));
    }
    map.cells.reserve(bytes.size() / 4);
    for (std::size_t at = 0; at < bytes.size(); at += 4) {
        const int index = static_cast<unsigned char>(bytes[at]) | static_cast<unsigned char>(bytes[at + 1]) << 8;
        map.cells.push_back(static_cast<std::uint16_t>(index));
    }
    return map;
}

}  // namespace puck::formats::sks
