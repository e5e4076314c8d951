#pragma once

#include <puck/input/input.hpp>
#include <puck/ui/widget.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace puck::ui {

/// Binds, for player 0, those of the menus' controls that do not exist yet, to what menus use without them: the stick
/// "ui_move", the axis "ui_tab", and "ui_accept", "ui_back" and "ui_grab". Menus follow the controls of these names,
/// also those of other players.
void add_menu_controls(Input& input);

struct RebindOptions {
    int player = 0;
    /// `keyboard` or `pad`.
    InputDevice device = InputDevice::keyboard;
    /// For a control that is a stick or an axis.
    std::optional<Direction> way{};
    /// Whether Escape is an answer like any other key. For "ui_back" it always is.
    bool takes_escape = false;
};

/// A caption and the name of a control's key or button. After a click, the next press on that device takes its place.
/// Escape, another device and five seconds all cancel. If another RebindButton of the scene has the new key, it gets
/// the old one, and a further button of its control that has it is unbound. The menus' controls and the game's may
/// share.
class RebindButton : public Widget {
public:
    /// Throws Error if there is no such control, or if it cannot be rebound as the options say.
    RebindButton(const Phrase& text, std::string_view control, const RebindOptions& options = {});

    /// Called after the player has changed the binding.
    void on_change(std::function<void()> callback);

    std::string text() const;
    void set_text(const Phrase& text);
    /// Shown in place of the name while it waits. At first three dots.
    void set_prompt(const Phrase& text);
    bool is_waiting() const;
};

}  // namespace puck::ui
