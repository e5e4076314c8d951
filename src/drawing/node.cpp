// A node's methods for draw order and picking.

#include <puck/scene/node.hpp>

#include "core/require.hpp"
#include "drawing/draw_order.hpp"
#include "drawing/parallax.hpp"
#include "drawing/picking.hpp"
#include "drawing/view_masks.hpp"

#include <algorithm>

namespace puck {

void Node::set_y_sorted(bool sorted) {
    if (sorted == is_y_sorted()) return;
    stage_->nodes.record[slot_].y_sorted = sorted;
    if (sorted) stage_->system<detail::DrawOrder>().sort_by_y(slot_);
    stage_->refresh_ranks(slot_);
}

bool Node::is_y_sorted() const {
    return stage_->nodes.record[slot_].y_sorted;
}

Ref<Node> Node::node_at(Vec2 point) const {
    const std::vector<Ref<Node>> hits = nodes_at(point);
    return hits.empty() ? Ref<Node>{} : hits.front();
}

std::vector<Ref<Node>> Node::nodes_at(Vec2 point) const {
    require_finite(point, "Node::nodes_at: the point");
    const Vec2 seen_point = detail::seen_transform(*stage_, slot_).apply(point);
    const detail::Screen& screen = stage_->screen;
    const detail::ViewFilter filter{*stage_, screen.viewer()};
    // The HUD lies on the world as the current camera shows it.
    const bool skips_hud = screen.viewer() != screen.camera.get() && !stage_->is_in_hud(slot_);
    detail::Picker picker{*stage_, slot_};
    std::vector<Ref<Node>> hits;
    stage_->nodes.for_subtree(slot_, [&](detail::Slot slot) {
        const Rect box = stage_->node(slot).local_bounds();
        if (slot == slot_ || box.size() == Vec2{} || !stage_->is_visible(slot)) return;
        if (!filter.shows(slot) || (skips_hud && stage_->is_in_hud(slot))) return;
        const std::optional<Vec2> local = picker.point_on(slot, seen_point);
        if (!local || !box.contains(*local) || picker.is_clipped(slot, seen_point)) return;
        hits.emplace_back(stage_->node(slot));
    });
    // Deterministic: the tree's order breaks ties.
    std::sort(hits.begin(), hits.end(), [this](const Ref<Node>& a, const Ref<Node>& b) {
        return detail::is_drawn_before(stage_->nodes, b->slot_, a->slot_);
    });
    return hits;
}

}  // namespace puck
