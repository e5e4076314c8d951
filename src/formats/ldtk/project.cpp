// A project's definitions, and where its levels lie.

#include "core/format.hpp"
#include "formats/document/resolver.hpp"
#include "formats/document/text.hpp"
#include "formats/ldtk/parts.hpp"
#include "formats/limits.hpp"
#include "formats/tiled/loader.hpp"

#include <algorithm>

namespace puck::formats::ldtk {
namespace {

enum class Layout { row, column, free };

void refuse_early_version(const Value& stated) {
    const std::string version = stated.name_or();
    const bool is_early = version.starts_with("0.1.") || version.starts_with("0.2.") || version.starts_with("0.3.");
    if (is_early) stated.refuse("0.4 or later; open the project in LDtk and save it");
}

void list_tiles(std::map<std::uint32_t, tiled::Tile> tiles, tiled::Tileset& tileset, const Value& where) {
    if (tiles.size() > limits::described_tiles) {
        where.fail(format_text("the tileset describes more tiles than the limit of {}", limits::described_tiles));
    }
    for (auto& [id, tile] : tiles) {
        tile.id = id;
        tileset.tiles.push_back(std::move(tile));
    }
}

class ProjectReader {
public:
    ProjectReader(const std::shared_ptr<const Document>& document, const ReadOptions& options)
        : resolver_{options}, world_{.path = document->file()} {
        project_->document = document;
        project_->file = std::make_shared<const std::string>(document->file());
        project_->options = options;
    }

    WorldFile read(const Value& root) {
        refuse_early_version(root["jsonVersion"]);
        world_.format = "LDtk " + root["jsonVersion"].name_or();
        project_->default_cell_size = root["defaultGridSize"].integer_or(16, 1, limits::pixels);
        has_level_files_ = root["externalLevels"].flag_or(false);
        read_definitions(root["defs"]);

        std::vector<Value> worlds = list_of(root["worlds"]);
        if (worlds.empty()) worlds.push_back(root);
        for (const Value& world : worlds) {
            for (const Value& level : list_of(world["levels"])) {
                project_->level_names[level["iid"].name_or()] = identifier_of(level["identifier"]);
            }
        }
        for (const Value& world : worlds) {
            add_levels(world);
        }
        return std::move(world_);
    }

private:
    void read_definitions(const Value& definitions) {
        for (const Value& node : list_of(definitions["tilesets"])) {
            project_->picture_sets[uid_of(node["uid"])] = read_picture_set(node);
        }
        for (const Value& node : list_of(definitions["entities"])) {
            project_->entities.emplace(uid_of(node["uid"]), node);
        }
        // The maps' grid is that of most IntGrid layers, which collision and paths go by, or else of most others.
        std::map<int, std::pair<int, int>> votes{{project_->default_cell_size, {}}};
        for (const Value& node : list_of(definitions["layers"])) {
            const Value type = node["type"].or_else(node["__type"]);
            project_->layers.emplace(
                uid_of(node["uid"]),
                Project::LayerDef{node, type.is("IntGrid") ? read_values(node) : tiled::MapTileset{}});
            std::pair<int, int>& vote = votes[node["gridSize"].integer(1, limits::pixels)];
            vote = {vote.first + (type.is("IntGrid") ? 1 : 0), vote.second + (type.is("Entities") ? 0 : 1)};
        }
        project_->cell_size =
            std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second; })->first;
    }

    tiled::MapTileset add_tileset(tiled::Tileset tileset, std::int64_t ids, const Value& node) {
        if (project_->tilesets.size() == limits::tilesets) {
            node.fail(format_text("there are more tilesets than the limit of {}", limits::tilesets));
        }
        if (project_->next_gid + ids > tiled::Gid::tile_mask / 2) node.fail("there are no numbers left for its tiles");
        tileset.file = world_.path;
        tileset.name = identifier_of(node["identifier"]);
        project_->tilesets.push_back({project_->next_gid, std::make_shared<tiled::Tileset>(std::move(tileset))});
        project_->next_gid += static_cast<std::uint32_t>(std::max<std::int64_t>(ids, 1));
        return project_->tilesets.back();
    }

    tiled::MapTileset read_picture_set(const Value& node) {
        tiled::Tileset tileset;
        tileset.keeps_layout = true;
        tileset.tile_width = tileset.tile_height = node["tileGridSize"].integer(1, limits::pixels);
        tileset.margin = node["padding"].integer_or(0, 0, limits::pixels);
        tileset.spacing = node["spacing"].integer_or(0, 0, limits::pixels);
        tiled::TiledImage& image = tileset.image.emplace();
        if (!node["relPath"].name_or().empty()) image.source = resolver_.find_image(node["relPath"]);
        image.width = node["pxWid"].integer_or(0, 0, limits::pixels);
        image.height = node["pxHei"].integer_or(0, 0, limits::pixels);

        // Unlike Tiled, LDtk counts a tile that the image's edge cuts short.
        const int step = tileset.tile_width + tileset.spacing;
        const auto tiles_along = [&](int side) { return std::max(0, (side - 2 * tileset.margin + step - 1) / step); };
        tileset.columns = tiles_along(image.width);
        const std::int64_t count = std::int64_t{tileset.columns} * tiles_along(image.height);
        tileset.tile_count = static_cast<int>(std::min<std::int64_t>(count, tiled::Gid::tile_mask));

        // Tags and data stay in the file when their tile is lost.
        std::map<std::uint32_t, tiled::Tile> tiles;
        for (const Value& tag : list_of(node["enumTags"])) {
            const std::string name = identifier_of(tag["enumValueId"]);
            for (const int id : integers_of(tag["tileIds"], 0, tiled::Gid::tile_mask)) {
                if (id < count) add_tag(tiles[id], name, spent_, tag);
            }
        }
        for (const Value& data : list_of(node["customData"])) {
            const int id = data["tileId"].integer(0, tiled::Gid::tile_mask);
            if (id < count) tiles[id].properties.set_text("data", data["data"].name_or());
        }
        list_tiles(std::move(tiles), tileset, node);
        return add_tileset(std::move(tileset), count, node);
    }

