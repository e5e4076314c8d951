#include "drawing/picking.hpp"

#include "drawing/draw_order.hpp"
#include "drawing/parallax.hpp"
#include "drawing/view_masks.hpp"

namespace puck::detail {

std::optional<Vec2> local_point(const Stage& stage, Slot slot, Vec2 seen_point) {
    const std::optional<Transform> from_world = seen_transform(stage, slot).inverse();
    if (!from_world) return std::nullopt;
    return from_world->apply(seen_point);
}

const Node* pointing_camera(const Stage& stage, Slot slot) {
    return stage.is_in_hud(slot) ? stage.screen.camera.get() : stage.screen.viewer();
}

void ScreenPainters::add(Node& node) {
    std::erase_if(nodes_, [](const Ref<Node>& known) { return !known; });
    nodes_.emplace_back(node);
}

Slot Picker::picture_of(Slot slot) const {
    const NodeTable& nodes = stage_->nodes;
    Slot group = nodes.rank[slot].group;
    while (group != root_slot && nodes.record[group].grouping != Grouping::flatten) {
        group = nodes.rank[group].group;
    }
    return group;
}

bool Picker::is_under_screen(Slot slot, Slot screen) const {
    return slot != root_slot && slot != screen && stage_->nodes.is_within(slot, picture_of(screen)) &&
           (stage_->nodes.is_within(slot, screen) || is_drawn_before(stage_->nodes, slot, screen));
}

std::optional<Vec2> Picker::unwarped_by(Slot painter, Vec2 seen_point, const Node* camera) {
    // Nodes that share a warp mostly follow each other.
    constexpr std::size_t most_known = 8;
    for (const Known& known : known_) {
        if (known.painter == painter && known.seen_point == seen_point) return known.unwarped;
    }
    const std::optional<Vec2> point = stage_->nodes.record[painter].extras->painter->unwarp(seen_point, camera);
    if (known_.size() == most_known) known_.clear();
    if (point != seen_point) known_.push_back({painter, seen_point, point});
    return point;
}

std::optional<Vec2> Picker::unwarped(Slot slot, Vec2 seen_point) {
    return unwarped(slot, seen_point, pointing_camera(*stage_, slot));
}

// The warp that is drawn last is undone first.
std::optional<Vec2> Picker::unwarped(Slot slot, Vec2 seen_point, const Node* camera) {
    const NodeTable& nodes = stage_->nodes;
    const Slot picture = picture_of(slot);
    std::optional<Vec2> point = seen_point;
    if (picture != root_slot) {
        point = unwarped(picture, seen_point, camera);
        if (point && (picture == space_ || !nodes.is_within(space_, picture)))
            point = unwarped_by(picture, *point, camera);
    }
    const auto* screens = stage_->find_system<ScreenPainters>();
    if (screens == nullptr) return point;

    const ViewFilter filter{*stage_, camera};
    for (Slot undone = no_slot; point;) {
        Slot latest = no_slot;
        for (const Ref<Node>& node : screens->nodes()) {
            if (!node) continue;
            const Slot screen = slot_of(*node);
            if (picture_of(screen) != picture || !is_under_screen(slot, screen) || is_under_screen(space_, screen) ||
                !stage_->is_visible(screen) || !(stage_->is_in_hud(screen) || filter.shows(screen)))
                continue;
            if (undone != no_slot && !is_drawn_before(nodes, screen, undone)) continue;
            if (latest == no_slot || is_drawn_before(nodes, latest, screen)) latest = screen;
        }
        if (latest == no_slot) break;
        point = unwarped_by(latest, *point, camera);
        undone = latest;
    }
    return point;
}

std::optional<Vec2> Picker::point_on(Slot slot, Vec2 seen_point) {
    const std::optional<Vec2> point = unwarped(slot, seen_point);
    return point ? local_point(*stage_, slot, *point) : std::nullopt;
}

std::optional<Vec2> Picker::within(Slot slot, Vec2 seen_point) {
    const NodeRecord& record = stage_->nodes.record[slot];
    std::optional<Vec2> point = unwarped(slot, seen_point);
    if (!point || record.grouping != Grouping::flatten) return point;
    point = unwarped_by(slot, *point, pointing_camera(*stage_, slot));
    return point && !record.extras->painter->hides(*point) ? point : std::nullopt;
}

bool Picker::is_clipped(Slot slot, Vec2 seen_point) {
    const NodeTable& nodes = stage_->nodes;
    for (Slot below = slot; nodes.rank[below].group != root_slot; below = nodes.rank[below].group) {
        const Slot group = nodes.rank[below].group;
        const Part& painter = *nodes.record[group].extras->painter;
        const std::optional<Vec2> point = unwarped(below, seen_point);
        if (!point || painter.is_mask(slot)) return true;
        const std::optional<Rect> box = painter.clip_box();
        const std::optional<Vec2> local = box ? local_point(*stage_, group, *point) : std::nullopt;
        if ((box && local && !box->contains(*local)) || painter.hides(*point)) return true;
    }
    return false;
}

bool PointerSighting::shows(Slot slot) const {
    return ViewFilter{*stage_, stage_->screen.viewer()}.shows(slot);
}

std::optional<Transform> PointerSighting::placement(Slot slot) const {
    const Slot parent = stage_->nodes.parent_of(slot);
    const std::optional<Vec2> outside = picker_->within(parent, seen_point_);
    const std::optional<Vec2> inside = picker_->within(slot, seen_point_);
    if (!outside || !inside) return std::nullopt;
    Transform local = seen_local_transform(*stage_, slot, viewer_sight(*stage_));
    if (inside == outside) return local;
    const std::optional<Transform> to_parent = stage_->world_transform(parent).inverse();
    if (!to_parent) return std::nullopt;
    local.origin += to_parent->apply_to_vector(*outside - *inside);
    return local;
}

}  // namespace puck::detail
