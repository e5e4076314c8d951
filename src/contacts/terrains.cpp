#include "contacts/terrains.hpp"

#include <algorithm>

namespace puck::detail {

std::vector<Slot>::iterator Terrains::place_in_order(Slot slot) {
    const auto is_older = [&](Slot other) { return nodes_->record[other].id < nodes_->record[slot].id; };
    return std::partition_point(in_order_.begin(), in_order_.end(), is_older);
}

void Terrains::add(Slot slot, Terrain& terrain, collision::Space space) {
    const NodeRecord& record = nodes_->record[slot];
    if (record.removed) return;
    entry_of_.resize(nodes_->capacity(), collision::ColliderId::none);
    in_block_.resize(nodes_->blocks.size());
    entry_of_[slot] = bounds_.add({.shape = Shape::box({1, 1}),
                                   .enabled = !record.collider_off && !record.parked,
                                   .space = space,
                                   .user = slot,
                                   .order = record.id});
    entries_.resize(std::max(entries_.size(), bounds_.size()));
    entry(slot) = {.placed = {slot, &terrain}, .start = nodes_->tree_transform(slot)};
    in_order_.insert(place_in_order(slot), slot);
    ++in_block_[slot / block_size];
    nodes_->recollide(slot);
}

void Terrains::remove(Slot slot) {
    for (const Proxy& proxy : entry(slot).proxies) {
        world_->remove(proxy.id);
    }
    bounds_.remove(std::exchange(entry_of_[slot], collision::ColliderId::none));
    in_order_.erase(place_in_order(slot));
    --in_block_[slot / block_size];
    ++changes_;
}

void Terrains::set_presence(Slot slot, bool enabled, collision::Space space) {
    ++changes_;
    bounds_.set_enabled(entry_of_[slot], enabled);
    bounds_.set_space(entry_of_[slot], space);
    for (const Proxy& proxy : entry(slot).proxies) {
        world_->set_enabled(proxy.id, enabled);
    }
}

void Terrains::place(Slot slot, const Transform& to_world) {
    Entry& own = entry(slot);
    if (to_world != own.placed.to_world || own.revision != own.placed.terrain->revision()) ++changes_;
    own.revision = own.placed.terrain->revision();
    categories_ = categories_ | own.placed.terrain->categories();
    const std::optional<Transform> from_world = to_world.inverse();
    own.is_invertible = from_world.has_value();
    own.placed.to_world = to_world;
    own.placed.from_world = from_world.value_or(Transform{});
    bounds_.set_transform(entry_of_[slot], to_world * collision::unit_box_to(own.placed.terrain->extent()));
    bounds_.set_filter(entry_of_[slot], own.placed.terrain->categories(), {});
}

void Terrains::place_all() {
    for (const Slot slot : in_order_) {
        const Transform to_world = nodes_->tree_transform(slot);
        if (to_world != entry(slot).placed.to_world) nodes_->recollide(slot);  // in case a parent moves back
        place(slot, to_world);
    }
}

Transform Terrains::drift(const PlacedTerrain& terrain) const {
    const Transform& start = entry(terrain.slot).start;
    return start == terrain.to_world ? Transform{} : terrain.to_world * start.inverse().value_or(terrain.from_world);
}

float Terrains::largest_drift() const {
    float largest = 0;
    for (const Slot slot : in_order_) {
        const Entry& own = entry(slot);
        if (own.start == own.placed.to_world) continue;
        const Rect box = own.placed.terrain->extent();
        for (const Vec2 corner : {box.min, box.max, Vec2{box.min.x, box.max.y}, Vec2{box.max.x, box.min.y}}) {
            largest = std::max(largest, distance(own.start.apply(corner), own.placed.to_world.apply(corner)));
        }
    }
    return largest;
}

void Terrains::finish_step() {
    for (const Slot slot : in_order_) {
        entry(slot).start = entry(slot).placed.to_world;
        entry(slot).placed.terrain->forget_edits();
    }
}

bool Terrains::is_active(Slot slot, Mask mask) const {
    return has(slot) && bounds_.enabled(entry_of_[slot]) && entry(slot).placed.terrain->categories().has(mask);
}

std::optional<PlacedTerrain> Terrains::placed(Slot slot) const {
    if (!has(slot)) return std::nullopt;
    const Transform to_world = nodes_->tree_transform(slot);
    const std::optional<Transform> from_world = to_world.inverse();
    if (!from_world) return std::nullopt;
    return PlacedTerrain{slot, entry(slot).placed.terrain, to_world, *from_world};
}

collision::ColliderId Terrains::proxy(Slot slot, Mask mask) {
    std::vector<Proxy>& proxies = entry(slot).proxies;
    const auto found = std::ranges::find(proxies, mask, &Proxy::mask);
    if (found != proxies.end()) return found->id;
    proxies.push_back({mask, world_->add({.user = slot, .order = nodes_->record[slot].id})});
    return proxies.back().id;
}

std::pair<std::uint32_t, Slot> Terrains::find_pair(collision::ColliderId id, Slot slot, Mask mask) const {
    constexpr std::uint32_t absent = collision::PairIndex::absent;
    const auto pair_with = [&](Slot terrain) {
        const std::vector<Proxy>& proxies = entry(terrain).proxies;
        const auto found = std::ranges::find(proxies, mask, &Proxy::mask);
        return found != proxies.end() ? world_->contacts().find({id, found->id}) : absent;
    };
    const std::uint32_t own = pair_with(slot);
    if (own != absent || !at(slot).is_joined_to(at(slot))) return {own, slot};
    for (const Slot other : in_order_) {
        const std::uint32_t pair = at(other).is_joined_to(at(slot)) ? pair_with(other) : absent;
        if (pair != absent) return {pair, other};
    }
    return {absent, slot};
}

Mask Terrains::mask_of_proxy(const collision::Side& proxy) const {
    return std::ranges::find(entry(proxy.user).proxies, proxy.id, &Proxy::id)->mask;
}

}  // namespace puck::detail
