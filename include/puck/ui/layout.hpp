#pragma once

// Layout runs in each tick's constraints phase and before a scene's first frame. It moves a node only when the node's
// place changes, and then by the difference, so an action can still shake or slide it.

#include <puck/ui/theme.hpp>
#include <puck/ui/widget.hpp>

#include <functional>
#include <optional>

namespace puck::ui {

/// `start` is the left or the top. `stretch` sizes the widgets that have no size of their own on that axis.
enum class Align { start, center, end, stretch };

struct BoxOptions {
    /// The theme's if unset.
    std::optional<float> spacing{};
    /// If unset, the theme's in a framed box, room for the focus ring and bar in a ScrollView, and otherwise none.
    std::optional<Insets> padding{};
    /// Across the box. Children that do not stretch are then centred.
    Align align = Align::stretch;
    /// Along the box, when it has room to spare. If unset, `stretch` in a row and `start` in a column.
    std::optional<Align> justify{};
    /// Draws the theme's panel behind the children.
    bool framed = false;
};

/// Places its children in a line, in tree order, and fits itself around them. A widget counts with its size(), and any
/// other node with the box around what it draws. Hidden and inactive children take no room.
class Box : public Widget {
public:
    BoxOptions options() const;
    /// Throws Error for a negative length.
    void set_options(const BoxOptions& options);

protected:
    Box(const detail::WidgetKind& kind, const BoxOptions& options);
};

/// From left to right.
class Row : public Box {
public:
    explicit Row(const BoxOptions& options = {});
};

/// From top to bottom.
class Column : public Box {
public:
    explicit Column(const BoxOptions& options = {});
};

/// Fills rows from the top left. A column is as wide as its widest child, and a row as tall as its tallest. `align`
/// places a child across its cell, and `justify` the columns in the grid, which share any spare width if it is unset.
class Grid : public Box {
public:
    explicit Grid(int columns, const BoxOptions& options = {});

    int columns() const;
    /// From 1 to 1000.
    void set_columns(int columns);
};

/// A row of titles over the page of the one that is chosen. It is as large as its largest page. The titles take the
/// focus as one, and Q, E and a pad's shoulders turn the pages from anywhere in the menu.
class Tabs : public Box {
public:
    explicit Tabs(const BoxOptions& options = {});

    /// Removing a page removes its title.
    Ref<Column> add_page(const Phrase& title, const BoxOptions& options = {});
    /// Called when the player turns to another page.
    void on_change(std::function<void(int)> callback);
    int index() const;
    /// Throws Error if there is no such page.
    void set_index(int index);
};

/// A column that has the keyboard and pads while it is open: shown, enabled and not paused. It gives the focus to its
/// first control, keeps it inside, and on closing hands it back to what had it before, or to none. Unless its parent
/// is a widget, it starts anchored to the middle of the screen.
///
///     auto menu = add<ui::Menu>("Paused");
///     menu->add<ui::Button>("Resume", [this] { director().pop(); });
class Menu : public Box {
public:
    /// A title becomes the first child, a Text.
    explicit Menu(const Phrase& title = {}, const BoxOptions& options = {.framed = true});

    /// Called for Escape, or a pad's east button. Without a callback they go on to the scene.
    void on_back(std::function<void()> callback);
};

/// A column that shows only what lies within its size, and scrolls on whichever axis its content is larger: by wheel,
/// drag, bar and focus. Add a Row to scroll sideways. When it is rotated, it clips to the upright box around it.
class ScrollView : public Box {
public:
    /// Zero on an axis fits the content there.
    explicit ScrollView(Vec2 size, const BoxOptions& options = {});

    /// How far the view is from the content's top left corner, rightwards and downwards: from zero to max_offset().
    Vec2 offset() const;
    /// Jumps, and stops any coasting.
    void set_offset(Vec2 offset);
    Vec2 max_offset() const;
    /// Glides as little as will show a descendant. Throws Error for any other node.
    void scroll_to(const Node& node);

protected:
    ScrollView(const detail::WidgetKind& kind, Vec2 size, const BoxOptions& options);
};

/// A scroll view of equally tall rows, which costs only as much as those that show. `build` fills a new, empty Row as
/// it comes into view, at first from the constructor. A row that leaves is removed, unless it has the focus.
class List : public ScrollView {
public:
    List(Vec2 size, int count, float row_height, std::function<void(Row& row, int index)> build,
         const BoxOptions& options = {});

    int count() const;
    /// At most a million. A new count builds the rows again.
    void set_count(int count);
    /// Builds the rows again, after a change of what they show. The focus and any press keep their places.
    void refresh();

    // These throw Error if there is no such row.

    void scroll_to_row(int index);
    /// Also gives the row the focus. False if nothing in it can have it.
    bool focus_row(int index);
};

enum class Anchor { top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right };

/// Keeps the box around any node at a place of Scene::safe_rect(), `margin` points in from the edges that it names,
/// as the window, the camera and the node's size change. It replaces any anchor before.
void anchor(Node& node, Anchor place, Vec2 margin = {});
/// The same as anchor(), except while Input::prefers_touch(). Then the node is enlarged, as far as it fits, until its
/// theme's controls are a fingertip tall: 44 points of the window. In the HUD it also goes to the edges of the window's
/// safe area, beyond the scene's, and the HUD is drawn over the black bars. The growth shows in the node's bounds and
/// transform, and not in its scale(), which stays the game's to set and animate.
void anchor_for_touch(Node& node, Anchor place, Vec2 margin = {});
/// Leaves the node where it is.
void remove_anchor(Node& node);

}  // namespace puck::ui