    tiled::MapTileset read_values(const Value& layer) {
        std::map<int, std::string> groups;
        for (const Value& group : list_of(layer["intGridValuesGroups"])) {
            if (group["identifier"]) groups[uid_of(group["uid"])] = identifier_of(group["identifier"]);
        }
        std::map<std::uint32_t, tiled::Tile> tiles;
        int index = 0;
        for (const Value& node : list_of(layer["intGridValues"])) {
            // Before 0.8, a value was its place in the list.
            const int value = node["value"].integer_or(++index, 0, limits::map_side);
            tiled::Tile& tile = tiles[value];
            tile.class_name = node["identifier"] ? identifier_of(node["identifier"]) : std::to_string(value);
            tile.properties.set_integer("value", value);
            if (const std::optional<Color> color = tiled::read_color(node["color"]))
                tile.properties.set_color("color", *color);
            const auto group = groups.find(node["groupUid"] ? uid_of(node["groupUid"]) : 0);
            if (group != groups.end()) add_tag(tile, group->second, spent_, node);
        }
        tiled::Tileset tileset;
        const std::int64_t ids = tiles.empty() ? 0 : tiles.rbegin()->first + 1;
        list_tiles(std::move(tiles), tileset, layer);
        return add_tileset(std::move(tileset), ids, layer);
    }

    void add_levels(const Value& world) {
        const auto layout = world["worldLayout"].choice<Layout>({{"LinearHorizontal", Layout::row},
                                                                 {"LinearVertical", Layout::column},
                                                                 {"Free", Layout::free},
                                                                 {"GridVania", Layout::free},
                                                                 {"WorldGrid", Layout::free}});
        Vec2 next;
        for (const Value& node : list_of(world["levels"])) {
            if (world_.levels.size() == limits::levels) {
                node.fail(format_text("there are more levels than the limit of {}", limits::levels));
            }
            Level level{.name = identifier_of(node["identifier"]),
                        .iid = node["iid"].name_or(),
                        .world = world["identifier"] ? identifier_of(world["identifier"]) : "",
                        .position = layout == Layout::free ? tiled::read_pair(node, "worldX", "worldY") : next,
                        .size = {node["pxWid"].integer(1, farthest_pixel), node["pxHei"].integer(1, farthest_pixel)},
                        .depth = node["worldDepth"].integer_or(0, -limits::map_side, limits::map_side)};
            next += layout == Layout::row ? Vec2{level.size.x, 0} : Vec2{0, level.size.y};
            const Vec2 top_left{level.position.x, -level.position.y};
            level.properties = read_fields(*project_, node, {top_left, project_->default_cell_size});
            set_source(level, node);
            world_.levels.push_back(std::move(level));
        }
    }

    void set_source(Level& level, const Value& node) {
        const std::shared_ptr<const Project> project = project_;
        const Value external = node["externalRelPath"];
        if (!external || (node["layerInstances"] && !has_level_files_)) {
            level.file = world_.path;
            level.read = [project, node](std::optional<Vec2> top_left) { return read_level(*project, node, top_left); };
            return;
        }
        const std::optional<std::string> found = resolver_.find(world_.path, external.name());
        level.file = found.value_or(path_beside(world_.path, external.name()));
        level.read = [project, external, found](std::optional<Vec2> top_left) {
            if (!found) external.fail(format_text("the level's file {} was not found", excerpt(external.name())));
            tiled::Map map = read_level(*project, read_document(*found).root(), top_left);
            map.other_files = {*project->file, *found};
            return map;
        };
    }

    Resolver resolver_;
    WorldFile world_;
    std::shared_ptr<Project> project_ = std::make_shared<Project>();
    bool has_level_files_ = false;
    std::size_t spent_ = 0;
};

}  // namespace

const Project::LayerDef& Project::layer(const Value& uid) const {
    const auto found = layers.find(uid_of(uid));
    if (found == layers.end()) uid.refuse("the uid of one of the project's layers");
    return found->second;
}

const tiled::MapTileset* Project::tileset(const Value& uid) const {
    const auto found = uid ? picture_sets.find(uid_of(uid)) : picture_sets.end();
    return found == picture_sets.end() ? nullptr : &found->second;
}

WorldFile read_project(const std::shared_ptr<const Document>& document, const ReadOptions& options) {
    return ProjectReader{document, options}.read(document->root());
}

}  // namespace puck::formats::ldtk
