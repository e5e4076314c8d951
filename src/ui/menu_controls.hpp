#pragma once

// What keys and buttons mean to a menu: the game's "ui_" controls, or else the usual ones.

#include <puck/input/input.hpp>

#include "input/event.hpp"

#include <optional>

namespace puck::ui {

/// The first four are a Direction's.
enum class MenuAction { up, down, left, right, accept, back, previous_tab, next_tab, grab };

constexpr std::optional<Direction> direction_of(MenuAction action) {
    return action <= MenuAction::right ? std::optional{static_cast<Direction>(action)} : std::nullopt;
}

/// `pad` is any_pad for a key or a mouse button.
std::optional<MenuAction> action_of(const Input& input, const InputSource& source, int pad);
/// Of a key or button that goes down or repeats, or of an axis that has just been pushed.
std::optional<MenuAction> action_of(const Input& input, const input::Event& event);
/// Whatever the game has bound.
std::optional<MenuAction> usual_action_of(Key key);

// These two see what the widgets have consumed, which Input's queries do not.

/// Whether a pad's button for that way is held.
bool is_way_held(const Input& input, Direction direction);
/// The furthest tilt of a stick that moves the focus.
Vec2 menu_stick(const Input& input);

}  // namespace puck::ui
