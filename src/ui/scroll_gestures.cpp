#include "ui/scroll_gestures.hpp"

#include "director/input_router.hpp"
#include "ui/scroll_part.hpp"

#include <algorithm>
#include <cmath>

namespace puck::ui {

void ScrollGestures::note_pointer(const input::PointerChange& change) {
    const Pointer& pointer = change.pointer;
    if (pointer.button != MouseButton::left) return;  // a move has the left button while that is down
    if (change.phase == input::PointerPhase::down) return begin(pointer);
    const auto found = std::ranges::find(touches_, pointer.id, &Touch::id);
    if (found == touches_.end()) return;
    const Touch touch = *found;
    if (change.phase != input::PointerPhase::move) touches_.erase(found);
    if (change.phase == input::PointerPhase::move || touch.caught) follow(touch, pointer);
}

void ScrollGestures::begin(const Pointer& pointer) {
    std::erase_if(touches_, [&](const Touch& touch) { return touch.id == pointer.id; });
    auto* view = part_around<ScrollPart>(*stage_, stage_->system<detail::InputRouter>().target_at(pointer.position));
    if (view == nullptr) return;
    Touch& touch = touches_.emplace_back(Touch{.id = pointer.id, .start = pointer.position});
    for (; view != nullptr; view = ScrollPart::above(*view)) {
        if (!view->is_flung()) continue;
        view->set_offset(view->offset());
        touch.caught = view->widget();
    }
}

void ScrollGestures::follow(const Touch& touch, const Pointer& pointer) {
    const Ref<Node> holder = stage_->system<detail::InputRouter>().holder(pointer.id);
    if (!holder) return;
    const WidgetPart* held = part_at(*stage_, detail::slot_of(*holder));
    if (held != nullptr && held->keeps_drag()) return;
    if (touch.caught) {
        part_at<ScrollPart>(*stage_, detail::slot_of(*touch.caught))->grab(pointer.id);
        return;
    }

    const Vec2 moved = pointer.position - touch.start;
    if (length(moved) < drag_threshold) return;
    for (auto* view = part_around<ScrollPart>(*stage_, detail::slot_of(*holder)); view != nullptr;
         view = ScrollPart::above(*view)) {
        const Vec2 way = view->to_screen().inverse().value_or(Transform{}).apply_to_vector(moved);
        const bool is_sideways = std::abs(way.x) > std::abs(way.y);
        const bool scrolls = (is_sideways ? view->max_offset().x : view->max_offset().y) > 0;
        if (scrolls && view->is_usable() && (view == held || !view->is_held())) {
            view->grab(pointer.id);
            return;
        }
    }
}

bool ScrollGestures::take_wheel(const WheelEvent& wheel) {
    auto* const innermost =
        part_around<ScrollPart>(*stage_, stage_->system<detail::InputRouter>().target_at(wheel.position));
    for (ScrollPart* view = innermost; view != nullptr; view = ScrollPart::above(*view)) {
        Vec2 notches{wheel.amount.x, -wheel.amount.y};
        // Most mice have only the one wheel.
        if (view->max_offset().y == 0) notches.x += notches.y;
        if (view->is_usable() && view->scroll_by(notches * view->theme().control_size.y)) break;
    }
    return innermost != nullptr;
}

}  // namespace puck::ui
