// Tile maps, path finding, and what is loaded from an editor's files.

#include "random/bind.hpp"
#include "support/paths.hpp"

namespace puck::random {
namespace {

using Cells = const std::vector<GridCell>&;

/// With the tiles 1 to 4, of which the first two have classes, and a layer with a floor.
Ref<TileMap> add_map(Run& run, const TileGrid& grid) {
    const Ref<TileMap> map = add_to<TileMap>(draw_parent(run), run, grid);
    map->add_tile({.texture = run.app().assets().texture("a"), .class_name = "a"});
    map->add_tile({.texture = run.app().assets().texture("b"), .class_name = "b"});
    map->add_tileset(run.app().assets().texture("a"), {.tile_width = 4, .tile_height = 8});
    const Ref<TileLayer> layer = map->add<TileLayer>("a");
    see(run, layer);
    layer->fill({0, 2}, {2, 2}, {1});
    layer->set_collision({{}});
    return map;
}

void add_map_values(Api& api) {
    api.values({
        enumeration<GridOrientation::oblique>("GridOrientation"),
        bound("TileGrid{6, 6, {8, 8}}",
              [](Run& run) {
                  TileGrid o{6, 6, {8, 8}};
                  if (run.flag()) return o;
                  PUCK_VARY(o.columns, o.rows, o.cell_size, o.orientation, o.staggers_columns, o.staggers_even,
                            o.hex_side, o.infinite, o.skew);
                  return o;
              }),
        bound("MapTile", [](int id, bool flipped, bool turned) { return MapTile{id, flipped, false, turned}; }),
        PUCK_OPTIONS(TileRule, o.class_name, o.category, o.one_way, o.friction, o.restitution),
        PUCK_OPTIONS(TilesetOptions, o.name, o.tile_width, o.tile_height, o.margin, o.spacing),
        PUCK_OPTIONS(TileInfo, o.texture, o.class_name, o.animation, o.shapes, o.tags),
        enumeration<MapObjectKind::text>("MapObjectKind"),
        PUCK_OPTIONS(MapObject, o.id, o.kind, o.position, o.size, o.rotation, o.points),
        PUCK_OPTIONS(TileCost, o.class_name, o.cost),
        PUCK_OPTIONS(NavRules, o.costs, o.default_cost, o.empty_cost, o.diagonals, o.cuts_corners, o.agent_size),
        PUCK_OPTIONS(FindPathOptions, o.max_cost, o.or_nearest),
    });
}

void add_tile_maps(Api& api) {
    api.subject("tile maps", 15);
    add_map_values(api);
    api.makers({
        bound("add<TileMap>, with tiles and a layer", add_map),
        bound("add<TileLayer>",
              [](Run& run, TileMap& map, const std::string& name) { return add_to<TileLayer>(map, run, name); }),
        bound("add<MapLayer>", [](Run& run, TileMap& map) { return add_to<MapLayer>(map, run); }),
        bound("add<ObjectLayer>", [](Run& run, TileMap& map) { return add_to<ObjectLayer>(map, run); }),
        bound("add<ImageLayer>",
              [](Run& run, TileMap& map, const Texture& art) { return add_to<ImageLayer>(map, run, "b", art); }),
    });
    api.changes({
        bound("TileMap::add_tileset",
              [](TileMap& map, const Texture& art, const TilesetOptions& options) { map.add_tileset(art, options); }),
        PUCK_CALL(TileMap::set_filter),
        PUCK_CALL(TileMap::add_tile),
        PUCK_CALL(TileMap::set_tile_info),
        PUCK_CALL(TileMap::set_collision),
        PUCK_CALL(MapLayer::set_tint),
        PUCK_CALL(MapLayer::set_blend_mode),
        PUCK_CALL(MapLayer::set_parallax),
        PUCK_CALL(TileLayer::set_tile),
        PUCK_CALL(TileLayer::erase_tile),
        PUCK_CALL(TileLayer::fill),
        PUCK_CALL(TileLayer::set_collision),
        PUCK_CALL(ImageLayer::set_texture),
        PUCK_CALL(ImageLayer::set_repeats_x),
        PUCK_CALL(ImageLayer::set_repeats_y),
        PUCK_CALL(Node::set_y_sorted),
    });
    api.questions({
        PUCK_CALL(TileMap::area),
        PUCK_CALL(TileMap::has_cell),
        PUCK_CALL(TileMap::cell_at),
        PUCK_CALL(TileMap::cell_center),
        PUCK_CALL(TileMap::cell_bounds),
        PUCK_CALL(TileMap::layer),
        PUCK_CALL(TileMap::tile_layer),
        PUCK_CALL(TileMap::tile_of_class),
        PUCK_CALL(TileMap::tile_info),
        PUCK_CALL(TileMap::tile),
        PUCK_CALL(TileLayer::cell_at),
        PUCK_CALL(TileLayer::tile),
        PUCK_CALL(TileLayer::tile_class),
        PUCK_CALL(TileLayer::tile_properties),
        PUCK_CALL(TileLayer::tile_category),
        PUCK_CALL(MapObject::shape),
        bound("TileLayer::cells", [](TileLayer& layer, std::string_view name) { return layer.cells(name); }),
    });
}

void add_path_finding(Api& api) {
    api.subject("path finding", 5);
    api.makers({bound("NavGrid", [](TileMap& map, const NavRules& rules) { return NavGrid{map, rules}; })});
    // A search costs the cells that it can reach, which on a large map are many.
    api.changes({
        PUCK_CALL(NavGrid::set_cost),
        PUCK_CALL(NavGrid::reset_cost),
        PUCK_CALL(TileLayer::set_tile),
        bound("FlowField",
              [](Run& run, const NavGrid& grid, Cells goals, GridCell from, Vec2 point) {
                  FlowField field{grid, goals, 12 * grid.cost(from) < 100 ? 12 * grid.cost(from) : 0};
                  see(run, field.distance(from) == impassable, field.next(from));
                  field.set_goal(from);
                  see(run, field.direction(point));
              }),
    });
    api.questions({
        PUCK_CALL(NavGrid::cell_at),
        PUCK_CALL(NavGrid::cell_center),
        PUCK_CALL(NavGrid::is_open),
        PUCK_CALL(NavGrid::neighbors),
        PUCK_CALL(NavGrid::find_path),
        PUCK_CALL(NavGrid::has_line_of_sight),
    });
}

/// A search costs the cells that it can reach, so each has a highest cost.
float near_cost(const NavGrid& grid) {
    return grid.cost({}) < 8 ? 12 * grid.cost({}) : 0;
}

void add_crowds(Api& api) {
    api.subject("crowds", 8);
    api.values({
        bound("steer::seek", [](Vec2 point) { return steer::seek(point); }),
        bound("steer::seek", [](Node& a, Node& b) { return steer::seek({Ref<Node>{a}, Ref<Node>{b}}); }),
        bound("steer::seek, over a grid",
              [](Node& node, const NavGrid& grid) { return steer::seek(node, grid, near_cost(grid)); }),
        bound("steer::arrive + steer::wander",
              [](Node& node, float distance, float slowing, Angle turning, float weight) {
                  const Steering arrival = steer::arrive(node, distance, slowing);
                  return arrival + steer::wander(turning) * weight;
              }),
        bound("steer::flee", [](Node& node, float distance) { return steer::flee(node, distance); }),
        bound("steer::follow", [](const Path& path, float width) { return steer::follow(path, width); }),
        bound("steer::follow, a flow",
              [](const NavGrid& grid, Cells goals) { return steer::follow(FlowField{grid, goals, near_cost(grid)}); }),
        PUCK_OPTIONS(AgentOptions, o.steering, o.radius, o.max_speed, o.acceleration, o.weight, o.solid, o.flocks,
                     o.turns),
    });
    api.makers({bound("add<Sprite>, set_agent", [](Run& run, const AgentOptions& options) {
        const Ref<Sprite> box = add_to<Sprite>(draw_parent(run), run, colors::white, Vec2{8, 8});
        return set_agent(*box, options);
    })});
    api.changes({
        *api.named("add<Sprite>, set_agent"),
        PUCK_CALL(set_agent),
        PUCK_CALL(remove_agent),
        PUCK_CALL(Agent::set_steering),
        PUCK_CALL(Agent::set_max_speed),
        PUCK_CALL(Agent::knock),
        PUCK_CALL(TileLayer::set_tile),
    });
    api.questions({PUCK_CALL(Agent::velocity), PUCK_CALL(Agent::heading), PUCK_CALL(Agent::is_active),
                   PUCK_CALL(Agent::has_arrived)});
}

void add_map_files(Api& api) {
    api.subject("map files", 2);
    api.changes({
        bound("add<TileMap>",
              [](Run& run, Node& parent) {
                  const std::string name = run.one_of({"tiled/level.tmx", "tiled/endless.tmj"});
                  return add_to<TileMap>(parent, run, name)->children();
              }),
        bound("add a terrain", [](TileMap& map) { map.add_tileset(testing::in_source("tests/random/terrain.tsx")); }),
        PUCK_CALL(TileMap::reload),
        PUCK_CALL(TileLayer::paint_terrain),
        // Each cell is a search, and an infinite map allows millions.
        bound("TileLayer::fill_terrain",
              [](TileLayer& layer, GridCell from, GridCell to, std::string_view name) {
                  const double cells = (std::abs(1.0 * from.x - to.x) + 1) * (std::abs(1.0 * from.y - to.y) + 1);
                  if (cells < 5000 || cells > 1e9) layer.fill_terrain(from, to, name);
              }),
        PUCK_CALL(TileLayer::paint_terrain_at),
        PUCK_CALL(TileLayer::erase_terrain),
    });
    api.questions({PUCK_CALL(TileLayer::terrain), PUCK_CALL(TileMap::object_by_id), PUCK_CALL(ObjectLayer::node_of)});

    api.subject("worlds", 2);
    api.makers({bound("add<TileWorld>", [](Run& run, float margin) {
        return add_to<TileWorld>(draw_parent(run), run, "ldtk/keep.ldtk", TileWorldOptions{.margin = margin});
    })});
    api.changes({
        bound("TileWorld::load", [](Run& run, TileWorld& world) { return world.load(run.one_of({"Yard", "Hall"})); }),
        PUCK_CALL(TileWorld::reload),
        PUCK_CALL(TileWorld::set_depth),
        PUCK_CALL(TileWorld::maps),
        PUCK_CALL(TileWorld::on_load),
        PUCK_CALL(TileWorld::on_drop),
        PUCK_CALL(TileWorld::set_collision),
        PUCK_CALL(TileWorld::track),
        PUCK_CALL(TileWorld::layer),
        bound("TileWorld::sorted_layer", [](TileWorld& world) { return world.sorted_layer("Ground"); }),
        PUCK_CALL(TileWorld::stop_tracking),
    });
    api.questions({PUCK_CALL(TileWorld::level_at), PUCK_CALL(TileWorld::map_at), PUCK_CALL(TileWorld::area)});

    api.subject("Xcode's files", 1);
    api.changes({
        bound("load_scene",
              [](Run& run, Scene& scene) { load_scene(scene, run.one_of({"sks/physics", "sks/moving"})); }),
        bound("load_node", [](Node& parent) { return load_node(parent, "sks/bat"); }),
        bound("load_action",
              [](Run& run, Node& node) { node.run(load_action(node.assets(), run.one_of({"Hop", "TwoHops"}))); }),
    });
    api.questions({PUCK_CALL(user_data)});
}

}  // namespace

void add_maps(Api& api) {
    add_tile_maps(api);
    add_path_finding(api);
    add_crowds(api);
    add_map_files(api);
}

}  // namespace puck::random
