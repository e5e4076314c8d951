#pragma once

#include <puck/assets/phrase.hpp>
#include <puck/scene/node.hpp>

#include <functional>

namespace puck::detail {
class Part;
struct WidgetAccess;
struct WidgetKind;
}  // namespace puck::detail

namespace puck::ui {

/// What all widgets share. A widget is a box that is centred on its position, and its children's origin is there too.
/// Widgets follow pause like any node, but keep their pace whatever the speed or time scale.
///
/// To make a widget of your own, derive from one of the others; its hooks are all yours to override.
class Widget : public Node {
public:
    /// In points, before the node's scale.
    Vec2 size() const;
    /// Zero on an axis, as at first, leaves it to the widget's content and to the row or column that it is in.
    void set_size(Vec2 size);

    /// A disabled widget, with the widgets in it, is dimmed, swallows presses and cannot have the focus.
    void set_enabled(bool enabled);
    /// This widget's own setting.
    bool is_enabled() const;

    /// Takes the scene's focus, or gives it to the first widget within that can have it. Returns false if there is
    /// none: hidden, disabled and paused widgets cannot. While no widget has the focus, keys and pads are the game's.
    /// A transparent one keeps it until it has faded in, and gets no input before.
    bool focus();
    /// Lets go of the focus, if this widget or one within has it. An open Menu takes it again.
    void release_focus();
    bool has_focus() const;

    /// Called with true as the mouse comes over it, and with false as it leaves. It makes the widget interactive.
    void on_hover(std::function<void(bool)> callback);
    /// The same for the focus, whatever moved it. Both are called late in the tick, first for the widget that loses.
    void on_focus(std::function<void(bool)> callback);
    /// Shown beside it after half a second of the mouse, of the focus by keys or pad, or of a finger, whose lifting is
    /// then no click. It holds for the widgets within that have none, and makes the widget interactive.
    void set_tooltip(const Phrase& text);

protected:
    explicit Widget(const detail::WidgetKind& kind);

private:
    friend struct detail::WidgetAccess;

    detail::Part* part_;
};

/// The widget that keys and pads work in a node's scene; false if there is none.
Ref<Widget> focused_widget(const Node& node);

}  // namespace puck::ui
