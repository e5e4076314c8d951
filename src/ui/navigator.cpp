#include "ui/navigator.hpp"

#include <puck/input/input.hpp>
#include <puck/scene/director.hpp>

#include "ui/box_part.hpp"
#include "ui/context.hpp"
#include "ui/scroll_part.hpp"

#include <cmath>

namespace puck::ui {
namespace {

constexpr float first_repeat_seconds = 0.4f;
constexpr float repeat_seconds = 0.1f;
/// How far the stick goes to count, and how far back to stop counting.
constexpr float stick_press = 0.5f;
constexpr float stick_release = 0.3f;

std::optional<Direction> stick_direction(Vec2 stick, std::optional<Direction> before) {
    if (before && dot(stick, unit_vector(*before)) > stick_release) return before;
    if (length(stick) < stick_press) return std::nullopt;
    if (std::abs(stick.x) > std::abs(stick.y)) return stick.x > 0 ? Direction::right : Direction::left;
    return stick.y > 0 ? Direction::up : Direction::down;
}

}  // namespace

void Navigator::refresh_focus(bool moves_on) {
    focus_->refresh(moves_on);
    const MenuPart* menu = focus_->active_menu();
    const std::uint64_t id = menu != nullptr ? menu->widget().id() : 0;
    if (std::exchange(menu_id_, id) != id) let_go();
}

bool Navigator::take(const input::Event& event) {
    const std::optional<MenuAction> action = action_of(*stage_->services.input, event);
    // What seemed about to fade in may never do so, and must not trap the player.
    refresh_focus(/*moves_on=*/action && (direction_of(*action) || action == MenuAction::back));
    WidgetPart* part = focus_->focused();
    if (holds_back_text(event, part)) return true;
    if (focus_->is_waiting()) return false;
    const auto* key = std::get_if<input::KeyChange>(&event);
    if (key != nullptr && key->down && part != nullptr) {
        const auto index = static_cast<std::size_t>(key->event.key);
        if (!key->event.repeat) own_keys_[index] = true;
        // It works nothing, but a key that opened the menu must not open it again.
        if (!own_keys_[index]) return action ? action != MenuAction::back : part->text_area().has_value();
        // Nor does it edit another field than its own, though it may move the focus on.
        const Key held = key->event.key;
        if (part->text_area() && part->widget().id() != typing_in_ && held != Key::tab && held != Key::up &&
            held != Key::down)
            return true;
    }
    if (part != nullptr && part->take_event(event)) return true;
    if (key != nullptr) return key->down && take_key(key->event);
    if (const auto* axis = std::get_if<input::PadAxisChange>(&event)) return take_axis(*axis);
    if (!action) return false;
    if (direction_of(*action)) {
        repeating_ = direction_of(*action);
        until_repeat_ = first_repeat_seconds;
    }
    return perform(*action);
}

bool Navigator::holds_back_text(const input::Event& event, const WidgetPart* part) {
    if (std::holds_alternative<TextEvent>(event)) return std::exchange(is_text_stale_, false);
    const auto* key = std::get_if<input::KeyChange>(&event);
    if (key == nullptr) return false;
    const std::uint64_t field = part != nullptr && part->text_area() ? part->widget().id() : 0;
    if (key->down && !key->event.repeat) typing_in_ = field;
    is_text_stale_ = key->down && key->event.symbol != 0 && field != 0 && field != typing_in_;
    return false;
}

bool Navigator::take_axis(const input::PadAxisChange& change) {
    const Input& input = *stage_->services.input;
    const std::optional<MenuAction> pushed = action_of(input, change);
    if (pushed && !direction_of(*pushed)) return perform(*pushed);  // tick() follows the directions
    return focus_->focused() != nullptr && (action_of(input, HalfAxis{change.axis, false}, change.pad) ||
                                            action_of(input, HalfAxis{change.axis, true}, change.pad));
}

bool Navigator::take_key(const KeyEvent& key) {
    WidgetPart* part = focus_->focused();
    // Letters are a text field's, so there the usual keys are the way out.
    const bool is_typing = part != nullptr && part->text_area();
    const std::optional<MenuAction> action =
        is_typing ? usual_action_of(key.key) : action_of(*stage_->services.input, key.key, any_pad);
    if (action == MenuAction::back) return !key.repeat && go_back();
    const bool is_shortcut =
        key.key < Key::left_ctrl && (key.modifiers.ctrl || key.modifiers.alt || key.modifiers.super);
    if (part == nullptr || is_shortcut) return false;
    if (action && key.repeat && !direction_of(*action)) return action == MenuAction::accept;
    if (action) return perform(*action);
    switch (key.key) {
    case Key::tab:
        focus_->set_ring_shown(true);
        if (focus_->cycle(key.modifiers.shift)) part->context().play(part->theme().focus_sound);
        return true;
    case Key::page_up:
        return turn_page(-1);
    case Key::page_down:
        return turn_page(1);
    default:
        return false;
    }
}

bool Navigator::perform(MenuAction action) {
    if (action == MenuAction::back) return go_back();
    if (focus_->focused() == nullptr) return false;
    if (const std::optional<Direction> direction = direction_of(action)) return go(*direction);
    if (action == MenuAction::accept) return activate();
    const bool is_taken = action == MenuAction::grab ? focus_->focused()->pick_up()
                                                     : focus_->turn_tab(action == MenuAction::next_tab ? 1 : -1);
    if (is_taken) focus_->set_ring_shown(true);
    return is_taken;
}

bool Navigator::go(Direction direction) {
    WidgetPart& part = *focus_->focused();
    focus_->set_ring_shown(true);
    if (!part.nudge(direction) && focus_->move(direction)) part.context().play(part.theme().focus_sound);
    return true;
}

bool Navigator::turn_page(float pages) {
    auto* view = part_around<ScrollPart>(*stage_, focus_->focused()->slot());
    return view != nullptr && view->scroll_by({0, view->size().y * pages});
}

bool Navigator::activate() {
    focus_->set_ring_shown(true);
    focus_->focused()->activate();
    return true;
}

bool Navigator::go_back() {
    if (const MenuPart* menu = focus_->active_menu()) {
        const bool is_wanted = static_cast<bool>(menu->on_back);
        menu->on_back();
        return is_wanted;
    }
    const bool is_typing = focus_->focused() != nullptr && focus_->focused()->text_area();
    if (is_typing) focus_->release();
    return is_typing;
}

void Navigator::tick(float seconds) {
    refresh_focus(/*moves_on=*/false);
    if (focus_->focused() == nullptr || focus_->is_waiting() || stage_->services.director->is_changing()) {
        let_go();
        return;
    }
    follow_stick();
    if (!repeating_) return;
    until_repeat_ -= seconds;
    if (stick_ != repeating_ && !is_way_held(*stage_->services.input, *repeating_)) {
        repeating_.reset();
    } else if (until_repeat_ <= 0 && focus_->focused() != nullptr) {
        until_repeat_ = repeat_seconds;
        go(*repeating_);
    }
}

void Navigator::follow_stick() {
    const std::optional<Direction> before = stick_;
    stick_ = stick_direction(menu_stick(*stage_->services.input), before);
    if (!std::exchange(knows_stick_, true) || !stick_ || stick_ == before) return;
    repeating_ = stick_;
    until_repeat_ = first_repeat_seconds;
    go(*stick_);
}

void Navigator::let_go() {
    repeating_.reset();
    own_keys_.reset();
    knows_stick_ = false;
}

}  // namespace puck::ui
