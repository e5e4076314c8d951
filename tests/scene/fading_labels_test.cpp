#include <puck/scene/label.hpp>

#include "support/game.hpp"
#include "support/golden.hpp"

namespace puck::testing {
namespace {

using namespace puck::literals;

class FadingLabels : public ::testing::Test, public TestGame {
protected:
    FadingLabels() : TestGame{{.size = {320, 200}}} { scene->set_background(colors::blue); }

    Ref<Label> number(int value, Vec2 place, float size, Color color = colors::yellow) {
        const LabelStyle style{.font_size = size, .color = color, .outline = {3, colors::red}, .shadow = {{2, -2}}};
        const Ref<Label> label = scene->add<Label>(std::to_string(value), style);
        label->set_position(place);
        return label;
    }

    /// The most that a pixel, with the last label at `alpha`, is off a blend of the frames without it and with it
    /// opaque.
    int fading_error(Label& label, float alpha) {
        label.set_alpha(0);
        const Image without = app.screenshot();
        label.set_alpha(1);
        const Image opaque = app.screenshot();
        label.set_alpha(alpha);
        const Image faded = app.screenshot();
        EXPECT_FALSE(without == opaque);
        int error = 0;
        for (std::size_t index = 0; index < faded.pixels().size(); ++index) {
            const auto mix = [&](std::uint8_t Pixel::* channel) {
                const auto from = static_cast<float>(without.pixels()[index].*channel);
                return static_cast<std::uint8_t>(from +
                                                 (static_cast<float>(opaque.pixels()[index].*channel) - from) * alpha);
            };
            error = std::max(error,
                             difference(faded.pixels()[index], {mix(&Pixel::r), mix(&Pixel::g), mix(&Pixel::b), 255}));
        }
        return error;
    }
};

TEST_F(FadingLabels, TwoHundredAmongSpritesShareADrawCall) {
    std::vector<Ref<Label>> labels;
    const Texture monster{Image{4, 4, {0, 255, 0, 255}}};
    for (int index = 0; index < 200; ++index) {
        scene->add<Sprite>(monster)->set_position({index, 50});
        labels.push_back(number(index * 37, {20 + index % 20 * 14, 20 + index / 20 * 16}, 12));
        if (index % 7 == 0) labels.back()->set_rotation(20_deg);
    }
    for (int frame = 0; frame < 3; ++frame) {
        for (std::size_t index = 0; index < labels.size(); ++index) {
            labels[index]->set_alpha(static_cast<float>((index + frame) % 5 + 1) / 5);
            if (index % 9 == 0) labels[index]->set_scale(1 + static_cast<float>(frame) / 4);
        }
        app.render();
        EXPECT_EQ(app.stats().draw_calls, 1);
    }
}

TEST_F(FadingLabels, EachFadesAsOnePictureOverThoseBefore) {
    number(888, {150, 105}, 40, colors::green)->set_alpha(0.7f);
    EXPECT_LE(fading_error(*number(1234, {160.3f, 100.6f}, 40), 0.5f), 3);
    EXPECT_LE(fading_error(*number(77, {5, 195}, 13), 0.25f), 3) << "over the view's edge";
    EXPECT_LE(fading_error(*number(1234, {160, 100}, 200), 0.5f), 3) << "too large for a stamp";

    const Ref<Label> emoji = number(0, {100, 50}, 30);
    emoji->set_text("9😀");
    EXPECT_LE(fading_error(*emoji, 0.5f), 8);
}

TEST_F(FadingLabels, AShadowAloneDoesNotShowThroughTheLetters) {
    const Ref<Label> label = number(1234, {160, 100}, 40);
    label->set_outline({});
    EXPECT_LE(fading_error(*label, 0.5f), 3);
}

TEST_F(FadingLabels, ChangesShowWhileTheyFade) {
    const Ref<Label> label = number(12, {160, 100}, 30);
    EXPECT_LE(fading_error(*label, 0.5f), 3);
    label->set_color(colors::white);
    EXPECT_LE(fading_error(*label, 0.5f), 3);
    label->set_text("21");
    label->set_scale(1.5f);
    EXPECT_LE(fading_error(*label, 0.5f), 3);
}

TEST_F(FadingLabels, TurnedAndMirrored) {
    for (int column = 0; column < 2; ++column) {
        const Ref<Node> group = scene->add<Node>();
        group->set_position({column * 160, 0});
        group->set_alpha(column == 0 ? 1 : 0.6f);
        const LabelStyle style{.outline = {2, colors::black}};
        const Ref<Label> turned = group->add<Label>("1250", style);
        turned->set_position({80, 140});
        turned->set_rotation(25_deg);
        const Ref<Label> mirrored = group->add<Label>("1250", style);
        mirrored->set_position({80, 50});
        mirrored->set_scale({-1.5f, 1});
    }
    EXPECT_TRUE(matches_golden(app.screenshot(), "label_fading"));
}

}  // namespace
}  // namespace puck::testing
