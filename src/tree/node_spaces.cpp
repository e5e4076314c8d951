// A node's spaces and bounds.

#include <puck/scene/node.hpp>
#include <puck/scene/sprite.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "gfx/texture_source.hpp"
#include "tree/finite_spaces.hpp"
#include "tree/stage.hpp"

namespace puck {

std::optional<Rect> detail::subtree_bounds(const Stage& stage, Slot top, const Transform& placement, HiddenNodes hidden,
                                           const Sighting* sighting) {
    const NodeTable& nodes = stage.nodes;
    std::optional<Rect> total;
    const auto add = [&](Rect box) { total = total ? united(*total, box) : box; };

    nodes.for_children(top, [&](Slot child) {
        const NodeRecord& record = nodes.record[child];
        if (record.inactive || (!record.takes_room() && hidden != HiddenNodes::counted)) return;
        if (nodes.alpha[child] == 0 && hidden == HiddenNodes::left_out_with_transparent) return;
        if (record.node == stage.screen.hud.get()) return;
        const std::optional<Transform> local =
            sighting != nullptr ? sighting->placement(child) : nodes.now.transform(child);
        if (!local) return;
        const std::optional<Rect> below =
            subtree_bounds(stage, child, finite_product(placement, *local), hidden, sighting);
        if (below) add(*below);
    });
    if (total && nodes.record[top].grouping != Grouping::none) {
        if (const std::optional<Rect> clip = nodes.record[top].extras->painter->clip_box()) {
            const Rect limit = finite_bounds(placement, *clip);
            const Rect kept{clamped(total->min, limit), clamped(total->max, limit)};
            total = kept.size() != Vec2{} ? std::optional{kept} : std::nullopt;
        }
    }
    if (nodes.look[top] != no_look && (sighting == nullptr || sighting->shows(top))) {
        const Rect own = stage.node(top).local_bounds();
        if (own.size() != Vec2{}) add(finite_bounds(placement, own));
    }
    return total;
}

bool detail::Stage::is_drawn_or_blinking(Slot slot) const {
    for (; slot != no_slot; slot = nodes.parent_of(slot)) {
        if (!nodes.record[slot].takes_room() || nodes.alpha[slot] == 0) return false;
    }
    return true;
}

Vec2 detail::Stage::times_growth(Slot slot, Vec2 scale) const {
    const Vec2 product = scale * growth(slot);
    return is_finite(product) ? product : scale;
}

void detail::Stage::set_growth(Slot slot, float factor) {
    const Vec2 own = node(slot).scale();
    has_growth_ = true;
    nodes.extras(slot).growth = factor;
    node(slot).set_scale(own);
    jump(slot, change::scale);
}

Transform Node::world_transform() const {
    const Transform plain = stage_->world_transform(slot_);
    if (detail::is_finite_transform(plain)) return plain;
    const detail::NodeTable& nodes = stage_->nodes;
    Transform product = nodes.now.transform(slot_);
    for (detail::Slot slot = slot_; slot != detail::root_slot;) {
        slot = nodes.parent_of(slot);
        product = detail::finite_product(nodes.now.transform(slot), product);
    }
    return stage_->is_in_hud(slot_) ? detail::finite_product(stage_->screen.screen_to_world(), product) : product;
}

Vec2 Node::world_position() const {
    return world_transform().origin;
}

void Node::set_world_position(Vec2 position) {
    require_finite(position, "Node::set_world_position: the position");
    const Ref<Node> above = parent();
    set_position(above ? above->from_world(position) : position);
}

Vec2 Node::to_world(Vec2 point) const {
    require_finite(point, "Node::to_world: the point");
    return detail::finite_point(world_transform(), point);
}

Vec2 Node::from_world(Vec2 point) const {
    require_finite(point, "Node::from_world: the point");
    const std::optional<Vec2> own = detail::finite_preimage(world_transform(), point);
    if (!own) fail("Node::from_world: the node or an ancestor has a scale of zero, so no point maps into it");
    return *own;
}

Vec2 Node::convert_to(const Node& other, Vec2 point) const {
    if (other.stage_ != stage_) fail("Node::convert_to: the two nodes are in different scenes");
    return other.from_world(to_world(point));
}

Rect Node::local_bounds() const {
    const detail::LookId look = stage_->nodes.look[slot_];
    if (look == detail::no_look) return {};
    if (look == detail::painted_look) return stage_->nodes.record[slot_].extras->painter->bounds();
    const auto& sprite = static_cast<const Sprite&>(*this);
    Vec2 origin = sprite.anchor();
    if (sprite.is_flipped_x() || sprite.is_flipped_y()) {
        origin -= gfx::mirror_shift(sprite.texture(), sprite.is_flipped_x(), sprite.is_flipped_y());
    }
    const Rect box = Rect::from_corner(-origin * sprite.size(), sprite.size());
    return is_finite(box.max) ? box : detail::finite_bounds({}, box);
}

Rect Node::bounds() const {
    return detail::finite_bounds(stage_->nodes.now.transform(slot_), local_bounds());
}

Rect Node::world_bounds() const {
    return detail::finite_bounds(world_transform(), local_bounds());
}

Rect Node::accumulated_bounds() const {
    return detail::subtree_bounds(*stage_, slot_, stage_->nodes.now.transform(slot_)).value_or(bounds());
}

bool Node::accepts_pointer(Vec2 local) const {
    const Rect own = local_bounds();
    if (own.size() != Vec2{}) return own.contains(local);
    const std::optional<Rect> below = detail::subtree_bounds(
        *stage_, slot_, {}, detail::HiddenNodes::left_out_with_transparent, stage_->screen.sighting);
    return below && below->contains(local);
}

}  // namespace puck
