#pragma once

#include <puck/gfx/texture.hpp>
#include <puck/ui/widget.hpp>

#include <functional>
#include <string>

namespace puck::ui {

/// A square cell of an inventory, whose icon the player carries to another: by a drag, or by picking it up and then
/// clicking the other. "ui_grab" picks it up, as does a click if there is no on_click, and "ui_back" puts it back. In a
/// view that scrolls, a finger first rests on it for a moment. No box stretches it.
class ItemSlot : public Widget {
public:
    explicit ItemSlot(const Texture& icon = {}, const Phrase& text = {});

    /// Makes it a place to drop on. The slots change nothing themselves: the callback moves the item.
    void on_drop(std::function<void(ItemSlot& from)> callback);
    /// Limits what can be dropped here. It is asked in each tick in which an item is over it.
    void set_accepts(std::function<bool(const ItemSlot& from)> accepts);
    void on_click(std::function<void()> callback);

    /// Shown at its own size, or smaller if it would not fit. With none the slot is empty.
    Texture icon() const;
    void set_icon(const Texture& icon);
    /// In the corner, for a count.
    std::string text() const;
    void set_text(const Phrase& text);
    /// At first it is, whenever it has an icon.
    bool is_draggable() const;
    void set_draggable(bool draggable);
    bool is_carried() const;
};

}  // namespace puck::ui
