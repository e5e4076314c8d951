#pragma once

#include "input/ranges.hpp"
#include "ui/focus.hpp"
#include "ui/menu_controls.hpp"

#include <bitset>
#include <optional>

namespace puck::ui {

/// Turns keys and pads into moves of the focus, activation and "back".
class Navigator {
public:
    Navigator(detail::Stage& stage, Focus& focus) : stage_{&stage}, focus_{&focus} {}

    /// True if the event was for the widgets.
    bool take(const input::Event& event);
    /// Follows the stick, and repeats a direction that is held.
    void tick(float seconds);
    /// Forgets what is held, so that it does nothing until it is pressed again.
    void let_go();

private:
    /// As Focus::refresh. What is held is not for a menu that has just got the focus.
    void refresh_focus(bool moves_on);
    /// The system repeats a held key's text too, and that is only for the field that the key went down in.
    bool holds_back_text(const input::Event& event, const WidgetPart* part);
    bool take_key(const KeyEvent& key);
    bool take_axis(const input::PadAxisChange& change);
    bool perform(MenuAction action);
    bool go(Direction direction);
    bool turn_page(float pages);
    bool activate();
    bool go_back();
    void follow_stick();

    detail::Stage* stage_;
    Focus* focus_;
    /// The id of the active menu, or zero.
    std::uint64_t menu_id_ = 0;
    /// Those that were pressed for the widgets that have the focus now, and so may repeat.
    std::bitset<input::key_count> own_keys_;
    /// The id of the text field that the last key went down in, or zero. The system repeats no other key.
    std::uint64_t typing_in_ = 0;
    /// The last key was a repeat, in another field than that, and its text has yet to come.
    bool is_text_stale_ = false;
    std::optional<Direction> stick_;
    /// False until the stick has been read once, as one that was already pushed is not a press.
    bool knows_stick_ = false;
    std::optional<Direction> repeating_;
    float until_repeat_ = 0;
};

}  // namespace puck::ui
