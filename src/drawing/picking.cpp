#include "drawing/picking.hpp"

#include "drawing/parallax.hpp"

namespace puck::detail {

std::optional<Vec2> local_point(const Stage& stage, Slot slot, Vec2 seen_point) {
    const std::optional<Transform> from_world = seen_transform(stage, slot).inverse();
    if (!from_world) return std::nullopt;
    return from_world->apply(seen_point);
}

bool is_clipped(const Stage& stage, Slot slot, Vec2 seen_point) {
    const NodeTable& nodes = stage.nodes;
    for (Slot group = nodes.rank[slot].group; group != root_slot; group = nodes.rank[group].group) {
        const Part& painter = *nodes.record[group].extras->painter;
        if (painter.is_mask(slot)) return true;
        const std::optional<Rect> box = painter.clip_box();
        const std::optional<Vec2> local = box ? local_point(stage, group, seen_point) : std::nullopt;
        if ((box && local && !box->contains(*local)) || painter.hides(seen_point)) return true;
    }
    return false;
}

}  // namespace puck::detail
