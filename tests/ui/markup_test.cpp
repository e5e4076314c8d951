#include "ui_game.hpp"

#include <puck/assets/assets.hpp>

namespace puck::testing {
namespace {

TEST(UiMarkup, WavesAndShakesMoveUnlessTheWidgetIsPaused) {
    UiGame game;
    for (const char* words : {"[wave]moving[/wave]", "[shake=3]moving[/shake]"}) {
        const auto text = game.add_at<ui::Text>({200, 200}, markup(words));
        const Image first = game.app.screenshot();
        text->set_paused(true);
        game.app.advance(200ms);
        EXPECT_TRUE(game.app.screenshot() == first);
        text->set_paused(false);
        game.app.advance(200ms);
        EXPECT_FALSE(game.app.screenshot() == first);
        text->remove();
    }
}

TEST(UiMarkup, ACaptionThatIsCutAtAPictureEndsInDots) {
    UiGame game;
    game.app.assets().add_texture("heart", Texture{Image{8, 8, {255, 0, 0, 255}}});
    ui::set_theme(*game.scene, {.font_size = 24, .text = {0, 1, 0}});
    std::string hearts;
    for (int count = 0; count < 20; ++count) {
        hearts += "[img=heart]";
    }
    game.add_at<ui::Button>({200, 200}, markup(hearts))->set_size({100, 26});
    const Image frame = game.app.screenshot();
    int green = 0;
    for (int y = 187; y < 213; ++y) {
        for (int x = 150; x < 250; ++x) {
            green += frame.pixel(x, y).g > frame.pixel(x, y).b + 60 ? 1 : 0;
        }
    }
    EXPECT_GT(green, 0);
}

TEST(UiMarkup, AChoiceKeepsItsOptionsIfAPictureIsMissing) {
    UiGame game;
    const auto choice = game.add_at<ui::Choice>({200, 200}, "", ui::Choice::Options{"a", "b", "c"}, 2);
    const Image before = game.app.screenshot();
    EXPECT_THROW(choice->set_options({markup("[img=missing]")}), Error);
    EXPECT_TRUE(game.app.screenshot() == before);
}

}  // namespace
}  // namespace puck::testing
