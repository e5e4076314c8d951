#include "drawing/parallax.hpp"

#include "core/require.hpp"

namespace puck::detail {

Parallax::Parallax(Stage& stage) : stage_{&stage} {
    stage.listen(*this);
}

void Parallax::set(Slot slot, const Layer& layer) {
    if (layer.factor == Vec2{1, 1}) {
        layers_.erase(slot);
    } else {
        layers_[slot] = layer;
    }
    stage_->nodes.redraw(slot);
}

Vec2 Parallax::own_shift(Slot slot, Vec2 focus, float blend) const {
    if (stage_->is_in_hud(slot)) return {};
    const NodeTable& nodes = stage_->nodes;
    const Layer& layer = layers_.at(slot);
    Vec2 lag = Vec2{1, 1} - layer.factor;
    for (Slot above = nodes.parent_of(slot); above != no_slot; above = nodes.parent_of(above)) {
        if (const auto outer = layers_.find(above); outer != layers_.end()) lag = lag * outer->second.factor;
    }
    const Transform to_world = layer.space ? nodes.tree_transform(slot_of(*layer.space), blend) : Transform{};
    const std::optional<Transform> from_world = to_world.inverse();
    if (!from_world) return {};
    const Vec2 origin = layer.origin != nullptr ? *layer.origin : stage_->screen.focus(nullptr, blend);
    const Vec2 shift = to_world.apply_to_vector((from_world->apply(focus) - origin) * lag);
    return is_finite(shift) ? shift : Vec2{};
}

void Parallax::on_releasing(std::span<const Slot> slots) {
    for (const Slot slot : slots) {
        layers_.erase(slot);
    }
}

Vec2 parallax_shift(const Stage& stage, Slot slot, Vec2 focus, float blend) {
    const Parallax* parallax = stage.find_system<Parallax>();
    Vec2 total;
    for (; parallax != nullptr && slot != no_slot; slot = stage.nodes.parent_of(slot)) {
        if (parallax->layers().contains(slot)) total += parallax->own_shift(slot, focus, blend);
    }
    return is_finite(total) ? total : Vec2{};
}

Vec2 parallax_shift(const Stage& stage, Slot slot, const Node* camera) {
    if (stage.find_system<Parallax>() == nullptr) return {};
    return parallax_shift(stage, slot, stage.screen.focus(camera, 1), 1);
}

Vec2 parallax_shift(const Stage& stage, Slot slot) {
    return parallax_shift(stage, slot, stage.screen.viewer());
}

Transform seen_transform(const Stage& stage, Slot slot) {
    Transform seen = stage.world_transform(slot);
    seen.origin += parallax_shift(stage, slot);
    return seen;
}

Sight viewer_sight(const Stage& stage) {
    return {.focus = stage.screen.focus(stage.screen.viewer(), 1)};
}

Transform seen_local_transform(const Stage& stage, Slot slot, Sight sight) {
    Transform local = stage.nodes.local_transform(slot, sight.blend);
    const Parallax* parallax = stage.find_system<Parallax>();
    if (!sight.focus || parallax == nullptr || !parallax->layers().contains(slot)) return local;
    const Transform parent = stage.nodes.tree_transform(stage.nodes.parent_of(slot), sight.blend);
    if (const std::optional<Transform> to_parent = parent.inverse())
        local.origin += to_parent->apply_to_vector(parallax->own_shift(slot, *sight.focus, sight.blend));
    return local;
}

}  // namespace puck::detail
