// One level: its background, its layers and their entities.

#include "core/format.hpp"
#include "formats/document/resolver.hpp"
#include "formats/ldtk/parts.hpp"
#include "formats/limits.hpp"
#include "formats/tiled/loader.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace puck::formats::ldtk {
namespace {

tiled::Layer read_background(const Project& project, const Value& level, Vec2 size) {
    const Value place = level["__bgPos"];
    const std::vector<Value> crop = list_of(place["cropRect"]);
    if (crop.size() != 4) place["cropRect"].refuse("four numbers");
    const Vec2 corner = vector_of(place["topLeftPx"], {});
    const Vec2 scale = vector_of(place["scale"], {1, 1});
    if (scale.x <= 0 || scale.y <= 0) place["scale"].refuse("above zero");
    const Vec2 skipped = Vec2{crop[0].real(), crop[1].real()} * scale;
    const Vec2 shown = Vec2{std::max(crop[2].real(), 0.0f), std::max(crop[3].real(), 0.0f)} * scale;

    tiled::Layer layer{.kind = tiled::LayerKind::image, .name = "Background"};
    layer.repeats_x = layer.repeats_y = level["bgPos"].is("Repeat");
    layer.image_place = {.corner = corner - skipped,
                         .scale = scale,
                         .window = layer.repeats_x ? Rect{{}, size} : Rect::from_corner(corner, shown)};
    layer.needs_image = false;
    // Even in a level's own file, paths start from the project.
    const Value name = level["bgRelPath"];
    ImageRef& image = layer.image.emplace().source;
    image = Resolver{project.options}.find_image(*project.file, name.place(), name.name());
    if (image.problem) image.problem = name.error(image.problem->cause());
    return layer;
}

/// Cuts an entity's tile, and sizes it, as the entity's definition says.
void fit_picture(tiled::Object& entity, const Value& definition, PixelRect& region) {
    const Value mode = definition["tileRenderMode"];
    const Vec2 full{region.width, region.height};
    if ((mode.is("Repeat") || mode.is("NineSlice")) && entity.size != full) {
        std::array<int, 4>& borders = entity.borders.emplace();
        const std::vector<Value> stated = list_of(definition["nineSliceBorders"]);
        if (mode.is("Repeat") || stated.size() != borders.size()) return;
        std::ranges::transform(stated, borders.begin(),
                               [](const Value& one) { return one.integer(0, limits::pixels); });
        return;
    }
    const Vec2 stretch = entity.size / full;
    float scale = 1;
    if (!mode || mode.is("FitInside")) {
        scale = std::min(stretch.x, stretch.y);
    } else if (mode.is("Cover")) {
        scale = std::max(stretch.x, stretch.y);
    } else if (!mode.is("FullSizeCropped") && !mode.is("Crop") && !mode.is("FullSizeUncropped")) {
        return;
    }
    const Vec2 room = mode.is("FullSizeUncropped") ? full : entity.size / scale;
    const Vec2 kept = clamped({std::round(room.x), std::round(room.y)}, {{1, 1}, full});
    const Vec2 skipped = (full - kept) * clamped(entity.anchor, {{}, {1, 1}});
    region = {region.x + static_cast<int>(skipped.x), region.y + static_cast<int>(skipped.y), static_cast<int>(kept.x),
              static_cast<int>(kept.y)};
    entity.picture_size = mode.is("Cover") ? entity.size : kept * scale;
}

class LevelReader {
public:
    explicit LevelReader(const Project& project) : project_{&project}, tiles_{project, map_} {}

    tiled::Map read(const Value& level, std::optional<Vec2> top_left) {
        const int width = level["pxWid"].integer(1, farthest_pixel);
        const int height = level["pxHei"].integer(1, farthest_pixel);
        const int side = project_->cell_size;
        size_ = {width, height};
        top_left_ = top_left.value_or(Vec2{0, height});
        map_.width = (width + side - 1) / side;
        map_.height = (height + side - 1) / side;
        check_grid({map_.width, map_.height, side}, level["pxWid"]);
        map_.tile_width = map_.tile_height = side;
        map_.pixel_size = size_;
        map_.parallax_origin = -size_ / 2;  // the middle of the level, with Tiled's sign
        map_.background = tiled::read_color(level["__bgColor"].or_else(project_->document->root()["bgColor"]));
        map_.name = identifier_of(level["identifier"]);
        map_.properties = read_fields(*project_, level, {top_left_, project_->default_cell_size});
        if (level["bgRelPath"] && level["__bgPos"]) map_.layers.push_back(read_background(*project_, level, size_));

        const Value layers = level["layerInstances"];
        if (!layers) layers.refuse("a list");
        read_layers(layers.kind() == ValueKind::unparsed ? Document{layers}.root() : layers);
        return std::move(map_);
    }

private:
    static void check_grid(const tiled::LayerGrid& grid, const Value& where) {
        const bool is_too_long =
            std::max(grid.width, grid.height) > limits::map_side ||
            std::int64_t{std::max(grid.width, grid.height)} * grid.tile_size > std::int64_t{2} * farthest_pixel;
        if (!is_too_long && std::int64_t{grid.width} * grid.height <= limits::layer_cells) return;
        where.fail(format_text(
            "there are {}x{} cells of {} pixels, past the limits of {} cells, or {} cells or {} pixels a side",
            grid.width, grid.height, grid.tile_size, limits::layer_cells, limits::map_side, farthest_pixel));
    }

