#include <puck/tilemap/tile_world.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "tilemap/map_file.hpp"
#include "tilemap/tile_collision.hpp"
#include "tilemap/worlds/world_part.hpp"
#include "tree/stage.hpp"

#include <limits>

namespace puck {
namespace {

WorldLevel level_of(const detail::WorldPart::Room& room) {
    return {room.source.name, room.area, room.source.depth, room.source.properties};
}

}  // namespace

TileWorld::TileWorld(std::string_view name, const TileWorldOptions& options) {
    require_not_negative(options.margin, "TileWorld: the margin");
    detail::Stage& stage = detail::stage_of(*this);
    const detail::Slot slot = detail::slot_of(*this);
    const std::string path = tilemap::find_map_file(assets(), name, {".ldtk", ".world"});
    world_ = &stage.attach<detail::WorldPart>(slot, *this, path, options);
    // As a group, so that the z which orders its layers does not count outside it.
    stage.set_painter(slot, *world_, detail::Grouping::layers);
    stage.late_updaters.add(slot, world_, detail::late_priority::scrolling);
    set_update_priority(std::numeric_limits<int>::min());
}

std::string TileWorld::file() const {
    return world_->path();
}

void TileWorld::reload() {
    if (!is_removed()) world_->reload();
}

std::vector<WorldLevel> TileWorld::levels() const {
    std::vector<WorldLevel> all;
    std::ranges::transform(world_->rooms(), std::back_inserter(all), level_of);
    return all;
}

WorldLevel TileWorld::level(std::string_view name) const {
    return level_of(world_->rooms()[world_->index_of(name, "TileWorld::level")]);
}

std::optional<WorldLevel> TileWorld::level_at(Vec2 point) const {
    const detail::WorldPart::Room* room = world_->room_at(point);
    return room != nullptr ? std::optional{level_of(*room)} : std::nullopt;
}

std::vector<WorldLevel> TileWorld::neighbors(std::string_view name) const {
    const detail::WorldPart::Room& own = world_->rooms()[world_->index_of(name, "TileWorld::neighbors")];
    std::vector<WorldLevel> found;
    for (const detail::WorldPart::Room& room : world_->rooms()) {
        const int floors = std::abs(room.source.depth - own.source.depth);
        const Rect near = floors == 0 ? own.area : own.area.expanded(-0.5f);
        if (&room != &own && floors <= 1 && intersects(room.area, near)) found.push_back(level_of(room));
    }
    return found;
}

Rect TileWorld::area() const {
    Rect all = world_->rooms().front().area;
    for (const detail::WorldPart::Room& room : world_->rooms()) {
        all = united(all, room.area);
    }
    return all;
}

int TileWorld::depth() const {
    return world_->depth;
}

void TileWorld::set_depth(int depth) {
    world_->depth = depth;
}

Ref<TileMap> TileWorld::load(std::string_view name) {
    return world_->load(world_->index_of(name, "TileWorld::load"));
}

Ref<TileMap> TileWorld::map(std::string_view name) const {
    return world_->rooms()[world_->index_of(name, "TileWorld::map")].map;
}

Ref<TileMap> TileWorld::map_at(Vec2 point) const {
    const detail::WorldPart::Room* room = world_->room_at(point);
    return room != nullptr ? room->map : Ref<TileMap>{};
}

std::vector<Ref<TileMap>> TileWorld::maps() const {
    std::vector<Ref<TileMap>> loaded;
    for (const detail::WorldPart::Room& room : world_->rooms()) {
        if (room.map) loaded.push_back(room.map);
    }
    return loaded;
}

void TileWorld::on_load(std::function<void(TileMap&)> callback) {
    world_->on_load = std::move(callback);
}

void TileWorld::on_drop(std::function<void(TileMap&)> callback) {
    world_->on_drop = std::move(callback);
}

void TileWorld::set_collision(const std::vector<TileRule>& rules) {
    tilemap::check_tile_rules(rules);
    world_->rules = rules;
    for (const Ref<TileMap>& loaded : maps()) {
        loaded->set_collision(rules);
    }
}

Ref<Node> TileWorld::layer(std::string_view name) {
    return world_->layer(name, false);
}

Ref<Node> TileWorld::sorted_layer(std::string_view name) {
    return world_->layer(name, true);
}

void TileWorld::track(Node& node, std::string layer) {
    if (&node.scene() != &scene()) fail("TileWorld::track: the node is in another scene");
    if (!layer.empty() && node.contains(*this)) fail("TileWorld::track: the world lies below the node");
    stop_tracking(node);
    world_->tracked.push_back({node, std::move(layer)});
    world_->attend_to_nodes();
}

void TileWorld::stop_tracking(const Node& node) {
    std::erase_if(world_->tracked, [&](const detail::WorldPart::Tracked& one) { return one.node.get() == &node; });
}

// Before anything moves, so that what has been put somewhere else finds its ground, and no motion is cut short.
void TileWorld::on_update(Seconds /*dt*/) {
    world_->attend_to_nodes();
}

}  // namespace puck
