#pragma once

// On-screen controls. Each drives a named control of Input beside its keys and pads, making it if need be, and follows
// one pointer, so that several work at once. It lets go when it is hidden, disabled, paused or removed, and when its
// scene is covered. They never have the focus.

#include <puck/gfx/texture.hpp>
#include <puck/ui/widget.hpp>

#include <string_view>

namespace puck::ui {

/// A parent for on-screen controls that is hidden unless Input::prefers_touch(). After set_hidden(true) it stays hidden
/// until set_hidden(false).
class TouchControls : public Node {
public:
    TouchControls();
};

/// Gives Input::vector(control): at most 1 long, and zero near its middle.
class TouchStick : public Widget {
public:
    explicit TouchStick(std::string_view control, int player = 0);

    Vec2 value() const;
};

struct TouchButtonOptions {
    int player = 0;
    /// What it adds to the control while it is held: {-1, 0} is "left" on an axis.
    Vec2 value{1, 0};
};

/// Holds a control down from the moment it is touched until that pointer is lifted.
class TouchButton : public Widget {
public:
    explicit TouchButton(std::string_view control, const Phrase& text = {}, TouchButtonOptions options = {});

    void set_text(const Phrase& text);
    /// Shown in the middle, below any text, at its own size or smaller if it would not fit.
    void set_icon(const Texture& icon);
    bool is_down() const;
};

}  // namespace puck::ui
