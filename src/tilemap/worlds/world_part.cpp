#include "tilemap/worlds/world_part.hpp"

#include "assets/access.hpp"
#include "core/format.hpp"
#include "core/hash.hpp"
#include "drawing/view_masks.hpp"
#include "tilemap/layer_part.hpp"
#include "tilemap/map_file.hpp"
#include "tree/stage.hpp"

#include <puck/scene/camera.hpp>
#include <puck/scene/inspection.hpp>

#include <limits>
#include <tuple>

namespace puck::detail {
namespace {

/// As parts of the margin: a level this near is loaded at any cost, and one this far is neither read nor kept.
constexpr float urgent_gap = 0.25f;
constexpr float farthest_gap = 2;
/// What the background is given for a level that is not urgent.
constexpr int ticks_to_read = 10;

/// The same level in another version of the world, where an LDtk one may have another name; null if it is gone.
WorldPart::Room* successor_of(const WorldPart::Room& old, std::vector<WorldPart::Room>& rooms) {
    auto found = std::ranges::find_if(rooms, [&](const WorldPart::Room& room) {
        return !old.source.iid.empty() && room.source.iid == old.source.iid;
    });
    if (found == rooms.end()) {
        found = std::ranges::find_if(rooms, [&](const auto& room) { return room.source.name == old.source.name; });
    }
    return found == rooms.end() ? nullptr : &*found;
}

}  // namespace

WorldPart::WorldPart(TileWorld& node, std::string path, TileWorldOptions options)
    : node_{&node}, path_{std::move(path)}, options_{std::move(options)},
      reader_{AssetsAccess::library(node.assets())} {
    maps_->node = node;
    adopt(read_plan());
    depth = rooms_.front().source.depth;
}

WorldPart::Plan WorldPart::read_plan() const {
    const formats::WorldFile file = formats::read_world(path_);
    Plan plan{{}, tilemap::Grid{}, {path_}};
    if (!file.searched_folder.empty()) plan.files.push_back(file.searched_folder);
    for (formats::Level& level : file.levels_of(options_.world)) {
        const Vec2 top_left = tilemap::top_left_of(level);
        Rect area{top_left - Vec2{0, level.size.y}, top_left + Vec2{level.size.x, 0}};
        if (plan.rooms.empty() || level.size == Vec2{}) {
            const TileGrid layout = tilemap::grid_of(level.read(top_left));
            tilemap::Grid grid{layout};
            grid.hang_from(top_left);
            if (level.size == Vec2{})
                area = grid.bounds_of(tilemap::CellRange{{}, {layout.columns - 1, layout.rows - 1}});
            if (plan.rooms.empty()) plan.grid = grid;
        }
        plan.rooms.push_back({.source = std::move(level), .area = area, .reach = area});
    }
    return plan;
}

void WorldPart::adopt(Plan plan) {
    for (Room& room : rooms_) {
        if (room.seat) room.seat->remove();
        Room* fresh = room.edits.empty() ? nullptr : successor_of(room, plan.rooms);
        if (fresh != nullptr) fresh->edits = std::move(room.edits);
    }
    rooms_ = std::move(plan.rooms);
    ++generation_;
    maps_->grid = plan.grid;
    list_maps();
    watch_ = watch(plan.files);

    // Lower levels are drawn later, as lower tiles are.
    std::vector<std::tuple<float, float, std::size_t>> order;
    order.reserve(rooms_.size());
    for (std::size_t index = 0; index < rooms_.size(); ++index) {
        order.emplace_back(-rooms_[index].area.center().y, rooms_[index].area.min.x, index);
    }
    std::ranges::sort(order);  // Deterministic: the indices break ties.
    for (const auto& [down, across, index] : order) {
        rooms_[index].seat = node_->add();
    }
    for (const OwnLayer& own : own_layers_) {
        if (own.node && own.node->parent().get() == node_) own.node->set_parent(*node_);  // after the levels again
    }
}

assets::Watch WorldPart::watch(const std::vector<std::string>& files) {
    return AssetsAccess::watcher(node_->assets()).watch(files, [world = Ref<TileWorld>{*node_}, files] {
        if (world) world->reload();
        return files;
    });
}

void WorldPart::reload() {
    Plan plan = read_plan();
    std::vector<std::pair<std::size_t, formats::tiled::Map>> files;
    for (const Room& old : rooms_) {
        const Room* fresh = old.map ? successor_of(old, plan.rooms) : nullptr;
        if (fresh == nullptr) continue;
        files.emplace_back(fresh - plan.rooms.data(), reader_.read_now(fresh->source));
        tilemap::try_pictures(node_->assets(), files.back().second);
    }
    const int generation = generation_;
    for (std::size_t index = 0; generation == generation_ && index < rooms_.size(); ++index) {
        if (rooms_[index].map) drop(index);
    }
    if (generation != generation_ || node_->is_removed()) return;
    adopt(std::move(plan));
    for (auto& [index, file] : files) {
        if (generation + 1 == generation_ && !rooms_[index].map) build(index, std::move(file));
    }
    attend_to_nodes();
}

std::size_t WorldPart::index_of(std::string_view name, const char* caller) const {
    const auto found = std::ranges::find_if(rooms_, [name](const Room& room) {
        return room.source.name == name || (!name.empty() && room.source.iid == name);
    });
    if (found == rooms_.end()) fail("{}: {} has no level named \"{}\"", caller, path_, name);
    return static_cast<std::size_t>(found - rooms_.begin());
}

const WorldPart::Room* WorldPart::room_at(Vec2 point) const {
    const auto found = std::ranges::find_if(
        rooms_, [&](const Room& room) { return room.source.depth == depth && room.area.contains(point); });
    return found == rooms_.end() ? nullptr : &*found;
}

Ref<TileMap> WorldPart::load(std::size_t index) {
    Room& room = rooms_[index];
    if (room.map || node_->is_removed()) return room.map;
    const std::shared_ptr<tilemap::LevelReader::Reading> reading = std::exchange(room.reading, nullptr);
    return build(index, reading ? reader_.finish(*reading) : reader_.read_now(room.source));
}

std::vector<std::pair<std::shared_ptr<MapData>, Rect>> WorldPart::levels_around(const MapData& level, Rect area,
                                                                                bool loads) {
    const auto holds_level = [&](const Room& room) { return room.map && MapAccess::data(*room.map).get() == &level; };
    const auto own = std::ranges::find_if(rooms_, holds_level);
    if (own == rooms_.end() || own->is_being_set_up) return {};
    const auto is_reached = [&, floor = own->source.depth](const Room& room) {
        return room.source.depth == floor && intersects(room.area, area) && !holds_level(room);
    };
    for (std::size_t index = 0; loads && index < rooms_.size(); ++index) {
        if (is_reached(rooms_[index])) load(index);
    }
    std::vector<std::pair<std::shared_ptr<MapData>, Rect>> found;
    for (const Room& room : rooms_) {
        if (room.map && is_reached(room)) found.emplace_back(MapAccess::data(*room.map), room.area);
    }
    return found;
}

Ref<Node> WorldPart::layer(std::string_view name, bool sorts_levels) {
    auto own = std::ranges::find(own_layers_, name, &OwnLayer::name);
    if (own == own_layers_.end()) own = own_layers_.insert(own, {std::string{name}});
    if (!own->node && !node_->is_removed()) {
        own->node = node_->add();
        own->given_z = 0;
        stage_of(*node_).nodes.record[slot_of(*own->node)].is_layer = true;
        own->node->set_y_sorted(true);
        stack_own_layers();
    }
    if (sorts_levels && !std::exchange(own->sorts_levels, true)) {
        for (const Room& room : rooms_) {
            room.layers.sort_by_y(name);
        }
    }
    return own->node;
}

void WorldPart::stack_own_layers() {
    for (OwnLayer& own : own_layers_) {
        const float z = tilemap::LevelLayers::z_of(layer_order_, std::ranges::find(layer_order_, own.name));
        if (own.node && z != own.given_z) own.node->set_z(own.node->z() - std::exchange(own.given_z, z) + z);
    }
}

Ref<TileMap> WorldPart::build(std::size_t index, formats::tiled::Map file) {
    if (node_->is_removed()) return {};
    Room& room = rooms_[index];
    if (!room.seat) room.seat = node_->add();
    const Ref<TileMap> map = room.seat->add<TileMap>(TileGrid{});
    const bool is_ldtk = file.pixel_size.has_value();
    try {
        const Vec2 top_left = tilemap::top_left_of(room.source);
        tilemap::build_map(*map, std::move(file),
                           is_ldtk ? MapOrigin{path_, room.source.world + '/' + room.source.name, top_left}
                                   : MapOrigin{room.source.file, "", top_left});
    } catch (const Error&) {
        map->remove();
        throw;
    }
    MapData& data = *MapAccess::data(*map);
    data.world = maps_;
    map->set_name(room.source.name);
    room.map = map;
    if (map->area().size() != Vec2{}) room.reach = united(room.reach, map->area());
    std::vector<std::string> files = data.other_files;
    files.push_back(room.source.file);
    std::erase(files, path_);
    room.watch = watch(files);
    list_maps();

    room.layers = tilemap::LevelLayers{*map};
    const bool has_new_layers = room.layers.join(layer_order_);
    for (Room& other : rooms_) {
        if (other.map && (has_new_layers || &other == &room)) other.layers.stack(layer_order_);
    }
    stack_own_layers();
    for (const OwnLayer& own : own_layers_) {
        if (own.sorts_levels) room.layers.sort_by_y(own.name);
    }
    if (!rules.empty()) map->set_collision(rules);

    room.is_being_set_up = true;
    on_load(*map);
    // If the map is still there, the rooms are too.
    if (!map) return map;
    rooms_[index].is_being_set_up = false;
    rooms_[index].edits.resume(*map);
    return map;
}

void WorldPart::drop(std::size_t index) {
    const Ref<TileMap> map = rooms_[index].map;
    on_drop(*map);
    if (!map) return;
    for (const Tracked& one : tracked) {
        if (one.node && map->contains(*one.node)) one.node->set_parent(*node_);
    }
    Room& room = rooms_[index];
    if (!room.is_being_set_up) room.edits.keep(*map);
    room.layers = {};
    room.watch = {};
    map->remove();
    has_dropped_ = true;
    list_maps();
}

void WorldPart::list_maps() {
    maps_->past_revisions = maps_->revision() + 1;
    maps_->loaded.clear();
    for (const Room& room : rooms_) {
        if (room.map) maps_->loaded.push_back(MapAccess::data(*room.map));
    }
}

std::vector<Rect> WorldPart::places_of_interest(bool with_view) const {
    const std::optional<Transform> to_own = node_->world_transform().inverse();
    if (!to_own) return {};
    std::vector<Rect> places;
    const auto add = [&](const Ref<Node>& node) {
        if (node) places.push_back(to_own->bounds_of(Rect{node->world_position(), node->world_position()}));
    };
    const Screen& screen = stage_of(*node_).screen;
    screen.for_each_view([&](const Node* camera) {
        if (camera != nullptr) add(static_cast<const Camera*>(camera)->target());
    });
    for (const Tracked& one : tracked) {
        add(one.node);
    }
    // The whole screen, whatever part of it a window shows, and without shake.
    screen.for_each_view([&](const Node* camera) {
        if (!with_view || (screen.is_split() && !ViewFilter{stage_of(*node_), camera}.shows(slot_of(*node_)))) return;
        places.push_back((*to_own * screen.screen_to_world(camera)).bounds_of(screen.nominal_area_of(camera)));
    });
    return places;
}

float WorldPart::gap_to(const Room& room, const std::vector<Rect>& places) const {
    float gap = std::numeric_limits<float>::infinity();
    if (room.source.depth != depth) return gap;
    for (const Rect& place : places) {
        const Vec2 before = room.reach.min - place.max;
        const Vec2 after = place.min - room.reach.max;
        gap = std::min(gap, std::max({before.x, before.y, after.x, after.y, 0.0f}));
    }
    return gap;
}

void WorldPart::load_needed(const std::vector<Rect>& places) {
    for (std::size_t index = 0; index < rooms_.size() && !places.empty(); ++index) {
        if (!rooms_[index].map && gap_to(rooms_[index], places) <= options_.margin * urgent_gap) load(index);
    }
}

void WorldPart::stream(const std::vector<Rect>& places) {
    // By now the maps that the last tick dropped have let go of theirs.
    if (std::exchange(has_dropped_, false)) reader_.release_pictures();
    const int generation = generation_;
    std::optional<std::pair<float, std::size_t>> nearest;
    for (std::size_t index = 0; index < rooms_.size(); ++index) {
        Room& room = rooms_[index];
        const float gap = gap_to(room, places);
        if (gap > options_.margin * farthest_gap) {
            if (room.map) {
                drop(index);
            } else if (room.reading) {
                room.reading = {};
                room.watch = {};
            }
            if (generation != generation_) return;
        } else if (!room.map && !room.reading) {
            if (room.source.file != path_) room.watch = watch({room.source.file});
            room.reading = reader_.start(room.source);
            room.ticks_of_reading = 0;
        } else if (!room.map) {
            reader_.advance(*room.reading);
            room.ticks_of_reading = std::min(room.ticks_of_reading + 1, ticks_to_read);
            const bool is_due = room.ticks_of_reading == ticks_to_read && gap <= options_.margin;
            if (is_due && (!nearest || gap < nearest->first)) nearest = {gap, index};
        }
    }
    if (nearest) load(nearest->second);  // one a tick
    reader_.run_slice();
}

void WorldPart::keep_in_layer(const Tracked& one) const {
    const std::optional<Transform> to_own = node_->world_transform().inverse();
    const Room* room = to_own ? room_at(to_own->apply(one.node->world_position())) : nullptr;
    if (room == nullptr || !room->map || room->map->contains(*one.node)) return;
    const std::vector<Ref<MapLayer>> layers = layers_of<MapLayer>(*room->map);
    const auto found = std::ranges::find(layers, one.layer, [](const Ref<MapLayer>& layer) { return layer->name(); });
    if (found == layers.end()) return;

    Ref<Node> parent = *found;
    if (!parent->is_y_sorted()) {
        // Just over the layer, or the same one in the next level would cover what reaches across.
        Ref<Node> shelf = parent->find("tracked");
        if (!shelf) shelf = parent->add();
        shelf->set_name("tracked");
        shelf->set_z(tilemap::LevelLayers::z_step / 2);
        parent = shelf;
    }
    one.node->set_parent(*parent);
}

void WorldPart::attend_to_nodes() {
    std::erase_if(tracked, [](const Tracked& one) { return !one.node; });
    load_needed(places_of_interest(false));
    for (const Tracked& one : tracked) {
        if (one.node && !one.layer.empty()) keep_in_layer(one);
    }
}

void WorldPart::step(Seconds dt) {
    const std::vector<Rect> places = places_of_interest(true);
    load_needed(places);
    if (dt > Seconds{}) stream(places);
}

void WorldPart::draw(Canvas& canvas) {
    canvas.draw_children();
}

void WorldPart::hash(Hasher& hasher) const {
    hasher.add_word(static_cast<std::uint32_t>(depth));
    for (std::size_t index = 0; index < rooms_.size(); ++index) {
        if (rooms_[index].map) hasher.add_word(index);
    }
}

void WorldPart::describe(Inspection& show) const {
    show("depth", depth);
    show.list("loaded_levels", [&] {
        for (const Room& room : rooms_) {
            if (room.map) show({}, room.source.name);
        }
    });
}

}  // namespace puck::detail
