// Hover and focus callbacks, and tooltips.

#include "ui_game.hpp"

#include <puck/scene/camera.hpp>
#include <puck/scene/director.hpp>

namespace puck::testing {
namespace {

struct TwoTips : UiGame {
    TwoTips() {
        first->set_tooltip("The first");
        second->set_tooltip("The second, which has so much to say that it wraps");
        app.tick();
    }

    Ref<ui::Widget> tooltip() const { return scene->hud().find<ui::Widget>(); }

    Ref<ui::Column> column = add_at<ui::Column>({30, 60});
    Ref<ui::Button> first = button(*column, "a");
    Ref<ui::Button> second = button(*column, "b");
};

TEST(UiAttention, TheWidgetThatLosesHearsFirst) {
    UiGame game;
    const auto menu = game.scene->add<ui::Menu>();
    std::string heard;
    for (const std::string name : {"a", "b"}) {
        const auto button = game.button(*menu, name);
        button->on_focus([&heard, name](bool has) { heard += (has ? "+" : "-") + name; });
        button->on_hover([&heard, name](bool has) { heard += (has ? "(" : ")") + name; });
    }
    game.app.tick();
    game.tap(Key::down);
    game.tap(Key::up);
    game.move(menu->children()[1]->world_position());
    game.move(menu->children()[0]->world_position());
    menu->set_hidden(true);
    game.app.advance(50ms);
    EXPECT_EQ(heard, "+a-a+b-b+a(b)b(a)a-a");
}

TEST(UiAttention, TheMouseHoversWhereItIsAfterAPop) {
    TwoTips game;
    std::string heard;
    game.first->on_hover([&](bool has) { heard += has ? "(a" : ")a"; });
    game.second->on_hover([&](bool has) { heard += has ? "(b" : ")b"; });
    game.move(game.first->world_position());
    for (const auto& button : {game.first, game.second}) {
        game.app.director().push<Scene>();
        game.app.tick();
        game.move(button->world_position());
        game.app.director().pop();
        game.app.advance(50ms);
    }
    EXPECT_EQ(heard, "(a)a(b");
}

TEST(UiTooltip, ShowsAfterAWhileOfTheMouseAndStaysOnScreen) {
    TwoTips game;
    game.scene->set_paused(true);
    game.column->set_ignores_pause(true);
    game.move(game.second->world_position());
    game.app.advance(400ms);
    EXPECT_FALSE(game.tooltip());
    game.app.advance(200ms);
    ASSERT_TRUE(game.tooltip());
    const Rect box = game.tooltip()->world_bounds();
    EXPECT_GE(box.min.x, 0);
    EXPECT_GE(box.min.y, game.second->world_bounds().max.y);
    game.second->remove();
    game.app.tick();
    EXPECT_FALSE(game.tooltip());
}

TEST(UiTooltip, FollowsTheFocusUntilTheMouseMoves) {
    TwoTips game;
    game.column->focus();
    game.app.advance(600ms);
    ASSERT_TRUE(game.tooltip());
    const float narrow = game.tooltip()->size().x;
    game.tap(PadButton::down);
    EXPECT_FALSE(game.tooltip());
    game.app.advance(600ms);
    ASSERT_TRUE(game.tooltip());
    EXPECT_GT(game.tooltip()->size().x, narrow);
    game.move({300, 300});
    EXPECT_FALSE(game.tooltip());
}

TEST(UiTooltip, AFingerThatAsksForOneDoesNotClick) {
    TwoTips game;
    const Vec2 place = game.first->world_position();
    game.down(place, 1);
    game.app.advance(600ms);
    EXPECT_TRUE(game.tooltip());
    game.up(place, 1);
    EXPECT_FALSE(game.tooltip());
    EXPECT_EQ(game.clicks, "");
    game.down(place, 1);
    game.up(place, 1);
    EXPECT_EQ(game.clicks, "a");
}

TEST(UiTooltip, ShowsInTheHalfOfASplitScreenWhereItsWidgetIs) {
    for (const bool rides : {false, true}) {
        UiGame game;
        game.scene->camera().set_viewport(Rect{{0, 0}, {0.5, 1}});
        const auto second = game.scene->add<Camera>(Rect{{0.5, 0}, {1, 1}});
        second->set_position({5000, 0});
        const auto button = rides ? second->add<ui::Button>("a") : game.add_at<ui::Button>({5000, 0}, "a");
        button->set_tooltip("Tip");
        game.move({300, 200});
        game.app.advance(600ms);
        EXPECT_NEAR(game.scene->hud().find<ui::Widget>()->position().x, 300, 1);
    }
}

}  // namespace
}  // namespace puck::testing
