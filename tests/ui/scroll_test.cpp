#include "ui_game.hpp"

#include <puck/actions/appearance.hpp>
#include <puck/effects/effect_node.hpp>

namespace puck::testing {
namespace {

/// A view from y = 150 to 250 on twenty buttons, each 40 high.
struct ListGame : UiGame {
    ListGame() {
        for (int index = 0; index < 20; ++index) {
            buttons.push_back(button(*list, std::to_string(index)));
            buttons.back()->set_size({0, 40});
        }
        app.tick();
    }

    bool shows(const Node& node) const { return list->world_bounds().contains(node.world_bounds()); }

    Ref<ui::ScrollView> list = add_at<ui::ScrollView>({200, 200}, Vec2{200, 100},
                                                      ui::BoxOptions{.spacing = 0, .padding = ui::Insets{.right = 14}});
    std::vector<Ref<ui::Button>> buttons;
};

}  // namespace

TEST(ScrollView, ClippedChildrenTakeNoPresses) {
    ListGame game;
    ASSERT_TRUE(game.buttons[3]->world_bounds().contains(Vec2{200, 110}));
    game.tap(Vec2{200, 110});
    EXPECT_EQ(game.scene->presses, 1);
    EXPECT_FALSE(game.scene->node_at({200, 110}));

    game.list->set_offset({50, 100});
    game.app.tick();
    game.tap(Vec2{200, 210});
    EXPECT_EQ(game.clicks, "3");
}

TEST(ScrollView, ATurnedViewClipsToItsOwnEdges) {
    App app{{.size = {200, 200}, .headless = true}};
    const Ref<Scene> scene = app.start();
    scene->set_background(colors::black);
    const auto view = scene->add<ui::ScrollView>(Vec2{100, 100});
    view->add<Sprite>(colors::red, Vec2{400, 400});
    view->set_position({100, 100});
    view->set_rotation(45_deg);
    app.tick();
    const Image picture = app.screenshot();
    EXPECT_EQ(picture.pixel(100, 100), colors::red.to_pixel());
    for (const int x : {50, 150}) {
        for (const int y : {50, 150}) {
            EXPECT_EQ(picture.pixel(x, y), colors::black.to_pixel()) << x << ' ' << y;
        }
    }
}

TEST(ScrollView, AChildThatBlinksKeepsItsRoom) {
    ListGame game;
    const Vec2 place = game.buttons[1]->position();
    game.buttons[0]->run(act::blink(1, 1s));
    game.app.advance(100ms);
    ASSERT_TRUE(game.buttons[0]->is_hidden());
    EXPECT_EQ(game.buttons[1]->position(), place);

    game.buttons[0]->stop_all_actions();
    game.buttons[0]->set_hidden(true);
    game.app.tick();
    EXPECT_NE(game.buttons[1]->position(), place);
}

TEST(ScrollView, TheWheelStopsAtTheEnds) {
    ListGame game;
    EXPECT_EQ(game.list->max_offset(), (Vec2{0, 700}));
    const auto after_turning = [&](Vec2 mouse, float notches) {
        game.move(mouse);
        game.input.scroll({0, notches});
        game.app.advance(1s);
        return game.list->offset().y;
    };
    EXPECT_EQ(after_turning({200, 200}, -2), 88);
    EXPECT_EQ(after_turning({200, 20}, -2), 88);
    EXPECT_EQ(after_turning({200, 200}, -99), 700);
    EXPECT_EQ(game.scene->wheels, 1);

    game.list->remove_children();
    game.app.tick();
    EXPECT_EQ(game.list->offset(), Vec2{});
}

TEST(ScrollView, ADragTakesThePressFromAButton) {
    ListGame game;
    game.down({200, 180}, 1);
    game.move({200, 183}, 1);
    EXPECT_TRUE(game.buttons[1]->is_down());
    game.move({200, 213}, 1);
    EXPECT_FALSE(game.buttons[1]->is_down());
    game.app.advance(500ms);
    game.up({200, 213}, 1);
    game.app.advance(500ms);
    EXPECT_EQ(game.list->offset().y, 30);
    EXPECT_EQ(game.clicks, "");
}

TEST(ScrollView, AFlickCoastsUntilItIsCaught) {
    ListGame game;
    game.down({200, 160}, 1);
    for (int step = 1; step <= 5; ++step) {
        game.move({200, 160 + 15 * step}, 1);
    }
    game.up({200, 235}, 1);
    game.app.advance(200ms);
    const float caught_at = game.list->offset().y;
    EXPECT_GT(caught_at, 150);
    game.input.tap({200, 200}, 1);
    game.app.advance(500ms);
    EXPECT_EQ(game.list->offset().y, caught_at);
    EXPECT_EQ(game.clicks, "");
}

TEST(ScrollView, ItsBarIsDragged) {
    ListGame game;
    game.down({296, 234});
    game.move({296, 200});
    EXPECT_NEAR(game.list->offset().y, 350, 0.1);
}

TEST(ScrollView, ASliderKeepsOnlySidewaysDrags) {
    ListGame game;
    const auto slider = game.list->add<ui::Slider>("", 0.0f);
    game.list->set_size({300, 100});
    game.list->scroll_to(*slider);
    game.app.advance(1s);
    const Vec2 middle = slider->world_position();
    const float offset = game.list->offset().y;

    game.down(middle);
    game.move(middle + Vec2{200, 0});
    game.move(middle + Vec2{200, -300});
    game.up(middle + Vec2{200, -300});
    EXPECT_EQ(slider->value(), 1);
    EXPECT_EQ(game.list->offset().y, offset);

    game.down(middle);
    game.move(middle + Vec2{1, -20});
    EXPECT_EQ(game.list->offset().y, offset - 20);
    game.up(middle + Vec2{1, -20});
    EXPECT_EQ(slider->value(), 1);
}

TEST(ScrollView, TheFocusVisitsEveryItemInViewAndThenLeaves) {
    ListGame game;
    game.button(*game.scene, "below")->set_position({200, 120});
    game.list->focus();
    for (int index = 1; index < 20; ++index) {
        game.tap(Key::down);
        ASSERT_EQ(game.focused(), std::to_string(index));
    }
    game.app.advance(500ms);
    EXPECT_TRUE(game.shows(*game.buttons[19]));
    game.tap(Key::down);
    EXPECT_EQ(game.focused(), "below");
    game.tap(Key::down);
    game.app.advance(500ms);
    EXPECT_EQ(game.focused(), "0");
    EXPECT_TRUE(game.shows(*game.buttons[0]));
}

TEST(ScrollView, WithNoControlsItIsScrolledByKeys) {
    UiGame game;
    const auto view = game.scene->add<ui::Menu>()->add<ui::ScrollView>(Vec2{100, 100});
    view->add<Sprite>(colors::red, Vec2{500, 500});
    game.tap(Key::right);
    game.tap(Key::page_down);
    game.app.advance(1s);
    EXPECT_EQ(view->offset(), (Vec2{44, 100}));
}

TEST(ScrollView, ATurnedOneIsDraggedAlongItsOwnAxis) {
    ListGame game;
    game.list->set_rotation(90_deg);
    game.down({230, 200});
    for (int x = 220; x >= 170; x -= 10) {
        game.move({x, 200});
    }
    EXPECT_GT(game.list->offset().y, 40);
}

TEST(ScrollView, KeepsItsPlaceUnderAWarpAsItScrolls) {
    UiGame game;
    const auto jelly = game.add_at<EffectNode>({200, 200});
    const auto view = jelly->add<ui::ScrollView>(Vec2{100, 100});
    view->add<Sprite>(colors::red, Vec2{60, 900});
    Warp lean{1, 1};
    lean.set_point(0, 1, {1, 1});
    lean.set_point(1, 1, {2, 1});
    jelly->set_warp(lean);
    for (const float offset : {100.0f, 700.0f}) {
        view->set_offset({0, offset});
        game.app.tick();
        EXPECT_EQ(pixel_at(game.app.screenshot(), {282, 200}), colors::red.to_pixel()) << offset;
    }
}

TEST(ScrollView, AGroupAroundItIsNoLargerThanWhatShows) {
    ListGame game;
    const auto group = game.scene->add();
    game.list->set_parent(*group);
    game.button(*group, "hidden")->set_hidden(true);
    EXPECT_EQ(group->accumulated_bounds(), game.list->bounds());
}

}  // namespace puck::testing
