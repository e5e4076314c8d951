#include "effects/pictures.hpp"

#include <puck/scene/label.hpp>

namespace puck::testing {
namespace {

TEST(TextEffects, AreDrawnAtTheDensityOfAHiDpiDisplay) {
    const auto picture = [](float pixel_ratio, float enlargement) {
        DarkGame game{Vec2{160, 70} * enlargement, pixel_ratio};
        game.scene->set_background(Color::from_hex(0x3060a0));
        const auto title = game.put<Label>(Vec2{80, 46} * enlargement, "Score 120",
                                           LabelStyle{.font_size = 26 * enlargement,
                                                      .outline = {1.5f * enlargement},
                                                      .shadow = {Vec2{2, -2} * enlargement}});
        title->set_spans({{.begin = 6, .color = colors::yellow}});
        game.put<Label>(Vec2{80, 14} * enlargement, "small print stays crisp",
                        LabelStyle{.font_size = 9 * enlargement});
        return game.app.screenshot();
    };
    const Image dense = picture(2, 1);
    EXPECT_TRUE(matches_golden(dense, "label_hidpi"));
    EXPECT_TRUE(matches_golden(picture(1, 2), "label_hidpi"));
}

TEST(TextEffects, OutlineDoesNotShowThroughFadedLetters) {
    DarkGame game;
    const auto label = game.put<Label>(
        {100.3, 50.2}, "Hit!", LabelStyle{.font_size = 60, .color = colors::red, .outline = {6, colors::green}});
    const Image opaque = game.app.screenshot();
    label->set_alpha(0.5f);
    const Image faded = game.app.screenshot();
    int worst = 0;
    for (std::size_t index = 0; index < faded.pixels().size(); ++index) {
        const Color half = lerp(colors::black, Color::from_pixel(opaque.pixels()[index]), 0.5f);
        worst = std::max(worst, difference(faded.pixels()[index], half.to_pixel()));
    }
    EXPECT_LE(worst, 2);
    EXPECT_NEAR(reddest(faded), 128, 1);
}

}  // namespace
}  // namespace puck::testing