    void read_layers(const Value& list) {
        const std::vector<Value> nodes = list_of(list);
        if (std::ssize(nodes) > limits::layers) {
            list.fail(format_text("there are more layers than the limit of {}", limits::layers));
        }
        for (const Value& node : nodes | std::views::reverse) {
            map_.layers.push_back(read_layer(node));
        }
    }

    tiled::Layer read_layer(const Value& node) {
        using tiled::LayerKind;
        if (!node["__type"]) node["__type"].refuse("the kind of layer");
        tiled::Layer layer{.kind = node["__type"].choice<LayerKind>({{"Tiles", LayerKind::tiles},
                                                                     {"AutoLayer", LayerKind::tiles},
                                                                     {"IntGrid", LayerKind::tiles},
                                                                     {"Entities", LayerKind::objects}})};
        const Value definition = project_->layer(node["layerDefUid"]).node;
        layer.id = uid_of(node["layerDefUid"]) + 1;
        layer.name = identifier_of(node["__identifier"]);
        layer.class_name = node["__type"].name();
        layer.visible = node["visible"].flag_or(true);
        layer.opacity = std::clamp(node["__opacity"].or_else(definition["displayOpacity"]).real_or(1), 0.0f, 1.0f);
        const auto offset = [&](std::string_view total, std::string_view own) {
            return node[total].or_else(node[own]).integer_or(0, -limits::map_side, limits::map_side);
        };
        layer.offset = {offset("__pxTotalOffsetX", "pxOffsetX"), offset("__pxTotalOffsetY", "pxOffsetY")};
        layer.parallax = Vec2{1, 1} - tiled::read_pair(definition, "parallaxFactorX", "parallaxFactorY");
        layer.scales_with_parallax = layer.parallax != Vec2{1, 1} && definition["parallaxScaling"].flag_or(true);
        const int side = node["__gridSize"].integer(1, limits::pixels);

        if (layer.kind == LayerKind::objects) {
            layer.draws_in_order = true;
            const FieldGrid grid{top_left_ + Vec2{layer.offset.x, -layer.offset.y}, side};
            for (const Value& entity : list_of(node["entityInstances"])) {
                layer.objects.push_back(read_entity(entity, grid));
            }
            return layer;
        }
        layer.grid = {node["__cWid"].integer(0, limits::map_side), node["__cHei"].integer(0, limits::map_side), side};
        check_grid(*layer.grid, node["__cWid"]);
        cell_count_ += std::int64_t{layer.grid->width} * layer.grid->height;
        if (cell_count_ > limits::map_cells) {
            node.fail(format_text("the layers together have more cells than the limit of {}", limits::map_cells));
        }
        read_layer_tiles(*project_, node, size_, tiles_, layer);
        if (layer.grid->width == map_.width && layer.grid->height == map_.height && side == map_.tile_width)
            layer.grid.reset();
        return layer;
    }

    tiled::Object read_entity(const Value& node, const FieldGrid& grid) {
        if (entity_count_ == limits::objects) {
            node.fail(format_text("there are more entities than the limit of {}", limits::objects));
        }
        // Before 0.8, only the definition had the size and the pivot.
        const auto known = project_->entities.find(uid_of(node["defUid"]));
        if (known == project_->entities.end()) node["defUid"].refuse("the uid of one of the project's entities");
        const Value definition = known->second;
        const auto side = [&](std::string_view key) {
            return node[key].or_else(definition[key]).integer(0, farthest_pixel);
        };

        tiled::Object entity;
        entity.id = static_cast<int>(++entity_count_);
        entity.name = entity.class_name = identifier_of(node["__identifier"]);
        entity.iid = node["iid"].name_or();
        if (!node["px"]) node["px"].refuse("two numbers");
        entity.position = vector_of(node["px"], {});
        entity.size = {side("width"), side("height")};
        entity.anchor = vector_of(node["__pivot"], tiled::read_pair(definition, "pivotX", "pivotY"));
        entity.properties = read_fields(*project_, node, grid);
        for (const Value& tag : list_of(node["__tags"])) {
            entity.tags.push_back(identifier_of(tag));
        }
        if (const Value tile = node["__tile"]) give_picture(entity, tile, definition);
        return entity;
    }

    void give_picture(tiled::Object& entity, const Value& tile, const Value& definition) {
        const tiled::MapTileset* source = project_->tileset(tile["tilesetUid"]);
        if (source == nullptr || entity.size.x == 0 || entity.size.y == 0) return;
        // The icons that come with the editor are in no file.
        const tiled::TiledImage& image = *source->tileset->image;
        if (!image.source.is_usable() && !image.source.problem) return;
        PixelRect region = common_part(tileset_rect_of(tile), {0, 0, image.width, image.height});
        if (region.width <= 0 || region.height <= 0) return;
        fit_picture(entity, definition, region);
        entity.shape = tiled::ObjectShape::tile;
        entity.gid = tiles_.cut(*source, region, tile);
    }

    const Project* project_;
    tiled::Map map_;
    LevelTiles tiles_;
    Vec2 size_;
    Vec2 top_left_;
    std::int64_t cell_count_ = 0;
    std::size_t entity_count_ = 0;
};

}  // namespace

tiled::Map read_level(const Project& project, const Value& node, std::optional<Vec2> top_left) {
    return LevelReader{project}.read(node, top_left);
}

}  // namespace puck::formats::ldtk
