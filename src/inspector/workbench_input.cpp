// Whether an event is for the inspector or for the game.

#include "inspector/workbench.hpp"

#include <cmath>

namespace puck::inspector {

Vec2 Workbench::take_events(std::vector<input::Event>& events) {
    std::vector<input::Event> for_game;
    for (input::Event& event : events) {
        const auto* key = std::get_if<input::KeyChange>(&event);
        if (key != nullptr && key->event.key == desk_.state.options.inspector_key) {
            if (key->down && !key->event.repeat) set_open(!is_open_);
            continue;
        }
        desk_.timeline.devices.note(event);
        if (is_open_ && gui_) gui_->take(event, desk_.timeline.devices.modifiers());
        if ((!is_open_ || route(event)) && desk_.timeline.is_live()) for_game.push_back(std::move(event));
    }
    events = std::move(for_game);
    return is_open_ && gui_ ? desk_.view.area().size() : desk_.state.display.pixel_size();
}

bool Workbench::route(input::Event& event) {
    if (!gui_) return true;  // the game still fills the window
    bool is_for_game = true;
    if (const auto* key = std::get_if<input::KeyChange>(&event)) {
        is_for_game = !key->down || !gui_->wants_text();
    } else if (std::holds_alternative<TextEvent>(event) || std::holds_alternative<input::CompositionEvent>(event)) {
        is_for_game = !gui_->wants_text();
    } else if (const auto* change = std::get_if<input::PointerChange>(&event)) {
        is_for_game = route_pointer(*change);
    } else if (const auto* wheel = std::get_if<WheelEvent>(&event)) {
        is_for_game = route_wheel(*wheel);
    }
    input::map_event(event, {.origin = -desk_.view.area().min});
    return is_for_game;
}

bool Workbench::is_over_game(Vec2 pixel) const {
    return desk_.view.area().contains(pixel) && !gui_->has_popup() && !is_control_held_;
}

bool Workbench::route_pointer(const input::PointerChange& change) {
    const Vec2 pixel = change.pointer.position;
    if (change.phase == input::PointerPhase::move) {
        if (pan_from_) desk_.view.pan(pixel - *std::exchange(pan_from_, pixel));
        return is_played() && !pan_from_ && (game_has_press_ || is_over_game(pixel));
    }
    if (change.phase != input::PointerPhase::down) {
        pan_from_.reset();
        game_has_press_ = false;
        return true;  // Input drops the end of a press that it never got
    }
    if (!is_over_game(pixel)) return false;

    const bool is_left = change.pointer.button == MouseButton::left;
    if (has_free_camera_ && !is_left) {
        pan_from_ = pixel;
    } else if (is_played() && !is_picking_ && !has_free_camera_) {
        game_has_press_ = true;
    } else if (is_left && !desk_.timeline.goal()) {
        const std::size_t place = desk_.timeline.devices.modifiers().shift ? 1 : 0;
        desk_.selection.pick(place, desk_.view.node_at(pixel - desk_.view.area().min, desk_.selection.id(place)));
        desk_.selection.wants_showing = place == 0;
    }
    return game_has_press_;
}

bool Workbench::route_wheel(const WheelEvent& wheel) {
    if (!is_over_game(wheel.position)) return false;
    if (has_free_camera_) desk_.view.zoom(wheel.position - desk_.view.area().min, std::exp2(wheel.amount.y / 4));
    return is_played() && !has_free_camera_;
}

}  // namespace puck::inspector
