#include "lantern/look.hpp"

namespace lantern {
namespace {

ui::Theme make_theme(Assets& assets) {
    const auto picture = [&](const std::string& name) { return assets.texture("ui/" + name); };
    const auto skin = [&](const std::string& name, float border = 0, const ui::SkinStates& states = {}) {
        return ui::Skin{picture(name), ui::Insets::all(border), states};
    };
    const auto button = [&](const std::string& name) {
        return skin(name, 3, {.hover = picture(name + "_hover"), .pressed = picture(name + "_pressed")});
    };

    ui::Theme theme;
    theme.font = assets.font("letters");
    theme.font_size = 10;
    theme.title_font_size = 20;
    theme.text = cream;
    theme.muted_text = lilac;
    theme.accent = gold;
    theme.text_on_accent = ink;
    theme.control_size = {110, 20};
    theme.spacing = 4;
    theme.padding = 10;
    theme.button_skin = button("button");
    theme.primary_button_skin = button("primary");
    theme.panel_skin = skin("panel", 8);
    theme.row_skin = skin("row", 3, {.hover = picture("row_hover")});
    theme.toggle_off_skin = skin("off");
    theme.toggle_on_skin = skin("on");
    theme.slider_track_skin = theme.bar_track_skin = theme.scroll_track_skin = skin("track", 2);
    theme.slider_fill_skin = theme.bar_fill_skin = theme.scroll_thumb_skin = skin("fill", 2);
    theme.slider_knob_skin = skin("knob");
    theme.previous_skin = skin("previous");
    theme.next_skin = skin("next");
    theme.tab_skin = skin("tab", 3, {.hover = picture("tab_hover")});
    theme.selected_tab_skin = skin("tab_selected", 3);
    theme.slot_skin = skin("slot", 3, {.hover = picture("slot_hover")});
    theme.field_skin = skin("slot", 3);
    theme.tooltip_skin = skin("tooltip", 3);
    theme.focus_skin = skin("focus", 7);
    theme.stick_skin = skin("stick");
    theme.stick_knob_skin = skin("stick_knob");
    theme.touch_button_skin = skin("touch", 0, {.pressed = picture("touch_pressed")});
    theme.click_sound = assets.sound("sounds/click");
    theme.focus_sound = assets.sound("sounds/focus");
    return theme;
}

}  // namespace

void use_look(Scene& scene) {
    scene.set_background(ink);
    scene.set_default_filter(Filter::nearest);
    ui::set_theme(scene, make_theme(scene.assets()));
}

Ref<ui::Menu> add_overlay_menu(Scene& scene, const Phrase& title, const ui::BoxOptions& box) {
    scene.set_overlay(true);
    scene.set_background(ink.with_alpha(0.6f));
    scene.set_default_filter(Filter::nearest);
    const auto menu = scene.hud().add<ui::Menu>(title, box);
    ui::anchor_for_touch(*menu, ui::Anchor::center, {4, 4});
    return menu;
}

Ref<Label> add_text(Node& parent, const Phrase& text, Color color, TextAlign align) {
    const Font font = parent.assets().font("letters");
    return parent.add<Label>(
        text, LabelStyle{.font = font, .font_size = 10, .color = color, .align = align, .outline = {1, ink}});
}

Ref<Sprite> add_animated(Node& parent, const std::string& sheet) {
    const auto sprite = parent.add<Sprite>();
    sprite->set_clips(Clips{parent.assets().sheet(sheet)});
    sprite->play(sprite->clips().names().front());
    return sprite;
}

void show_standing(Sprite& sprite, const std::string& prop) {
    sprite.set_texture("props/" + prop);
    sprite.set_anchor({0.5, 8 / sprite.size().y});
}

EmitterOptions fireflies(Rect area, float per_second) {
    EmitterOptions specks;
    specks.rate = per_second;
    specks.lifetime = {4s, 1s};
    specks.prewarm = 4s;
    specks.area = EmissionArea::rect(area);
    specks.speed = {6, 4};
    specks.shape = ParticleShape::square;
    specks.size = {1, 1};
    specks.color = {Color::from_hex(0xE8F890)};
    specks.alpha.keyframes = {{0, 0}, {0.3f, 1}, {0.5f, 0.3f}, {0.7f, 1}, {1, 0}};
    return specks;
}

Action bobbing(float height, Seconds period) {
    const Action up = ease::sine_in_out(act::move_by({0, height}, period / 2));
    return act::forever(act::sequence(up, up.reversed()));
}

}  // namespace lantern
