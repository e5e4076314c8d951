#include "director/input_router.hpp"

#include "core/require.hpp"
#include "core/scoped_value.hpp"
#include "drawing/draw_order.hpp"
#include "drawing/parallax.hpp"
#include "drawing/picking.hpp"
#include "drawing/view_masks.hpp"
#include "input/access.hpp"
#include "input/ranges.hpp"

#include <algorithm>

namespace puck::detail {
namespace {

// Through an extreme camera, a point of the screen may lie beyond the floats.
Vec2 finite_or_zero(Vec2 value) {
    return is_finite(value) ? value : Vec2{};
}

}  // namespace

using input::PointerPhase;

void InputRouter::deliver(const input::Event& event) {
    bool taken = false;
    stage_->input_filters.for_each([&](const Schedule::Entry& entry) { taken = taken || entry.part->filter(event); });
    if (taken) InputAccess::consume(*stage_->services.input, event);

    Scene& scene = stage_->scene();
    if (const auto* key = std::get_if<input::KeyChange>(&event)) {
        deliver_key(*key, taken);
    } else if (taken) {
        return;
    } else if (const auto* pointer = std::get_if<input::PointerChange>(&event)) {
        deliver_pointer(pointer->phase, pointer->pointer);
    } else if (const auto* text = std::get_if<TextEvent>(&event)) {
        scene.on_text(*text);
    } else if (const auto* wheel = std::get_if<WheelEvent>(&event)) {
        const ScopedValue through{stage_->screen.pointed_through, view_at(wheel->position)};
        const Vec2 place = stage_->screen.screen_to_world(stage_->screen.viewer()).apply(wheel->position);
        scene.on_wheel({.amount = wheel->amount, .position = finite_or_zero(place)});
    }
}

void InputRouter::deliver_key(const input::KeyChange& change, bool is_taken) {
    const KeyEvent& event = change.event;
    const auto heard = std::ranges::find(keys_, event.key, &KeyEvent::key);
    if (!change.down) {
        if (heard == keys_.end()) return;
        keys_.erase(heard);
        stage_->scene().on_key_up(event);
    } else if (!is_taken) {
        if (heard == keys_.end()) {
            if (event.repeat && !stage_->services.input->is_down(event.key)) return;  // its press was consumed
            keys_.push_back({.key = event.key, .symbol = event.symbol});
        }
        stage_->scene().on_key_down(event);
    }
}

InputRouter::Press* InputRouter::find_press(int pointer_id, MouseButton button) {
    for (Press& press : presses_) {
        if (press.pointer.id == pointer_id && press.buttons[static_cast<std::size_t>(button)]) return &press;
    }
    return nullptr;
}

Ref<Node> InputRouter::view_at(Vec2 screen_point) const {
    const Ref<Node> camera = stage_->screen.view_at(screen_point).value_or(Ref<Node>{});
    return camera == stage_->screen.camera ? Ref<Node>{} : camera;
}

void InputRouter::deliver_pointer(PointerPhase phase, const Pointer& pointer) {
    if (phase == PointerPhase::down || phase == PointerPhase::up) {
        Press* press = phase == PointerPhase::down ? begin_press(pointer) : find_press(pointer.id, pointer.button);
        if (press != nullptr) continue_press(*press, phase, pointer);
        return;
    }

    // A move or a cancel goes once to each holder, with the first of its own buttons.
    std::bitset<8> told;
    for (std::size_t button = 0; button < input::mouse_button_count; ++button) {
        Pointer own = pointer;
        own.button = static_cast<MouseButton>(button);
        Press* press = find_press(own.id, own.button);
        if (press == nullptr || told[button]) continue;
        told |= press->buttons;
        if (phase == PointerPhase::move) follow_drag(*press);
        continue_press(*press, phase, own);
    }
    // A hover, and not the rest of a press that began in another scene.
    if (phase == PointerPhase::move && told.none() && !pointer.held && stage_->scene().is_interactive()) {
        const ScopedValue through{stage_->screen.pointed_through, view_at(pointer.position)};
        call_hook(phase, stage_->scene(), pointer);
    }
}

InputRouter::Press* InputRouter::begin_press(const Pointer& pointer) {
    const Ref<Node> view = view_at(pointer.position);
    const ScopedValue through{stage_->screen.pointed_through, view};
    // Only the left button, or a finger, presses a node.
    const Slot target = pointer.button == MouseButton::left ? target_at(pointer.position) : no_slot;
    if (target == no_slot && !stage_->scene().is_interactive()) return nullptr;
    Node& node = stage_->node(target == no_slot ? root_slot : target);
    for (Press& press : presses_) {
        if (press.pointer.id == pointer.id && press.holder.get() == &node) return &press;
    }
    return &presses_.emplace_back(Press{.holder = node, .view = view});
}

void InputRouter::continue_press(Press& press, PointerPhase phase, const Pointer& pointer) {
    const ScopedValue through{stage_->screen.pointed_through, press.view};
    press.buttons[static_cast<std::size_t>(pointer.button)] = phase != PointerPhase::up;
    const Vec2 left = phase == PointerPhase::move ? drift_left(press) : Vec2{};
    press.pointer = pointer;
    const Ref<Node> holder = press.holder;
    const Vec2 last_shift = press.warp_shift;
    const bool is_frozen = holder && slot_of(*holder) != root_slot && stage_->is_halted(slot_of(*holder));
    if (is_frozen && phase == PointerPhase::up) phase = PointerPhase::cancel;
    if (phase == PointerPhase::down || phase == PointerPhase::move) {
        if (!holder || is_frozen) return;
        const Vec2 bent = phase == PointerPhase::move ? warp_drift(press) : Vec2{};
        call_holder(press, phase, pointer, left + bent);
        return;
    }

    if (phase == PointerPhase::cancel || press.buttons.none()) {
        presses_.erase(presses_.begin() + (&press - presses_.data()));
    }
    if (!holder || !call_hook(phase, *holder, pointer, {}, last_shift) || !holder) return;
    if (phase != PointerPhase::up || pointer.button != MouseButton::left) return;
    const NodeExtras* extras = stage_->nodes.record[slot_of(*holder)].extras.get();
    if (extras == nullptr || !extras->on_tap) return;
    if (slot_of(*holder) == root_slot ? holder->is_interactive() : hits(*holder, pointer.position)) extras->on_tap();
}

// As a shift, which is exactly zero with no warp.
std::optional<Vec2> InputRouter::warp_shift(const Node& node, Vec2 screen_point) const {
    const Slot slot = slot_of(node);
    const Vec2 seen_point = stage_->screen.screen_to_world(pointing_camera(*stage_, slot)).apply(screen_point);
    const std::optional<Vec2> point = Picker{*stage_}.unwarped(slot, seen_point);
    return point ? std::optional{on_screen(slot, *point - seen_point)} : std::nullopt;
}

Vec2 InputRouter::on_screen(Slot slot, Vec2 seen_shift) const {
    return finite_or_zero(
        stage_->screen.world_to_screen(pointing_camera(*stage_, slot), 1).apply_to_vector(seen_shift));
}

std::optional<Vec2> InputRouter::point_on(const Node& node, Vec2 screen_point) const {
    const ScopedValue through{stage_->screen.pointed_through, view_at(screen_point)};
    const std::optional<Vec2> shift = warp_shift(node, screen_point);
    return shift ? point_in(node, screen_point + *shift) : std::nullopt;
}

// For the HUD, not by way of the world: that would be rounded differently as the camera moves.
std::optional<Vec2> InputRouter::point_in(const Node& node, Vec2 screen_point) const {
    const Slot slot = slot_of(node);
    if (!stage_->is_in_hud(slot))
        return local_point(*stage_, slot,
                           stage_->screen.screen_to_world(pointing_camera(*stage_, slot)).apply(screen_point));
    const std::optional<Transform> from_screen = stage_->nodes.tree_transform(slot).inverse();
    return from_screen ? std::optional{from_screen->apply(screen_point)} : std::nullopt;
}

bool InputRouter::call_hook(PointerPhase phase, Node& node, const Pointer& pointer, Vec2 drift, Vec2 last_shift) {
    const Transform to_world = stage_->screen.screen_to_world(pointing_camera(*stage_, slot_of(node)));
    const Vec2 unwarped = pointer.position + warp_shift(node, pointer.position).value_or(last_shift);
    Pointer placed = pointer;
    placed.screen = pointer.position;
    placed.position = finite_or_zero(to_world.apply(unwarped) - parallax_shift(*stage_, slot_of(node)));
    placed.movement = finite_or_zero(to_world.apply_to_vector(pointer.movement + drift));
    placed.local = finite_or_zero(point_in(node, unwarped).value_or(Vec2{}));

    const NodeExtras* extras = stage_->nodes.record[slot_of(node)].extras.get();
    const bool is_kept = extras != nullptr && extras->painter != nullptr && extras->painter->on_pointer(phase, placed);
    if (node.is_removed() || (is_kept && phase != PointerPhase::up)) return false;
    switch (is_kept ? PointerPhase::cancel : phase) {
    case PointerPhase::down:
        node.on_pointer_down(placed);
        break;
    case PointerPhase::move:
        node.on_pointer_move(placed);
        break;
    case PointerPhase::up:
        node.on_pointer_up(placed);
        break;
    case PointerPhase::cancel:
        node.on_pointer_cancel(placed);
        break;
    }
    return !is_kept;
}

bool InputRouter::hits(const Node& node, Vec2 screen_point) const {
    Picker picker{*stage_};
    return hits(picker, node, screen_point);
}

bool InputRouter::hits(Picker& picker, const Node& node, Vec2 screen_point) const {
    const Screen& screen = stage_->screen;
    const Slot slot = slot_of(node);
    const ScopedValue through{stage_->screen.pointed_through, view_at(screen_point)};
    if (stage_->is_in_hud(slot)) {
        if (!screen.screen_rect().contains(screen_point) && !screen.hud_covers_bars()) return false;
    } else if (!screen.view_at(screen_point) || !ViewFilter{*stage_, screen.viewer()}.shows(slot)) {
        return false;
    }
    if (!node.is_interactive() || !stage_->is_drawn_or_blinking(slot)) return false;
    const Vec2 seen_point = screen.screen_to_world(pointing_camera(*stage_, slot)).apply(screen_point);
    const std::optional<Vec2> point = picker.within(slot, seen_point);
    const std::optional<Vec2> local =
        point ? point_in(node, screen_point + on_screen(slot, *point - seen_point)) : std::nullopt;
    const PointerSighting sighting{*stage_, picker, seen_point};
    const ScopedValue<const Sighting*> asking{stage_->screen.sighting, &sighting};
    return local && node.accepts_pointer(*local) && !node.is_removed() && !picker.is_clipped(slot, seen_point);
}

Slot InputRouter::target_at(Vec2 screen_point) {
    Ref<Node> topmost;
    Picker picker{*stage_};
    stage_->interactive.for_each([&](const Schedule::Entry& entry) {
        if (!stage_->nodes.record[entry.slot].interactive || stage_->is_halted(entry.slot)) return;
        if (topmost && is_drawn_before(stage_->nodes, entry.slot, slot_of(*topmost))) return;
        if (hits(picker, stage_->node(entry.slot), screen_point)) topmost = stage_->node(entry.slot);
    });
    return topmost ? slot_of(*topmost) : no_slot;
}

Ref<Node> InputRouter::holder(int pointer_id) const {
    for (const Press& press : presses_) {
        if (press.pointer.id == pointer_id && press.buttons[static_cast<std::size_t>(MouseButton::left)])
            return press.holder;
    }
    return {};
}

std::optional<int> InputRouter::pointer_on(const Node& node) const {
    for (const Press& press : presses_) {
        if (press.holder.get() == &node) return press.pointer.id;
    }
    return std::nullopt;
}

void InputRouter::transfer_press(int pointer_id, Node& node) {
    Press* press = find_press(pointer_id, MouseButton::left);
    if (press == nullptr || press->holder.get() == &node) return;
    const Ref<Node> old_holder = std::exchange(press->holder, node);
    const ScopedValue through{stage_->screen.pointed_through, press->view};
    if (old_holder) call_hook(PointerPhase::cancel, *old_holder, Pointer{press->pointer});
}

void InputRouter::cancel_presses() {
    while (!presses_.empty()) {
        Pointer pointer = presses_.front().pointer;
        pointer.held = false;
        pointer.movement = {};
        deliver_pointer(PointerPhase::cancel, pointer);
    }
    while (!keys_.empty()) {
        deliver_key({.down = false, .event = keys_.front()}, /*is_taken=*/false);
    }
    stage_->input_filters.for_each([](const Schedule::Entry& entry) { entry.part->on_input_ended(); });
}

}  // namespace puck::detail
