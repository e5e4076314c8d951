#include "ui/focus.hpp"

#include "core/scoped_value.hpp"
#include "input/access.hpp"
#include "input/devices.hpp"
#include "ui/box_part.hpp"
#include "ui/scroll_part.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace puck::ui {
namespace {

bool can_have_focus(const WidgetPart& part, Presence least = Presence::full) {
    return part.presence() >= least && part.takes_focus();
}

/// Where a widget is for one outside the scroll views that it is in: what is scrolled away counts as at their edge.
Rect box_seen_from(const WidgetPart& part, const WidgetPart& viewer) {
    Rect box = part.screen_box();
    for (const ScrollPart* view = ScrollPart::above(part); view != nullptr; view = ScrollPart::above(*view)) {
        if (view->widget().contains(viewer.widget())) break;
        const Rect window = view->screen_box();
        box = {clamped(box.min, window), clamped(box.max, window)};
    }
    return box;
}

/// Turns the plane so that `way` points along x.
Rect facing(Rect box, Vec2 way) {
    return Transform{{way.x, -way.y}, {way.y, way.x}}.bounds_of(box);
}

/// How far `to` is from `from` along x, where a step aside counts for more; none unless it lies ahead.
std::optional<float> travel_cost(Rect from, Rect to) {
    constexpr float slack = 0.5f;
    constexpr float gap_weight = 3;
    constexpr float off_center_weight = 0.01f;
    if (to.min.x < from.center().x - slack || to.max.x < from.max.x + slack) return std::nullopt;
    const float gap = std::max({to.min.y - from.max.y, from.min.y - to.max.y, 0.0f});
    const float off_center = std::abs(to.center().y - from.center().y);
    return to.min.x - from.max.x + gap * gap_weight + off_center * off_center_weight;
}

/// The first of the parts with the least cost, passing over those that have none.
template <class Cost>
WidgetPart* cheapest(const std::vector<WidgetPart*>& parts, const Cost& cost_of) {
    constexpr float rounding = 0.001f;
    WidgetPart* best = nullptr;
    float least = std::numeric_limits<float>::infinity();
    for (WidgetPart* part : parts) {
        const std::optional<float> cost = cost_of(*part);
        if (!cost || *cost >= least - rounding) continue;
        least = *cost;
        best = part;
    }
    return best;
}

}  // namespace

// A scene that a click brought is for a player who uses the mouse.
Focus::Focus(detail::Stage& stage)
    : stage_{&stage}, shows_ring_{!detail::InputAccess::devices(*stage.services.input).has_mouse_gone_up} {}

const Focus::MenuState* Focus::newest_menu() const {
    const MenuState* newest = nullptr;
    for (const MenuState& state : menus_) {
        if (state.menu && state.recency > (newest != nullptr ? newest->recency : 0)) newest = &state;
    }
    return newest;
}

bool Focus::is_waiting() const {
    return focused_ && !focused()->is_usable() &&
           can_have_focus(*focused(), has_shown_ ? Presence::fading : Presence::transparent);
}

MenuPart* Focus::active_menu() const {
    if (focused_) return part_around<MenuPart>(*stage_, detail::slot_of(*focused_));
    const MenuState* newest = newest_menu();
    return newest != nullptr ? &part_of<MenuPart>(*newest->menu) : nullptr;
}

detail::Slot Focus::scope() const {
    const MenuPart* menu = active_menu();
    return menu != nullptr ? menu->slot() : detail::root_slot;
}

void Focus::gather(detail::Slot top, Presence least) {
    candidates_.clear();
    stage_->nodes.for_subtree(top, [this, least](detail::Slot slot) {
        WidgetPart* part = part_at(*stage_, slot);
        if (part != nullptr && can_have_focus(*part, least)) candidates_.push_back(part);
    });
}

void Focus::gather_scope() {
    const detail::Slot top = scope();
    gather(top);
    if (top != detail::root_slot || !outside_.is_for_typing) return;
    std::erase_if(candidates_,
                  [this](const WidgetPart* part) { return stage_->is_in_hud(part->slot()) && !part->text_area(); });
}

