#pragma once

#include "ui/widget_part.hpp"

#include <vector>

namespace puck::ui {

class MenuPart;

/// Which widget of a scene has the keyboard and pads, and where that goes next.
class Focus {
public:
    explicit Focus(detail::Stage& stage);

    WidgetPart* focused() const { return focused_ ? &part_of(*focused_) : nullptr; }
    /// Whether the focused widget is transparent, and keeps the focus as it may be about to fade in. It gets no input.
    bool is_waiting() const;
    /// The menu around the focused widget or, with none focused, the one that was opened last.
    MenuPart* active_menu() const;
    void add_menu(Widget& menu) { menus_.push_back({.menu = menu}); }

    /// Focuses the first widget at or below a slot that can be, or else that can once it has faded in. False if there
    /// is none.
    bool request(detail::Slot top);
    /// How many controls at or below `top` come before the one that has the focus.
    std::ptrdiff_t rank_within(detail::Slot top);
    /// Gives it to the control of that rank, or else the last, and scrolls nothing.
    void restore(detail::Slot top, std::ptrdiff_t rank);
    void release();
    /// If it is in the box, or would go back there when a menu closes.
    void release_within(const Widget& box);
    /// To the nearest widget that way, within the menu. Up and down wrap around. False if it stayed.
    bool move(Direction direction);
    /// To the next widget in tree order, or the one before.
    bool cycle(bool backwards);
    /// Turns the tabs around the focus, or else the first in its menu. False if there are none.
    bool turn_tab(int step);

    /// Follows menus that have opened or closed, and leaves a widget that can no longer have the focus. With
    /// `moves_on` it also leaves one that is waiting, if there is another.
    void refresh(bool moves_on = false);
    /// Scrolls a newly focused widget into view. Its place must be settled. False if there was none.
    bool reveal();

    /// The ring is for keys and pads: a pointer hides it.
    bool shows_ring() const { return shows_ring_; }
    void set_ring_shown(bool shown);
    void note_pointer_down(detail::Slot target);
    void note_press(WidgetPart& part);

private:
    struct MenuState {
        Ref<Widget> menu{};
        Ref<Widget> last_focused{};
        /// Rises each time that a menu is opened or entered; zero while it is closed.
        std::uint64_t recency = 0;
    };

    /// Where the focus last was outside all menus, to go back to.
    struct Outside {
        Ref<Widget> widget{};
        /// As `home_` and `last_place_`.
        Ref<Widget> home{};
        Vec2 place{};
        std::uint64_t recency = 0;
        /// The keys were the game's until a text field took them, so they are not for the buttons of the HUD.
        bool is_for_typing = false;
    };

    void give_to(WidgetPart* part);
    /// Focuses the first widget at or below a slot that can be. False if there is none.
    bool enter(detail::Slot top, Presence least = Presence::full);
    /// Lets the lists around the focus build the rows that it may go to. False if that has cost it the focus.
    bool prepare_move(bool backwards) const;
    void open(MenuState& state);
    void recover();
    const MenuState* newest_menu() const;
    /// Where the focus may move.
    detail::Slot scope() const;
    /// Fills `candidates_` in tree order.
    void gather(detail::Slot top, Presence least = Presence::full);
    /// With those that the focus may move to.
    void gather_scope();
    bool enter_near(detail::Slot top, Vec2 screen_point);

    detail::Stage* stage_;
    Ref<Widget> focused_;
    /// The outermost widget around the focused one, and where that one was last seen, for when it goes.
    Ref<Widget> home_;
    Vec2 last_place_;
    Outside outside_;
    /// The last box outside all menus that the game gave the focus to.
    Ref<Node> form_;
    std::vector<MenuState> menus_;
    std::vector<WidgetPart*> candidates_;
    std::uint64_t next_recency_ = 1;
    bool shows_ring_;
    bool needs_reveal_ = false;
    /// Whether the focused widget has shown since it got the focus.
    bool has_shown_ = false;
};

}  // namespace puck::ui
