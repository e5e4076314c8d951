// How InputRouter keeps a held node under its pointer while the camera, a parent or a warp moves it.

#include "core/scoped_value.hpp"
#include "director/input_router.hpp"
#include "drawing/picking.hpp"

#include <algorithm>
#include <utility>

namespace puck::detail {
namespace {

/// In points of the screen. Less than this is rounding.
constexpr float least_drift = 0.01f;

}  // namespace

using input::PointerPhase;

void InputRouter::follow_drags() {
    for (Press& press : presses_) {
        follow_drag(press);
    }
}

void InputRouter::follow_drag(Press& press) {
    const ScopedValue through{stage_->screen.pointed_through, press.view};
    const std::optional<Vec2> drift = space_drift(press);
    if (!drift) return;
    const Vec2 owed = press.withheld * press.catches_up;
    const Vec2 seen = *drift + warp_drift(press) + owed;
    if (!(length(seen) > least_drift)) return;

    Pointer still = press.pointer;
    still.movement = {};
    if (slot_of(*press.holder) == root_slot) return call_holder(press, PointerPhase::move, still, {});
    const Vec2 given = seen * press.catches_up;
    press.withheld += seen - given - owed;
    call_holder(press, PointerPhase::move, still, given);
}

std::optional<Vec2> InputRouter::space_drift(const Press& press) const {
    if (!press.holder || !press.dragged || !press.space || press.moves_view) return std::nullopt;
    const Slot slot = slot_of(*press.holder);
    const bool is_in_place = press.dragged->parent() == press.space && press.dragged->contains(*press.holder);
    if (slot != root_slot && (!is_in_place || stage_->is_halted(slot))) return std::nullopt;
    const std::optional<Vec2> place = point_in(*press.space, press.pointer.position);
    if (!place) return std::nullopt;
    return on_screen(slot, press.space->world_transform().apply_to_vector(*place - press.place_in_space));
}

Vec2 InputRouter::drift_left(const Press& press) const {
    const Vec2 drift = press.has_moved ? space_drift(press).value_or(Vec2{}) : Vec2{};
    return length(drift) > least_drift ? drift : Vec2{};
}

Vec2 InputRouter::warp_drift(const Press& press) const {
    if (press.carries_warp) return {};
    return warp_shift(*press.holder, press.pointer.position).value_or(press.warp_shift) - press.warp_shift;
}

void InputRouter::call_holder(Press& press, PointerPhase phase, const Pointer& pointer, Vec2 drift) {
    Node& node = *press.holder;
    const auto space_of_drag = [&] {
        if (!press.dragged || !press.dragged->contains(node)) press.dragged = node;
        return press.dragged->parent() ? press.dragged->parent() : press.dragged;
    };
    const Ref<Node> space = space_of_drag();
    const std::optional<Vec2> place = point_in(*space, pointer.position);
    placed_.assign(1, {node, node.position()});
    // To move what carries the camera is to pan.
    const Node* camera = pointing_camera(*stage_, slot_of(node));
    for (Ref<Node> above = node.parent(); above && (camera == nullptr || !above->contains(*camera));
         above = above->parent()) {
        placed_.push_back({above, above->position()});
    }
    const std::optional<Vec2> shift = warp_shift(node, pointer.position);
    const Ref<Node> parent = node.parent();
    call_hook(phase, node, pointer, drift, press.warp_shift);
    if (node.is_removed()) return;

    bool has_moved = false;
    for (const Placed& before : placed_) {
        if (!before.node || before.node->position() == before.position) continue;
        has_moved = true;
        press.dragged = before.node;
    }
    if (phase == PointerPhase::move) {
        press.has_moved = press.has_moved || has_moved;
        const Vec2 untried{pointer.movement.x == 0 ? 1 : 0, pointer.movement.y == 0 ? 1 : 0};
        press.catches_up = press.has_moved ? Vec2{1, 1} : press.catches_up * untried;
    }
    press.space = space_of_drag();
    const std::optional<Vec2> new_place = point_in(*press.space, pointer.position);
    press.moves_view = phase == PointerPhase::move && press.space == space && !has_moved && new_place != place;
    press.place_in_space = (press.space == space ? place : new_place).value_or(Vec2{});
    if (!shift || press.carries_warp || press.holder.get() != &node) return;
    if (node.parent() != parent) {
        press.warp_shift = *shift;  // it has left or joined a warp, and not carried one along
    } else {
        note_warp(press, *shift, phase == PointerPhase::move ? pointer.movement + drift : Vec2{});
    }
}

void InputRouter::note_warp(Press& press, Vec2 shift, Vec2 step) {
    const Vec2 place = press.pointer.position;
    const Vec2 bent = shift - std::exchange(press.warp_shift, shift);
    // Where the hook has changed the warp by less than half of its step, catching up soon comes to rest.
    const std::optional<Vec2> new_shift = warp_shift(*press.holder, place);
    press.carries_warp = !new_shift || distance(*new_shift, shift) > std::max(length(step) / 2, least_drift);
    // So that follow_drag() gives back what the warp added to this step.
    if (press.carries_warp && step != Vec2{})
        press.place_in_space = point_in(*press.space, place + bent).value_or(Vec2{});
}

}  // namespace puck::detail
