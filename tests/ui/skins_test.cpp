#include "ui_game.hpp"

#include <algorithm>

namespace puck::testing {
namespace {

Pixel shade_of(int number) {
    return {255, static_cast<std::uint8_t>(7 * number), 1, 255};
}

Texture swatch(int number) {
    return Texture{Image{8, 8, shade_of(number)}};
}

TEST(UiSkins, EachStateHasItsPictureAndFallsBack) {
    UiGame game;
    game.scene->set_default_filter(Filter::nearest);
    ui::Theme theme{.button_skin = {swatch(0), {}, {swatch(1), swatch(2), swatch(3), swatch(4)}}};
    ui::set_theme(*game.scene, theme);
    const auto button = game.add_at<ui::Button>({200, 200});
    const auto shown = [&] {
        game.app.advance(200ms);
        return pixel_at(game.app.screenshot(), {200, 200});
    };
    EXPECT_EQ(shown(), shade_of(0));
    game.move({200, 200});
    EXPECT_EQ(shown(), shade_of(1));
    game.down({200, 200});
    EXPECT_EQ(shown(), shade_of(2));
    game.up({200, 200});
    game.move({0, 0});
    button->focus();
    game.tap(Key::tab);
    EXPECT_EQ(shown(), shade_of(3));
    theme.button_skin.states.focused = {};
    ui::set_theme(*game.scene, theme);
    EXPECT_EQ(shown(), shade_of(1));
    button->set_enabled(false);
    EXPECT_EQ(shown(), shade_of(4));

    theme.tab_skin = {{}, ui::Insets::all(4), {.hover = swatch(0)}};
    EXPECT_TRUE(throws([&] { ui::set_theme(*game.scene, theme); }, "the tab skin's border"));
}

TEST(UiSkins, EveryPartTakesOne) {
    ui::Theme t{.control_size = {200, 30}, .spacing = 6};
    const std::vector<ui::Skin*> skins{
        &t.button_skin,    &t.panel_skin,        &t.primary_button_skin, &t.row_skin,         &t.toggle_off_skin,
        &t.toggle_on_skin, &t.slider_track_skin, &t.slider_fill_skin,    &t.slider_knob_skin, &t.previous_skin,
        &t.next_skin,      &t.tab_skin,          &t.selected_tab_skin,   &t.slot_skin,        &t.field_skin,
        &t.selection_skin, &t.caret_skin,        &t.bar_track_skin,      &t.bar_fill_skin,    &t.ring_track_skin,
        &t.ring_fill_skin, &t.scroll_track_skin, &t.scroll_thumb_skin,   &t.tooltip_skin,     &t.focus_skin,
        &t.stick_skin,     &t.stick_knob_skin,   &t.touch_button_skin};
    for (int index = 0; index < std::ssize(skins); ++index) {
        *skins[index] = {swatch(index), {}, {.hover = swatch(index)}};
    }
    Image frame_only{8, 8};
    frame_only.paste(Image{8, 2, shade_of(24)}, 0, 0);
    t.focus_skin = {Texture{frame_only}, ui::Insets::all(2)};

    UiGame game{{.size = {480, 400}}};
    game.scene->set_default_filter(Filter::nearest);
    ui::set_theme(*game.scene, t);
    const auto grid = game.scene->add<ui::Menu>()->add<ui::Grid>(2);
    const auto field = grid->add<ui::TextField>();
    field->set_text("Some text");
    field->set_selection({0, 4});
    field->set_tooltip("Tip");
    grid->add<ui::Button>();
    grid->add<ui::Text>("Under the tooltip");
    grid->add<ui::ItemSlot>();
    grid->add<ui::Toggle>("", true);
    grid->add<ui::Toggle>();
    grid->add<ui::Slider>("", 0.5f);
    grid->add<ui::Choice>("", ui::Choice::Options{"a"});
    const auto tabs = grid->add<ui::Tabs>();
    tabs->add_page("a")->add<ui::ProgressBar>(0.5f);
    tabs->add_page("b");
    grid->add<ui::ProgressRing>(0.4f);
    grid->add<ui::List>(Vec2{0, 60}, 9, 20.0f, nullptr);
    const auto row = grid->add<ui::Row>();
    row->add<ui::TouchStick>("move");
    row->add<ui::TouchButton>("fire");
    row->add<ui::Button>()->set_primary(true);
    game.app.advance(1100ms);

    const Image frame = game.app.screenshot();
    for (int index = 0; index < std::ssize(skins); ++index) {
        EXPECT_GT(std::ranges::count(frame.pixels(), shade_of(index)), 0) << "skin " << index;
    }
}

TEST(UiSkins, AFillIsCutOffAtTheValue) {
    UiGame game;
    game.scene->set_default_filter(Filter::nearest);
    Image halves{8, 8, shade_of(1)};
    halves.paste(Image{4, 8, shade_of(2)}, 4, 0);
    ui::set_theme(*game.scene, {.bar_track_skin = {swatch(0)},
                                .bar_fill_skin = {Texture{halves}},
                                .ring_track_skin = {swatch(0)},
                                .ring_fill_skin = {Texture{halves}}});
    game.add_at<ui::ProgressBar>({200, 100}, 0.75f);
    game.add_at<ui::ProgressRing>({200, 200}, 0.75f);
    const Image frame = game.app.screenshot();
    EXPECT_EQ(pixel_at(frame, {198, 100}), shade_of(1));
    EXPECT_EQ(pixel_at(frame, {258, 100}), shade_of(2));
    EXPECT_EQ(pixel_at(frame, {262, 100}), shade_of(0));
    EXPECT_EQ(pixel_at(frame, {210, 190}), shade_of(2));
    EXPECT_EQ(pixel_at(frame, {190, 190}), shade_of(1));
    EXPECT_EQ(pixel_at(frame, {190, 210}), shade_of(0));
}

TEST(UiTheme, CarriesIntoPushedScenesButNotIntoOneThatReplaces) {
    struct Bare : Scene {};
    struct WithButton : Scene {
        Ref<ui::Button> button = add<ui::Button>();
        float first_height = button->size().y;
    };
    UiGame game;
    Director& director = game.app.director();
    ui::set_theme(*game.scene, {.control_size = {100, 30}});
    director.push<Bare>();
    game.app.tick();
    EXPECT_EQ(ui::theme_of(*director.scene()).control_size.y, 30);
    director.push<WithButton>();
    game.app.tick();
    const auto top = director.scene().as<WithButton>();
    EXPECT_EQ(top->first_height, 30);
    ui::set_theme(*game.scene, {.control_size = {100, 50}});
    game.app.tick();
    EXPECT_EQ(top->button->size().y, 50);

    director.restart<WithButton>();
    game.app.tick();
    EXPECT_EQ(director.scene().as<WithButton>()->first_height, 44);
}

}  // namespace
}  // namespace puck::testing
