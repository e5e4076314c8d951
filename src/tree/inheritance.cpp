// What a node takes from its ancestors.

#include "core/format.hpp"
#include "core/require.hpp"
#include "tree/stage.hpp"

#include <algorithm>

namespace puck::detail {
namespace {

// A node has no shear, so under a rotated and unevenly scaled parent only its x axis and its area are kept exactly.
void set_pose(NodeTable& nodes, Slot slot, const Transform& local) {
    const Vec2 old_scale = nodes.now.scale[slot];
    const Angle old_rotation = nodes.rotation(slot);
    nodes.set_position(slot, local.origin);
    const float width = length(local.x_axis);
    if (width == 0) return;

    // A mirror can be put on either axis. Leave y's sign as it was.
    const float x_sign = (local.determinant() < 0) == (old_scale.y < 0) ? 1.0f : -1.0f;
    nodes.set_scale(slot, {width * x_sign, kept_finite(local.determinant() / (width * x_sign))});
    nodes.set_rotation(slot, old_rotation + wrapped(angle_of(local.x_axis * x_sign) - old_rotation));
}

}  // namespace

struct Stage::Pace {
    float speed = 1;
    bool paused = false;
    bool parked = false;

    Pace through(const NodeRecord& record) const {
        return {std::min(speed * record.speed(), max_inherited_speed),
                record.paused || (paused && !record.ignores_pause), parked || record.inactive};
    }
};

Stage::Pace Stage::pace_of(Slot slot) const {
    return slot == no_slot ? Pace{} : pace_of(nodes.parent_of(slot)).through(nodes.record[slot]);
}

void Stage::spread_pace(Slot slot, Pace above) {
    NodeRecord& record = nodes.record[slot];
    const Pace pace = above.through(record);
    nodes.set_rate(slot, pace.paused || pace.parked ? 0 : pace.speed);
    if (record.parked != pace.parked) {
        record.parked = pace.parked;
        record.was_parked = true;
        if (!pace.parked) {
            make_fresh(slot);
            jump(slot);
        } else if (record.extras) {
            for (const std::unique_ptr<Part>& part : record.extras->parts) {
                part->on_parked();
            }
        }
    }
    tell(&TreeListener::on_presence_change, slot);
    nodes.for_children(slot, [&](Slot child) { spread_pace(child, pace); });
}

void Stage::reparent(Slot slot, Slot parent) {
    int deepest = 0;
    nodes.for_subtree(slot, [&](Slot below) { deepest = std::max<int>(deepest, nodes.record[below].depth); });
    if (deepest - nodes.record[slot].depth + nodes.record[parent].depth >= max_tree_depth) {
        fail("Node::set_parent: the tree would be more than {} nodes deep", max_tree_depth);
    }

    const Transform old_space = world_transform(nodes.parent_of(slot));
    const Transform new_space = world_transform(parent);
    const std::optional<Transform> into_new = new_space.inverse();
    if (old_space != new_space && into_new) {
        const Transform change_of_space = *into_new * old_space;
        const Transform local = change_of_space * nodes.now.transform(slot);
        const Vec2 velocity = change_of_space.apply_to_vector(nodes.velocity[slot]);
        // A parent too small for these to fit in floats is like one with a scale of zero: the node keeps its numbers.
        if (is_finite(local.origin) && is_finite(velocity) && is_finite({length(local.x_axis), local.determinant()})) {
            const Poses& now = nodes.now;
            const Rebase old{slot, now.position[slot], now.rotation[slot], now.scale[slot]};
            set_pose(nodes, slot, local);
            nodes.set_velocity(slot, velocity);
            tell(&TreeListener::on_rebased, Rebase{slot, now.position[slot] - old.position,
                                                   now.rotation[slot] - old.rotation, now.scale[slot] - old.scale});
        }
    }

    nodes.unlink(slot);
    nodes.link(slot, parent);
    jump(slot);
    refresh_ranks(slot);
    refresh_rates(slot);
}

bool Stage::is_paused_or_parked(Slot slot) const {
    const Pace pace = pace_of(slot);
    return pace.paused || pace.parked;
}

bool Stage::is_halted(Slot slot) const {
    return nodes.rate[slot] == 0 && (nodes.record[slot].removed || is_paused_or_parked(slot));
}

float Stage::inherited_speed(Slot slot) const {
    return nodes.rate[slot] != 0 ? nodes.rate[slot] : pace_of(slot).speed;
}

void Stage::refresh_rates(Slot top) {
    if (!nodes.record[top].removed) spread_pace(top, pace_of(nodes.parent_of(top)));
}

void Stage::refresh_ranks(Slot top) {
    nodes.for_subtree(top, [this](Slot slot) {
        if (slot == root_slot) return;
        const Slot parent = nodes.parent_of(slot);
        const bool starts_group = parent == root_slot || nodes.record[parent].grouping != Grouping::none;
        const Rank above = starts_group ? Rank{.group = parent} : nodes.rank[parent];
        nodes.set_rank(slot, above.group, nodes.record[slot].z + above.z);
        nodes.record[slot].depth = static_cast<std::uint16_t>(nodes.record[parent].depth + 1);
    });
    nodes.redraw(top);
}

void Stage::refresh_shown(Slot slot) {
    const NodeRecord& record = nodes.record[slot];
    nodes.set_shown(slot, !record.hidden && !record.inactive && !record.removed);
}

bool Stage::is_visible(Slot slot) const {
    for (; slot != no_slot; slot = nodes.parent_of(slot)) {
        if (nodes.shown[slot] == 0 || nodes.alpha[slot] == 0) return false;
    }
    return true;
}

bool Stage::is_in_hud(Slot slot) const {
    const Node* hud = screen.hud.get();
    return hud != nullptr && nodes.is_within(slot, slot_of(*hud));
}

Transform Stage::world_transform(Slot slot) const {
    const Transform in_tree = nodes.tree_transform(slot);
    return is_in_hud(slot) ? screen.screen_to_world() * in_tree : in_tree;
}

}  // namespace puck::detail
