#include "movement/fast_solids.hpp"

#include "geometry/shape_data.hpp"

#include <algorithm>

namespace puck::detail {

FastSolids::FastSolids(Stage& stage) : stage_{&stage} {
    stage.placed_far.emplace();
}

bool FastSolids::was_placed_far(Slot slot) const {
    for (; slot != no_slot; slot = stage_->nodes.parent_of(slot)) {
        if (stage_->placed_far->contains(slot)) return true;
    }
    return false;
}

void FastSolids::consider(Slot slot, Rect box, Transform start, const Transform& end) {
    const auto farthest = [&] {
        const Rect travel =
            Transform{end.x_axis - start.x_axis, end.y_axis - start.y_axis, end.origin - start.origin}.bounds_of(box);
        return std::max({-travel.min.x, -travel.min.y, travel.max.x, travel.max.y});
    };
    if (!(farthest() > least_travel_)) return;
    if (stage_->nodes.last_jump(slot) > seen_jump_) {
        start = stage_->nodes.tree_transform(slot, 0);  // where it landed
        if (!(farthest() > least_travel_)) return;
    }
    const std::uint64_t id = stage_->nodes.record[slot].id;
    const bool is_far = farthest() > far_travel;
    if (is_far) far_now_.push_back(id);
    if (was_placed_far(slot) && !std::ranges::binary_search(far_before_, id)) return;
    solids_.push_back({slot, start, united(start.bounds_of(box), end.bounds_of(box)), is_far});
}

bool FastSolids::was_far(Slot slot) const {
    const std::int64_t age = stage_->services.ticks - tick_;
    return age <= 1 && std::ranges::binary_search(age == 0 ? far_before_ : far_now_, stage_->nodes.record[slot].id);
}

std::span<const FastSolids::Solid> FastSolids::of_this_tick() {
    const std::int64_t last_tick = std::exchange(tick_, stage_->services.ticks);
    if (last_tick == tick_) return solids_;
    far_before_.swap(far_now_);
    far_now_.clear();
    solids_.clear();
    stage_->placed_far->grow_to(stage_->nodes.capacity());

    auto& contacts = stage_->system<Contacts>();
    const collision::World& world = contacts.world();
    const Mask mask = contacts.any_solids() | std::exchange(sought_, {});
    world.for_each_changed(mask, [&](collision::ColliderId id) {
        const geometry::Moving way = world.moving(id);
        consider(world.user(id), geometry::quick_bounds(way.shape, {}), way.from, way.to);
    });
    contacts.terrains().for_each(mask, [&](const PlacedTerrain& terrain) {
        const Transform start = contacts.terrains().sweep_start(terrain.slot);
        if (start != terrain.to_world) consider(terrain.slot, terrain.terrain->extent(), start, terrain.to_world);
    });
    std::ranges::sort(far_now_);  // Deterministic: ids differ.
    // Deterministic: the same.
    std::ranges::sort(solids_, {}, [this](const Solid& solid) { return stage_->nodes.record[solid.slot].id; });
    stage_->placed_far->clear();
    least_travel_ = far_travel;
    seen_jump_ = stage_->nodes.latest_jump();
    return solids_;
}

}  // namespace puck::detail
