// Widgets, layout and on-screen controls.

#include "random/bind.hpp"

namespace puck::random {
namespace {

using namespace ui;

void add_widget_makers(Api& api) {
    api.values({
        enumeration<Align::stretch>("Align"),
        enumeration<Anchor::bottom_right>("Anchor"),
        enumeration<TextRole::note>("TextRole"),
        PUCK_OPTIONS(Insets, o.left, o.right, o.bottom, o.top),
        PUCK_OPTIONS(SkinStates, o.hover, o.pressed, o.focused, o.disabled),
        PUCK_OPTIONS(Skin, o.texture, o.border, o.states),
        PUCK_OPTIONS(BoxOptions, o.spacing, o.padding, o.align, o.justify, o.framed),
        PUCK_OPTIONS(SliderRange, o.min, o.max, o.step),
        PUCK_OPTIONS(TextSelection, o.anchor, o.caret),
        PUCK_OPTIONS(TouchButtonOptions, o.player, o.value),
        PUCK_OPTIONS(Theme, o.font, o.font_size, o.title_font_size, o.accent, o.control_size, o.corner_radius,
                     o.spacing, o.padding, o.button_skin, o.panel_skin, o.toggle_on_skin, o.slider_knob_skin,
                     o.next_skin, o.bar_fill_skin, o.ring_fill_skin, o.scroll_thumb_skin, o.click_sound, o.focus_sound,
                     o.note_font_size),
    });
    api.makers({
        adding<Button, std::string, std::function<void()>>("add<Button>"),
        adding<Toggle, std::string, bool, std::function<void(bool)>>("add<Toggle>"),
        adding<Slider, std::string, float, std::function<void(float)>, SliderRange>("add<Slider>"),
        adding<TextField, std::string>("add<TextField>"),
        adding<Text, std::string, TextRole, TextAlign>("add<Text>"),
        adding<Panel, Vec2, Skin>("add<Panel>"),
        adding<ProgressBar, float>("add<ProgressBar>"),
        adding<ProgressRing, float>("add<ProgressRing>"),
        adding<Row, BoxOptions>("add<Row>"),
        adding<Column, BoxOptions>("add<Column>"),
        adding<Menu, std::string, BoxOptions>("add<Menu>"),
        adding<ScrollView, Vec2, BoxOptions>("add<ScrollView>"),
        adding<Grid, int, BoxOptions>("add<Grid>"),
        adding<Tabs, BoxOptions>("add<Tabs>"),
        PUCK_CALL(Tabs::add_page),
        adding<Choice, Phrase, Choice::Options, int, std::function<void(int)>>("add<Choice>"),
        adding<ItemSlot, Texture, Phrase>("add<ItemSlot>"),
        bound("add<List>",
              [](Node& parent, Vec2 size, int count, const std::function<void()>& call) {
                  // Only the first row calls back, or a list whose rows add lists would never end.
                  return parent.add<List>(size, count, 40.0f, [call](Row& row, int index) {
                      row.add<Button>("a");
                      if (index == 0) call();
                  });
              }),
        bound("add<RebindButton>",
              [](Node& parent, int player, InputDevice device) {
                  add_menu_controls(parent.input());
                  return parent.add<RebindButton>("a", "ui_accept", RebindOptions{.player = player, .device = device});
              }),
        adding<TouchControls>("add<TouchControls>"),
        adding<TouchStick, std::string, int>("add<TouchStick>"),
        adding<TouchButton, std::string, std::string, TouchButtonOptions>("add<TouchButton>"),
        bound("add<Button>", [](Box& box, const std::function<void()>& call) { return box.add<Button>("a", call); }),
    });
}

void add_menu_changes(Api& api) {
    api.changes({
        PUCK_CALL(Widget::on_hover),
        PUCK_CALL(Widget::on_focus),
        PUCK_CALL(Widget::set_tooltip),
        PUCK_CALL(Grid::set_columns),
        PUCK_CALL(Tabs::on_change),
        PUCK_CALL(Tabs::set_index),
        PUCK_CALL(Choice::on_change),
        PUCK_CALL(Choice::set_options),
        PUCK_CALL(Choice::set_index),
        PUCK_CALL(List::set_count),
        PUCK_CALL(List::refresh),
        PUCK_CALL(List::scroll_to_row),
        PUCK_CALL(List::focus_row),
        PUCK_CALL(ItemSlot::on_click),
        PUCK_CALL(ItemSlot::set_icon),
        PUCK_CALL(ItemSlot::set_draggable),
        PUCK_CALL(RebindButton::on_change),
        PUCK_CALL(RebindButton::set_prompt),
        PUCK_CALL(TouchButton::set_icon),
        PUCK_CALL(add_menu_controls),
        *api.named("Languages::set_current"),
        bound("on_drop",
              [](ItemSlot& slot, const std::function<void()>& call) { slot.on_drop([call](ItemSlot&) { call(); }); }),
        bound("set_accepts",
              [](ItemSlot& slot, const std::function<bool()>& call) {
                  slot.set_accepts([call](const ItemSlot&) { return call(); });
              }),
    });
    api.properties({PUCK_CALL(Tabs::index), PUCK_CALL(Choice::index), PUCK_CALL(List::count),
                    PUCK_CALL(ItemSlot::is_carried), PUCK_CALL(RebindButton::is_waiting)});
}

}  // namespace

void add_ui(Api& api) {
    api.subject("widgets", 15);
    add_widget_makers(api);
    add_menu_changes(api);
    api.changes({
        PUCK_CALL(Widget::set_size),
        PUCK_CALL(Widget::set_enabled),
        PUCK_CALL(Widget::focus),
        PUCK_CALL(Widget::focus),
        PUCK_CALL(Widget::release_focus),
        PUCK_CALL(Button::on_click),
        PUCK_CALL(Button::set_text),
        PUCK_CALL(Button::set_icon),
        PUCK_CALL(Button::set_primary),
        PUCK_CALL(Toggle::on_change),
        PUCK_CALL(Toggle::set_text),
        PUCK_CALL(Toggle::set_on),
        PUCK_CALL(Slider::on_change),
        PUCK_CALL(Slider::set_text),
        PUCK_CALL(Slider::set_value),
        PUCK_CALL(Slider::set_range),
        PUCK_CALL(TextField::on_change),
        PUCK_CALL(TextField::on_submit),
        PUCK_CALL(TextField::set_text),
        PUCK_CALL(TextField::set_placeholder),
        PUCK_CALL(TextField::set_max_length),
        PUCK_CALL(TextField::set_selection),
        PUCK_CALL(Text::set_text),
        PUCK_CALL(Panel::set_skin),
        PUCK_CALL(Progress::set_value),
        PUCK_CALL(Progress::set_color),
        PUCK_CALL(Box::set_options),
        PUCK_CALL(Menu::on_back),
        PUCK_CALL(ScrollView::set_offset),
        PUCK_CALL(ScrollView::scroll_to),
        PUCK_CALL(anchor),
        PUCK_CALL(anchor_for_touch),
        PUCK_CALL(remove_anchor),
        PUCK_CALL(set_theme),
    });
    for (int copy = 0; copy < 3; ++copy) {
        api.changes({*api.named("tap a node"), *api.named("drag"), *api.named("tap a key"),
                     PUCK_CALL(InputDriver::type), PUCK_CALL(InputDriver::scroll)});
    }
    api.properties({PUCK_CALL(Widget::size), PUCK_CALL(Widget::has_focus), PUCK_CALL(Slider::value),
                    PUCK_CALL(Progress::value), PUCK_CALL(TextField::text), PUCK_CALL(ScrollView::offset),
                    PUCK_CALL(TouchStick::value)});
    api.questions({
        PUCK_CALL(Button::is_down),
        PUCK_CALL(Toggle::is_on),
        PUCK_CALL(TextField::selection),
        PUCK_CALL(TextField::composition),
        PUCK_CALL(ScrollView::max_offset),
        PUCK_CALL(TouchButton::is_down),
        PUCK_CALL(focused_widget),
        PUCK_CALL(theme_of),
    });
}

}  // namespace puck::random