void Focus::give_to(WidgetPart* part) {
    if (WidgetPart* old = focused(); old != nullptr && old != part) old->on_focus_lost();
    stage_->nodes.redraw(detail::root_slot);
    focused_ = {};
    home_ = {};
    if (part == nullptr) return;

    focused_ = part->widget();
    last_place_ = part->screen_box().center();
    needs_reveal_ = true;
    has_shown_ = false;
    for (const WidgetPart* above = part->holder(); above != nullptr; above = above->holder()) {
        home_ = above->widget();
    }
    for (MenuState& state : menus_) {
        if (!state.menu || !state.menu->contains(*focused_)) continue;
        state.last_focused = focused_;
        state.recency = next_recency_++;
    }
    if (active_menu() != nullptr) return;
    const bool is_alone = part->text_area() && !(form_ && form_->contains(*focused_));
    const bool is_for_typing = is_alone && (outside_.is_for_typing || (!outside_.widget && !outside_.home));
    outside_ = {focused_, home_, last_place_, next_recency_++, is_for_typing};
}

bool Focus::enter(detail::Slot top, Presence least) {
    gather(top, least);
    if (candidates_.empty()) return false;
    give_to(candidates_.front());
    return true;
}

bool Focus::request(detail::Slot top) {
    if (!enter(top) && !enter(top, Presence::transparent)) return false;
    // A box that is given the focus is a form, even if it begins with a text field.
    if (outside_.widget == focused_ && focused()->slot() != top) {
        outside_.is_for_typing = false;
        form_ = stage_->node(top);
    }
    return true;
}

bool Focus::enter_near(detail::Slot top, Vec2 screen_point) {
    gather(top);
    if (candidates_.empty()) return false;
    give_to(cheapest(candidates_, [&](const WidgetPart& part) {
        return std::optional{distance(clamped(screen_point, part.screen_box()), screen_point)};
    }));
    return true;
}

std::ptrdiff_t Focus::rank_within(detail::Slot top) {
    gather(top);
    return std::ranges::find(candidates_, focused()) - candidates_.begin();
}

void Focus::restore(detail::Slot top, std::ptrdiff_t rank) {
    gather(top);
    if (candidates_.empty()) return;
    const ScopedValue unchanged{needs_reveal_, false};
    give_to(candidates_[std::min(rank, std::ssize(candidates_) - 1)]);
}

void Focus::release() {
    if (outside_.widget == focused_) outside_ = {};
    give_to(nullptr);
}

void Focus::release_within(const Widget& box) {
    if (form_ && box.contains(*form_)) form_ = {};
    if (focused_ && box.contains(*focused_)) release();
    if (outside_.widget && box.contains(*outside_.widget)) outside_ = {};
}

bool Focus::prepare_move(bool backwards) const {
    for (ScrollPart* view = ScrollPart::above(*focused()); view != nullptr && focused_;
         view = ScrollPart::above(*view)) {
        view->prepare_move(focused()->widget(), backwards);
        if (view->widget().is_removed()) break;
    }
    return focused() != nullptr;
}

bool Focus::move(Direction direction) {
    const Vec2 way = unit_vector(direction);
    const bool is_vertical = way.x == 0;
    if (is_vertical && !prepare_move(direction == Direction::up)) return false;
    const WidgetPart& current = *focused();
    gather_scope();
    std::erase(candidates_, &current);

    WidgetPart* next = cheapest(candidates_, [&](const WidgetPart& part) -> std::optional<float> {
        const Rect from = facing(box_seen_from(current, part), way);
        const Rect to = facing(box_seen_from(part, current), way);
        const std::optional<float> cost = travel_cost(from, to);
        // Of those that count as at one edge, the nearest to it.
        const float scrolled_away = distance(part.screen_box().center(), box_seen_from(part, current).center());
        return cost ? std::optional{*cost + scrolled_away} : std::nullopt;
    });
    if (next == nullptr && is_vertical) {
        const Rect here = facing(current.screen_box(), way);
        constexpr float lap = 4096;
        next = cheapest(candidates_, [&](const WidgetPart& part) -> std::optional<float> {
            const Rect there = facing(box_seen_from(part, current), way);
            if (there.max.x > here.center().x) return std::nullopt;
            const float depth = facing(part.screen_box(), way).min.x - there.min.x;
            return there.min.x + depth / lap + std::abs(there.center().y - here.center().y) / lap;
        });
    }
    if (next != nullptr) give_to(next);
    return next != nullptr;
}

