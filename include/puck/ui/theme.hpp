#pragma once

#include <puck/audio/sound.hpp>
#include <puck/core/color.hpp>
#include <puck/gfx/texture.hpp>
#include <puck/text/font.hpp>

#include <utility>

namespace puck {
class Node;
struct SheetSlice;
}  // namespace puck

namespace puck::ui {

/// A width at each side of a box, in points.
struct Insets {
    float left = 0;
    float right = 0;
    float bottom = 0;
    float top = 0;

    static constexpr Insets all(float width) { return {width, width, width, width}; }

    friend constexpr bool operator==(const Insets&, const Insets&) = default;
};

/// A skin's pictures for when its widget is not at rest. A missing `pressed` falls back on `focused`, that on `hover`,
/// and that on the skin's own picture. Without `disabled`, the skin's own is dimmed.
struct SkinStates {
    Texture hover{};
    Texture pressed{};
    /// While keys or pads are in use, or it is a text field.
    Texture focused{};
    Texture disabled{};

    friend bool operator==(const SkinStates&, const SkinStates&) = default;
};

/// A nine-slice picture: its corners keep their size, its edges stretch along and its middle stretches both ways.
/// In a box that is too small for them, the corners shrink.
struct Skin {
    Skin() = default;
    // Not an aggregate: g++ 12 destroys a nested one twice if a later field of a braced Theme throws.
    Skin(Texture picture, Insets edges = {}, SkinStates others = {})
        : texture{std::move(picture)}, border{edges}, states{std::move(others)} {}
    /// With the edges around the slice's centre.
    explicit Skin(const SheetSlice& slice, SkinStates others = {});
    // Not inline, as a Theme has so many that each copy of one would be kilobytes of code.
    Skin(const Skin& other);
    Skin(Skin&& other) noexcept;
    Skin& operator=(const Skin& other);
    Skin& operator=(Skin&& other) noexcept;
    ~Skin();

    /// With no picture for any state, the part is drawn from the theme's colours.
    Texture texture{};
    Insets border{};
    SkinStates states{};
};

/// How widgets look and sound. The defaults need no files. Lengths are in points.
struct Theme {
    Font font{};
    float font_size = 18;
    float title_font_size = 32;

    Color text = Color::from_hex(0xF1F4FA);
    /// Placeholders and notes.
    Color muted_text = Color::from_hex(0x97A1B8);
    /// Primary buttons, the filled part of a slider or bar, a toggle that is on, and selected text.
    Color accent = Color::from_hex(0x3D7BF5);
    Color text_on_accent = colors::white;
    Color button = Color::from_hex(0x39435E);
    Color panel = Color::from_hex(0x1F2537);
    /// What looks sunk: a text field, and the empty part of a slider or bar.
    Color well = Color::from_hex(0x10141F);
    Color border = Color::from_hex(0x4A5575);
    Color focus_ring = Color::from_hex(0xFFD166);

    /// The height of a button, toggle, slider or text field, and the width of a menu, slider, field or bar.
    Vec2 control_size{240, 44};
    float corner_radius = 10;
    /// Between the children of a row or column, and inside the edge of a framed one.
    float spacing = 12;
    float padding = 24;

    Skin button_skin{};
    Skin panel_skin{};
    /// If unset, `button_skin`.
    Skin primary_button_skin{};
    /// Behind a toggle, slider, choice or rebind button.
    Skin row_skin{};
    /// A toggle's switch, a slider's knob and a choice's arrows have their pictures' sizes, and a slider's track and
    /// fill their pictures' heights.
    Skin toggle_off_skin{};
    Skin toggle_on_skin{};
    Skin slider_track_skin{};
    Skin slider_fill_skin{};
    Skin slider_knob_skin{};
    Skin previous_skin{};
    Skin next_skin{};
    Skin tab_skin{};
    Skin selected_tab_skin{};
    Skin slot_skin{};
    Skin field_skin{};
    Skin selection_skin{};
    /// As wide as its picture.
    Skin caret_skin{};
    /// A fill is laid over the whole of its track, and cut off at the value. Progress::set_color tints it.
    Skin bar_track_skin{};
    Skin bar_fill_skin{};
    Skin ring_track_skin{};
    Skin ring_fill_skin{};
    /// A scroll bar is as thick as the thumb's picture is wide.
    Skin scroll_track_skin{};
    Skin scroll_thumb_skin{};
    /// If unset, `panel_skin`.
    Skin tooltip_skin{};
    /// In place of the focus ring, 4 points outside the widget.
    Skin focus_skin{};
    Skin stick_skin{};
    Skin stick_knob_skin{};
    Skin touch_button_skin{};

    /// Played when the player works a widget, and when a key or pad moves the focus.
    Sound click_sound{};
    Sound focus_sound{};

    /// For notes, tooltips and the counts in item slots. Zero is four fifths of `font_size`.
    float note_font_size = 0;
};

/// Gives a theme to the widgets at and below a node, now and later, unless a nearer node has one. Pass the scene to
/// theme all of it, and the scenes that are pushed over it. Throws Error, and changes nothing, for a size that is out
/// of range.
void set_theme(Node& node, const Theme& theme);
/// The theme that holds at a node.
Theme theme_of(const Node& node);

}  // namespace puck::ui
