#include "ui/theme.hpp"

#include "core/format.hpp"
#include "core/require.hpp"
#include "ui/context.hpp"

#include <puck/assets/sprite_sheet.hpp>

#include <algorithm>

namespace puck::ui {
namespace {

/// Far past any screen, and small enough that no sum of lengths overflows.
constexpr double largest_theme_length = 1e5;

constexpr std::pair<Skin Theme::*, const char*> theme_skins[] = {
    {&Theme::button_skin, "button"},
    {&Theme::panel_skin, "panel"},
    {&Theme::primary_button_skin, "primary button"},
    {&Theme::row_skin, "row"},
    {&Theme::toggle_off_skin, "toggle off"},
    {&Theme::toggle_on_skin, "toggle on"},
    {&Theme::slider_track_skin, "slider track"},
    {&Theme::slider_fill_skin, "slider fill"},
    {&Theme::slider_knob_skin, "slider knob"},
    {&Theme::previous_skin, "previous"},
    {&Theme::next_skin, "next"},
    {&Theme::tab_skin, "tab"},
    {&Theme::selected_tab_skin, "selected tab"},
    {&Theme::slot_skin, "slot"},
    {&Theme::field_skin, "field"},
    {&Theme::selection_skin, "selection"},
    {&Theme::caret_skin, "caret"},
    {&Theme::bar_track_skin, "bar track"},
    {&Theme::bar_fill_skin, "bar fill"},
    {&Theme::ring_track_skin, "ring track"},
    {&Theme::ring_fill_skin, "ring fill"},
    {&Theme::scroll_track_skin, "scroll track"},
    {&Theme::scroll_thumb_skin, "scroll thumb"},
    {&Theme::tooltip_skin, "tooltip"},
    {&Theme::focus_skin, "focus"},
    {&Theme::stick_skin, "stick"},
    {&Theme::stick_knob_skin, "stick knob"},
    {&Theme::touch_button_skin, "touch button"},
};

void check_theme(const Theme& theme) {
    for (const float size : {theme.font_size, theme.title_font_size}) {
        require_within(size, 1, largest_theme_length, "ui::set_theme: a font size");
    }
    if (theme.note_font_size != 0)
        require_within(theme.note_font_size, 1, largest_theme_length, "ui::set_theme: a font size");
    for (const float side : {theme.control_size.x, theme.control_size.y}) {
        require_within(side, 1, largest_theme_length, "ui::set_theme: a side of the control size");
    }
    require_within(theme.corner_radius, 0, largest_theme_length, "ui::set_theme: the corner radius");
    require_within(theme.spacing, 0, largest_theme_length, "ui::set_theme: the spacing");
    require_within(theme.padding, 0, largest_theme_length, "ui::set_theme: the padding");
    for (const Color color : {theme.text, theme.muted_text, theme.accent, theme.text_on_accent, theme.button,
                              theme.panel, theme.well, theme.border, theme.focus_ring}) {
        require_finite(color, "ui::set_theme: a colour");
    }
    for (const auto& [skin, name] : theme_skins) {
        require_valid(theme.*skin, format_text("ui::set_theme: the {} skin's border", name).c_str());
    }
}

}  // namespace

Skin::Skin(const SheetSlice& slice, SkinStates others) : texture{slice.texture}, states{std::move(others)} {
    if (!slice.center) return;
    const Vec2 beyond = texture.size() - slice.center->max;
    const auto edge = [](float width) { return std::max(width, 0.0f); };
    border = {edge(slice.center->min.x), edge(beyond.x), edge(slice.center->min.y), edge(beyond.y)};
}

Skin::Skin(const Skin& other) = default;
Skin::Skin(Skin&& other) noexcept = default;
Skin& Skin::operator=(const Skin& other) = default;
Skin& Skin::operator=(Skin&& other) noexcept = default;
Skin::~Skin() = default;

void require_length(float length, const char* what) {
    require_not_negative(length, what);
    require_within(length, 0, 1e7, what);
}

void require_valid(const Insets& insets, const char* what) {
    for (const float width : {insets.left, insets.right, insets.bottom, insets.top}) {
        require_length(width, what);
    }
}

void require_valid(const Skin& skin, const char* what) {
    require_valid(skin.border, what);
    const Vec2 taken{skin.border.left + skin.border.right, skin.border.bottom + skin.border.top};
    const SkinStates& states = skin.states;
    for (const Texture* picture : {&skin.texture, &states.hover, &states.pressed, &states.focused, &states.disabled}) {
        const Vec2 size = picture->size();
        if (!*picture || (taken.x < size.x && taken.y < size.y)) continue;
        fail("{} takes {} of a texture of {} points, which leaves no middle to stretch", what, taken, size);
    }
}

void set_theme(Node& node, const Theme& theme) {
    check_theme(theme);
    Context::of(node).set_theme(node, theme);
}

Theme theme_of(const Node& node) {
    const Context* context = attached_part<Context>(node.scene());
    if (context != nullptr) return *context->theme_at(detail::slot_of(node));
    const Context* below = Context::below(detail::stage_of(node));
    return below != nullptr ? *below->theme_at(detail::root_slot) : Theme{};
}

}  // namespace puck::ui
