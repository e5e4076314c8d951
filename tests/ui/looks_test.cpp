#include "support/golden.hpp"
#include "ui_game.hpp"

namespace puck::testing {
namespace {

/// Every widget, with one button hovered, one pressed and one disabled.
void show_gallery(UiGame& game) {
    game.scene->set_background(Color::from_hex(0x141A2B));
    const auto menu = game.scene->add<ui::Menu>("Settings");
    ui::anchor(*menu, ui::Anchor::left, {20, 0});
    menu->add<ui::Slider>("Music", 0.7f);
    menu->add<ui::Toggle>("Full screen", true);
    menu->add<ui::Toggle>("Shake");
    menu->add<ui::TextField>("Your name");
    menu->add<ui::Button>("Done")->set_primary(true);
    menu->add<ui::Text>("Saved as you go", ui::TextRole::note);

    const auto side = game.add_at<ui::Column>({460, 240});
    const auto row = side->add<ui::Row>();
    const auto hovered = row->add<ui::Button>("Hover");
    const auto pressed = row->add<ui::Button>("Held");
    row->add<ui::ProgressRing>(0.7f);
    side->add<ui::ProgressBar>(0.4f);
    const auto list = side->add<ui::ScrollView>(Vec2{0, 190}, ui::BoxOptions{.framed = true});
    for (int level = 1; level <= 8; ++level) {
        list->add<ui::Button>("Level " + std::to_string(level))->set_enabled(level < 3);
    }
    list->set_offset({0, 30});
    const auto pads = side->add<ui::Row>();
    const auto stick = pads->add<ui::TouchStick>("move");
    pads->add<ui::TouchButton>("fire", "Fire");
    game.app.tick();

    game.down(pressed->world_position(), 1);
    game.down(stick->world_position() + Vec2{30, 30}, 2);
    game.move(hovered->world_position());
    game.tap(Key::tab);
    game.app.advance(200ms);
}

}  // namespace

TEST(UiLooks, Gallery) {
    UiGame game{{.size = {600, 480}}};
    show_gallery(game);
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "ui_gallery"));
}

TEST(UiLooks, FieldsAtAnOddScale) {
    UiGame game{{.size = {280, 180}, .pixel_ratio = 2.5f}};
    const auto column = game.add_at<ui::Column>({140, 90});
    column->add<ui::TextField>()->set_text("A line that is far too long to fit the field");
    const auto field = column->add<ui::TextField>();
    column->add<ui::Button>("Turned")->set_rotation(3_deg);
    field->set_text("<b>plain</b> text");
    field->set_selection({3, 8});
    field->focus();
    game.app.tick();
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "ui_selection"));
    game.input.compose("über");
    game.app.tick();
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "ui_composition"));
}

TEST(UiLooks, ANineSliceKeepsItsCorners) {
    constexpr Pixel corner{255, 0, 0, 255};
    constexpr Pixel middle{0, 0, 255, 255};
    Image picture{12, 12, middle};
    picture.paste(Image{4, 4, corner}, 0, 0);
    UiGame game;
    game.scene->set_default_filter(Filter::nearest);
    game.add_at<ui::Panel>({200, 200}, Vec2{200, 100}, ui::Skin{Texture{picture}, ui::Insets::all(4)});
    const Image frame = game.app.screenshot();
    EXPECT_EQ(pixel_at(frame, {103, 246}), corner);
    EXPECT_EQ(pixel_at(frame, {104, 246}), middle);
    EXPECT_EQ(pixel_at(frame, {103, 245}), middle);
    EXPECT_EQ(pixel_at(frame, {299, 150}), middle);
    EXPECT_NE(pixel_at(frame, {300, 150}), middle);
}

TEST(UiLooks, AMenuSharesADrawCallWithSprites) {
    UiGame game;
    game.scene->add<Sprite>(Texture{Image{8, 8, {255, 0, 0, 255}}});
    const auto menu = game.scene->add<ui::Menu>("Title");
    menu->add<ui::Button>("Play");
    menu->add<ui::Slider>("Music");
    menu->add<ui::TextField>("Name");
    game.app.tick();
    game.app.render();
    game.app.render();
    EXPECT_EQ(game.app.stats().draw_calls, 1);
}

}  // namespace puck::testing
