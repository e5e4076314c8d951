#include "drawing/view_masks.hpp"

#include <algorithm>

namespace puck {
namespace detail {

void ViewMasks::set(Slot slot, std::optional<Mask> mask) {
    if (slot >= masks_.size()) grow_to(masks_, std::size_t{slot} + 1);
    masks_[slot] = mask;
}

void ViewMasks::on_releasing(std::span<const Slot> slots) {
    for (const Slot slot : slots) {
        if (slot < masks_.size()) masks_[slot].reset();
    }
}

ViewFilter::ViewFilter(const Stage& stage, const Node* camera) : masks_{stage.find_system<ViewMasks>()} {
    const Screen& screen = stage.screen;
    const Port* own = screen.port_of(camera);
    mask_ = own != nullptr ? own->mask : default_view_mask;
    if (camera != nullptr) camera_ = slot_of(*camera);
    if (screen.hud) hud_ = slot_of(*screen.hud);
    if (screen.camera && screen.is_split()) current_ = slot_of(*screen.camera);

    const auto has_riders = [&](Slot slot) {
        return slot != no_slot && slot != camera_ && stage.nodes.record[slot].first_child != no_slot;
    };
    const auto is_ridden = [&](const Port& port) { return port.viewport && has_riders(port.slot); };
    if (masks_ != nullptr || !mask_.has(default_view_mask) || has_riders(current_) ||
        std::ranges::any_of(screen.ports, is_ridden)) {
        stage_ = &stage;
    }
}

bool ViewFilter::is_other_view(Slot slot) const {
    const auto is_its_port = [slot](const Port& port) { return port.slot == slot && port.viewport; };
    return slot == current_ || std::ranges::any_of(stage_->screen.ports, is_its_port);
}

bool ViewFilter::passes(Slot slot) const {
    std::optional<Mask> nearest;
    for (; slot != no_slot; slot = stage_->nodes.parent_of(slot)) {
        if (slot == hud_) return true;
        if (!nearest && masks_ != nullptr) nearest = masks_->own(slot);
        if (slot == camera_) return nearest.value_or(Mask::all()).has(mask_);
        if (is_other_view(slot)) return false;
    }
    return nearest.value_or(default_view_mask).has(mask_);
}

}  // namespace detail

void Node::set_view_mask(std::optional<Mask> mask) {
    if (mask == view_mask()) return;
    stage_->system<detail::ViewMasks>().set(slot_, mask);
    stage_->nodes.redraw(slot_);
}

std::optional<Mask> Node::view_mask() const {
    const auto* masks = stage_->find_system<detail::ViewMasks>();
    return masks != nullptr ? masks->own(slot_) : std::nullopt;
}

}  // namespace puck