bool Focus::turn_tab(int step) {
    const detail::Slot top = scope();
    for (detail::Slot slot = focused()->slot(); slot != top; slot = stage_->nodes.parent_of(slot)) {
        if (WidgetPart* part = part_at(*stage_, slot); part != nullptr && part->turn_tab(step)) return true;
    }
    gather_scope();
    // The first to take it runs the game's code, after which the list is not read.
    return std::ranges::any_of(candidates_, [step](WidgetPart* part) { return part->turn_tab(step); });
}

bool Focus::cycle(bool backwards) {
    if (!prepare_move(backwards)) return false;
    gather_scope();
    const auto count = std::ssize(candidates_);
    if (count < 2) return false;
    const auto index = std::ranges::find(candidates_, focused()) - candidates_.begin();
    give_to(candidates_[(index + (backwards ? count - 1 : 1)) % count]);
    return true;
}

void Focus::refresh(bool moves_on) {
    std::erase_if(menus_, [](const MenuState& state) { return !state.menu; });
    const auto waits = [&] { return !moves_on && is_waiting(); };
    for (MenuState& state : menus_) {
        if (part_of(*state.menu).is_usable()) {
            if (state.recency == 0) open(state);
        } else if (!waits() || !state.menu->contains(*focused_)) {
            state.recency = 0;
        }
    }
    if (focused_ && can_have_focus(*focused())) {
        has_shown_ = true;
        last_place_ = focused()->screen_box().center();
        if (outside_.widget == focused_) outside_.place = last_place_;
    } else if (!waits()) {
        recover();
    }
}

void Focus::open(MenuState& state) {
    state.recency = next_recency_++;
    if (state.last_focused && can_have_focus(part_of(*state.last_focused), Presence::fading)) {
        give_to(&part_of(*state.last_focused));
    } else if (!enter(detail::slot_of(*state.menu))) {
        give_to(nullptr);
    }
}

void Focus::recover() {
    // A widget that is fading in may have the focus back, but not the one that is being left.
    const auto return_to = [this](const Ref<Widget>& widget) {
        const bool can =
            widget && can_have_focus(part_of(*widget), widget == focused_ ? Presence::full : Presence::fading);
        if (can) give_to(&part_of(*widget));
        return can;
    };
    const MenuState* newest = newest_menu();
    if ((newest == nullptr || outside_.recency > newest->recency) && return_to(outside_.widget)) return;
    if (newest != nullptr) {
        if (return_to(newest->last_focused)) return;
        const detail::Slot top = detail::slot_of(*newest->menu);
        if (home_ && home_->contains(*newest->menu) ? enter_near(top, last_place_) : enter(top)) return;
    } else if (outside_.home) {
        const detail::Slot top = detail::slot_of(*outside_.home);
        if (!(outside_.is_for_typing && stage_->is_in_hud(top)) && enter_near(top, outside_.place)) return;
    }
    if (is_waiting()) return;
    const auto is_coming = [](const MenuState& state) { return part_of(*state.menu).presence() == Presence::fading; };
    if (newest == nullptr && std::ranges::none_of(menus_, is_coming)) outside_ = {};
    if (focused_ || home_) give_to(nullptr);
}

bool Focus::reveal() {
    if (!std::exchange(needs_reveal_, false) || !focused_) return false;
    for (ScrollPart* view = ScrollPart::above(*focused()); view != nullptr; view = ScrollPart::above(*view)) {
        view->scroll_to(*focused_);
    }
    return true;
}

void Focus::set_ring_shown(bool shown) {
    if (std::exchange(shows_ring_, shown) != shown) stage_->nodes.redraw(detail::root_slot);
}

void Focus::note_pointer_down(detail::Slot target) {
    set_ring_shown(false);
    const bool is_typing_alone = focused_ && focused()->text_area() && active_menu() == nullptr;
    if (is_typing_alone && target != focused()->slot()) release();
}

void Focus::note_press(WidgetPart& part) {
    // A press on a button of the HUD must not take the keys from the game.
    const bool follows = focused_ && stage_->nodes.is_within(part.slot(), scope());
    if (!part.takes_focus() || !(follows || part.text_area())) return;
    give_to(&part);
    needs_reveal_ = false;  // it would slide from under the pointer
}

}  // namespace puck::ui
