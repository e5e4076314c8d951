#include "tree/subtree_bounds.hpp"

#include "tree/finite_spaces.hpp"
#include "tree/part.hpp"
#include "tree/stage.hpp"

namespace puck::detail {

std::optional<Rect> subtree_bounds(const Stage& stage, Slot top, const Transform& placement, HiddenNodes hidden) {
    const NodeTable& nodes = stage.nodes;
    std::optional<Rect> total;
    const auto add = [&](Rect box) { total = total ? united(*total, box) : box; };

    nodes.for_children(top, [&](Slot child) {
        const NodeRecord& record = nodes.record[child];
        if (record.inactive || (record.hidden && hidden == HiddenNodes::left_out)) return;
        if (record.node == stage.screen.hud.get()) return;
        const std::optional<Rect> below =
            subtree_bounds(stage, child, finite_product(placement, nodes.now.transform(child)), hidden);
        if (below) add(*below);
    });
    if (total && nodes.record[top].grouping != Grouping::none) {
        if (const std::optional<Rect> clip = nodes.record[top].extras->painter->clip_box()) {
            const Rect limit = finite_bounds(placement, *clip);
            const Rect kept{clamped(total->min, limit), clamped(total->max, limit)};
            total = kept.size() != Vec2{} ? std::optional{kept} : std::nullopt;
        }
    }
    if (nodes.look[top] != no_look) {
        const Rect own = stage.node(top).local_bounds();
        if (own.size() != Vec2{}) add(finite_bounds(placement, own));
    }
    return total;
}

}  // namespace puck::detail
