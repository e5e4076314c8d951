#include "everything/everything.hpp"

namespace everything {

void Everything::add_widgets() {
    ui::set_theme(*this,
                  {.font_size = 14, .title_font_size = 20, .control_size = {200, 28}, .spacing = 6, .padding = 12});
    const auto menu = hud().add<ui::Menu>("Everything");
    ui::anchor(*menu, ui::Anchor::top_right, {8, 8});

    const auto text = menu->add<ui::Text>("Nothing typed", ui::TextRole::note);
    const auto field = menu->add<ui::TextField>("Type");
    field->set_name("field");
    field->on_submit([this, text, field](const std::string& typed) {
        text->set_text(typed);
        field->set_text("");
        note("submit");
    });

    const auto gauges = menu->add<ui::Row>();
    const auto ring = gauges->add<ui::ProgressRing>();
    const auto bar = gauges->add<ui::ProgressBar>();
    bar->set_size({120, 0});
    gauges->add<ui::Panel>(Vec2{20, 20});
    ring->run(act::forever(act::tween(0.0f, 1.0f, 2300ms, [ring](float share) { ring->set_value(share); })));

    const auto slide = [this, bar](float share) {
        bar->set_value(share);
        physics().set_gravity({0, -900 - 900 * share});
        note("slide");
    };
    menu->add<ui::Slider>("Gravity", 0.5f, slide)->set_name("slider");
    const auto slow_down = [this](bool is_on) {
        physics().set_speed(is_on ? 0.7f : 1);
        note("toggle");
    };
    menu->add<ui::Toggle>("Slow motion", false, slow_down)->set_name("toggle");
    const auto shake = [this] {
        camera().shake(5, 300ms);
        note("click");
    };
    menu->add<ui::Button>("Shake", shake)->set_name("button");

    const auto list = menu->add<ui::ScrollView>(Vec2{200, 90});
    list->set_name("list");
    const auto rows = list->add<ui::Column>();
    for (int row = 1; row <= 30; ++row) {
        rows->add<ui::Button>("Row " + std::to_string(row));
    }

    add_tabs(*menu);

    const auto stick = hud().add<ui::TouchStick>("move");
    stick->set_name("stick");
    ui::anchor(*stick, ui::Anchor::bottom_right, {140, 40});
    const auto jump = hud().add<ui::TouchButton>("jump", "Up");
    jump->set_name("jump");
    ui::anchor(*jump, ui::Anchor::bottom_right, {40, 60});
}

void Everything::add_tabs(ui::Menu& menu) {
    const auto tabs = menu.add<ui::Tabs>();
    tabs->set_name("tabs");
    tabs->on_change([this](int) { note("tab"); });

    const auto bag = tabs->add_page("Bag");
    const auto grid = bag->add<ui::Grid>(4);
    for (int index = 0; index < 4; ++index) {
        const auto slot = grid->add<ui::ItemSlot>(Texture{Image{8, 8, {255, 200, 0, 255}}}, std::to_string(index));
        slot->set_name("slot" + std::to_string(index));
        slot->set_tooltip("A tip");
        slot->on_drop([this, slot](ui::ItemSlot& from) {
            slot->set_text(from.text());
            note("drop");
        });
    }
    bag->add<ui::Choice>("", ui::Choice::Options{"One", "Two", "Three"}, 0, [this](int) { note("choose"); })
        ->set_name("choice");

    const auto keys = tabs->add_page("Keys");
    input().bind("wave", {Key::w, PadButton::west});
    const auto rebind = keys->add<ui::RebindButton>("Wave", "wave");
    rebind->set_name("rebind");
    rebind->on_change([this] { note("key " + input().display_name("wave")); });
    const auto add_row = [this](ui::Row& row, int index) {
        row.add<ui::Text>(std::to_string(index) + ' ' + input().display_name("wave"), ui::TextRole::note);
    };
    keys->add<ui::List>(Vec2{0, 34}, 5000, 14.0f, add_row)->set_name("long");
}

}  // namespace everything
