#include "tree/world_poses.hpp"

#include <algorithm>

namespace puck::detail {

bool WorldPoses::begin_pass(float blend) {
    const auto has_changed = [this](const Block& block) { return (block.changes & stale_) != 0; };
    if (std::none_of(nodes_->blocks.begin(), nodes_->blocks.end(), has_changed)) return false;
    branches_.resize(nodes_->branch_slot.size());
    blend_ = blend;
    branches_[above_root_branch].pass = ++pass_;
    return true;
}

void WorldPoses::end_pass() {
    for (Block& block : nodes_->blocks) {
        block.changes &= static_cast<std::uint16_t>(~own_);
    }
}

void WorldPoses::evaluate(BranchId id) {
    const NodeTable& nodes = *nodes_;
    const Slot slot = nodes.branch_slot[id];
    const CachedBranch& parent = branch(nodes.branch[slot]);
    CachedBranch& cached = branches_[id];
    const bool is_current = cached.pass + 1 == pass_;
    cached.pass = pass_;
    if (is_current && !parent.changed && (nodes.blocks[slot / block_size].changes & stale_) == 0) {
        cached.changed = false;
        return;
    }

    Inherited inherited = parent.inherited;
    inherited.transform = inherited.transform * nodes.local_transform(slot, blend_);
    if (adjust_origin) inherited.transform.origin = adjust_origin(slot, inherited.transform.origin);
    inherited.opacity *= nodes.shown[slot] != 0 ? nodes.alpha[slot] : 0;
    // Only a painted node can be a group, and asking that first spares most nodes a visit to their record.
    const Grouping grouping = nodes.look[slot] == painted_look ? nodes.record[slot].grouping : Grouping::none;
    if (grouping == Grouping::clip || grouping == Grouping::flatten) inherited.cullable = 0;
    if (grouping == Grouping::flatten && inherited.opacity > 0) inherited.opacity = 1;

    cached.changed = inherited != cached.inherited;
    cached.inherited = inherited;
}

}  // namespace puck::detail
