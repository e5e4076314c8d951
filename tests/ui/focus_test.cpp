#include "ui_game.hpp"

#include <puck/actions/appearance.hpp>
#include <puck/actions/basic.hpp>
#include <puck/actions/motion.hpp>
#include <puck/scene/director.hpp>

namespace puck::testing {
namespace {

/// A menu of the buttons a, b, c and d.
struct MenuGame : UiGame {
    MenuGame() {
        for (const char* text : {"a", "b", "c", "d"}) {
            buttons.push_back(button(*menu, text));
        }
        app.tick();
    }

    /// Where the focus is after each of the keys.
    std::string trail(std::initializer_list<Key> keys) {
        std::string visited;
        for (const Key key : keys) {
            tap(key);
            visited += focused();
        }
        return visited;
    }

    Ref<ui::Menu> menu = scene->add<ui::Menu>("Title");
    std::vector<Ref<ui::Button>> buttons;
};

}  // namespace

TEST(Focus, StartsOnTheFirstControlAndWraps) {
    MenuGame game;
    EXPECT_EQ(game.focused(), "a");
    EXPECT_EQ(game.trail({Key::down, Key::left, Key::up, Key::up, Key::down, Key::tab}), "bbadab");
    game.tap(Key::left_shift, Key::tab);
    EXPECT_EQ(game.focused(), "a");
    EXPECT_EQ(game.scene->keys, std::vector{Key::left_shift});
}

TEST(Focus, ActivatesOnceAndGoesBack) {
    MenuGame game;
    game.tap(Key::escape);
    EXPECT_EQ(game.scene->keys, std::vector{Key::escape});

    game.menu->on_back([&] { game.clicks += "<"; });
    game.input.press(Key::enter);
    game.tap(Key::enter);  // a repeat
    game.tap(PadButton::down);
    game.tap(PadButton::south);
    game.tap(Key::escape);
    game.tap(PadButton::east);
    EXPECT_EQ(game.clicks, "ab<<");
    EXPECT_EQ(game.scene->keys.size(), 1u);
}

TEST(Focus, SkipsDisabledHiddenAndPausedWidgets) {
    MenuGame game;
    game.buttons[1]->set_enabled(false);
    game.buttons[2]->set_paused(true);
    EXPECT_EQ(game.trail({Key::down, Key::down}), "da");
    game.buttons[3]->set_hidden(true);
    EXPECT_EQ(game.trail({Key::down, Key::tab}), "aa");
    EXPECT_FALSE(game.buttons[1]->focus());
}

TEST(Focus, MovesToANeighbourWhenItsWidgetGoes) {
    MenuGame game;
    game.buttons[3]->focus();
    game.buttons[3]->set_enabled(false);
    game.app.tick();
    EXPECT_EQ(game.focused(), "c");
    game.buttons[2]->remove();
    game.app.tick();
    EXPECT_EQ(game.focused(), "b");
    game.menu->remove();
    game.tap(Key::enter);
    EXPECT_EQ(game.focused(), "none");
    EXPECT_EQ(game.scene->keys, std::vector{Key::enter});
}

TEST(Focus, MovesAcrossAGrid) {
    MenuGame game;
    game.menu->remove_children();
    for (const std::string letters : {"abc", "def", "ghi"}) {
        const auto row = game.menu->add<ui::Row>();
        for (const char letter : letters) {
            game.button(*row, {letter})->set_size({60, 40});
        }
    }
    game.app.tick();
    game.menu->focus();
    EXPECT_EQ(game.trail({Key::right, Key::down, Key::right, Key::right, Key::down, Key::down, Key::left, Key::up}),
              "befficbh");
}

TEST(Focus, StaysInTheNewestMenuAndReturns) {
    MenuGame game;
    game.tap(Key::down);
    const auto dialog = game.scene->add<ui::Menu>();
    game.button(*dialog, "x");
    game.button(*dialog, "y");
    game.app.tick();
    EXPECT_EQ(game.trail({Key::down, Key::down, Key::up}), "yxy");
    dialog->set_hidden(true);
    game.app.tick();
    EXPECT_EQ(game.focused(), "b");
    dialog->set_hidden(false);
    game.app.tick();
    EXPECT_EQ(game.focused(), "y");
}

TEST(Focus, AButtonOfTheHudLeavesTheKeysToTheGame) {
    UiGame game;
    game.button(game.scene->hud(), "pause");
    game.tap(Vec2{5, 5});
    game.tap(Key::down);
    game.tap(Key::space);
    EXPECT_EQ(game.clicks, "pause");
    EXPECT_EQ(game.scene->keys, (std::vector{Key::down, Key::space}));
}

TEST(Focus, AHeldStickRepeatsEvenInAFrozenScene) {
    MenuGame game;
    game.menu->set_ignores_pause(true);
    game.scene->set_paused(true);
    game.app.director().set_time_scale(0);
    game.input.move_stick(PadStick::left, {0.2, -0.9});
    game.app.advance(350ms);
    EXPECT_EQ(game.focused(), "b");
    game.app.advance(100ms);
    EXPECT_EQ(game.focused(), "c");
    game.input.move_stick(PadStick::left, {});
    game.app.advance(1s);
    EXPECT_EQ(game.focused(), "c");
}

TEST(Focus, AStickThatWasAlreadyPushedDoesNothing) {
    UiGame game;
    game.input.move_stick(PadStick::left, {0, -1});
    game.app.tick();
    const auto menu = game.scene->add<ui::Menu>();
    game.button(*menu, "a");
    game.button(*menu, "b");
    game.app.advance(450ms);
    EXPECT_EQ(game.focused(), "a");
}

TEST(Focus, ReturnsFromAMenuToWhatIsInNone) {
    UiGame game;
    const auto column = game.add_at<ui::Column>({200, 200});
    game.button(*column, "a");
    const auto second = game.button(*column, "b");
    const auto dialog = game.scene->add<ui::Menu>();
    game.button(*dialog, "x");
    const auto focused_after = [&](bool is_open) {
        dialog->set_hidden(!is_open);
        game.app.tick();
        return game.focused();
    };
    second->focus();
    EXPECT_EQ(focused_after(true), "x");
    EXPECT_EQ(focused_after(false), "b");
    EXPECT_EQ(focused_after(true), "x");
    second->remove();
    EXPECT_EQ(focused_after(false), "a");
    column->release_focus();
    EXPECT_EQ(focused_after(true), "x");
    EXPECT_EQ(focused_after(false), "none");
}

TEST(Focus, AMenuInAColumnOfTheHudGivesTheKeysBackToTheGame) {
    UiGame game;
    const auto corner = game.scene->hud().add<ui::Column>();
    game.button(*corner, "bag");
    const auto menu = corner->add<ui::Menu>();
    menu->add<ui::Button>("Close", [menu] { menu->set_hidden(true); });
    game.tap(Key::enter);
    ASSERT_TRUE(menu->is_hidden());
    game.tap(Key::space);
    EXPECT_EQ(game.scene->keys, std::vector{Key::space});
}

TEST(Focus, ALoneTextFieldDoesNotHandTheKeysToTheHud) {
    UiGame game;
    const auto column = game.scene->hud().add<ui::Column>();
    column->set_position({200, 200});
    const auto chat = column->add<ui::TextField>();
    game.button(*column, "send");
    game.button(game.scene->hud(), "pause")->set_position({200, 350});
    game.app.tick();
    game.tap(chat->world_position());
    for (const Key key : {Key::up, Key::down, Key::tab}) {
        game.tap(key);
        EXPECT_TRUE(chat->has_focus());
    }
    chat->set_hidden(true);
    game.tap(Key::space);
    EXPECT_EQ(game.scene->keys, std::vector{Key::space});

    chat->set_hidden(false);
    column->focus();
    game.tap(Key::tab);
    EXPECT_EQ(game.focused(), "send") << "in a form";
}

TEST(Focus, StaysThroughABlinkAndAPulse) {
    for (const Action& action :
         {act::blink(3, 500ms), act::sequence(act::fade_out(100ms), act::wait(100ms), act::fade_in(100ms))}) {
        MenuGame game;
        const Vec2 place = game.buttons[0]->world_position();
        game.down(place);
        game.buttons[0]->run(action);
        for (int tick = 0; tick < 40; ++tick) {
            game.app.tick();
            ASSERT_EQ(game.focused(), "a");
        }
        game.up(place);
        game.tap(Key::enter);
        EXPECT_EQ(game.clicks, "aa");
    }
}

TEST(Focus, WaitsForAFadeIn) {
    UiGame game;
    const auto column = game.add_at<ui::Column>({200, 200});
    game.button(*column, "a");
    game.button(*column, "b");
    column->focus();
    column->set_alpha(0);
    game.tap(Key::enter);
    game.tap(Key::down);
    column->run(act::fade_in(100ms));
    game.app.advance(200ms);
    game.tap(Key::enter);
    EXPECT_EQ(game.clicks, "a");

    const auto dialog = game.scene->add<ui::Menu>();
    dialog->set_alpha(0);
    dialog->run(act::sequence(act::wait(100ms), act::fade_in(100ms)));
    game.button(*dialog, "yes");
    EXPECT_TRUE(game.button(*dialog, "no")->focus());
    game.app.advance(300ms);
    EXPECT_EQ(game.focused(), "no");
}

TEST(Focus, LeavesWhatHasFadedOutForGood) {
    MenuGame game;
    game.buttons[0]->run(act::fade_out(100ms));
    game.app.advance(200ms);
    EXPECT_EQ(game.focused(), "b");

    game.buttons[1]->run(act::sequence(act::fade_out(100ms), act::wait(60s)));
    game.app.advance(200ms);
    game.tap(Key::enter);
    game.tap(game.buttons[1]->world_position());
    EXPECT_EQ(game.trail({Key::down}), "d");

    game.menu->run(act::fade_out(100ms));
    game.app.advance(200ms);
    game.tap(Key::enter);
    EXPECT_EQ(game.focused(), "none");
    EXPECT_EQ(game.clicks, "");
}

TEST(Focus, AKeyRepeatsOnlyInTheMenuThatItWasPressedIn) {
    MenuGame game;
    const auto hold = [&] {
        game.input.press(Key::down);
        game.app.tick();
    };
    hold();
    hold();
    EXPECT_EQ(game.focused(), "c");

    const auto dialog = game.scene->add<ui::Menu>();
    game.button(*dialog, "x");
    game.button(*dialog, "y");
    hold();
    EXPECT_EQ(game.focused(), "x");

    game.app.director().push<Scene>();
    game.app.tick();
    const auto next = game.app.director().scene()->add<ui::Menu>();
    const auto first = game.button(*next, "1");
    game.button(*next, "2");
    hold();
    EXPECT_TRUE(first->has_focus());
}

TEST(FocusOutsideMenus, AFormKeepsItsButtonAfterAClickOnAField) {
    UiGame game;
    const auto form = game.scene->hud().add<ui::Column>();
    form->set_position({200, 200});
    form->add<ui::TextField>("Name");
    const auto town = form->add<ui::TextField>("Town");
    game.button(*form, "OK");
    form->focus();
    game.app.tick();
    game.tap(form->position() + town->position());
    ASSERT_TRUE(town->has_focus());
    game.tap(Key::tab);
    EXPECT_EQ(game.focused(), "OK");
}

TEST(FocusOutsideMenus, ComesBackAfterAMenuThatFadedInUnlessItWasReleased) {
    for (const bool releases : {false, true}) {
        UiGame game;
        const auto buttons = game.add_at<ui::Column>({200, 200});
        game.button(*buttons, "Options");
        buttons->focus();
        game.app.tick();
        buttons->set_hidden(true);
        const auto menu = game.scene->add<ui::Menu>();
        game.button(*menu, "Back");
        menu->set_alpha(0);
        menu->run(act::sequence(act::wait(Seconds{0.05}), act::fade_in(Seconds{0.1})));
        game.app.advance(Seconds{0.5});
        ASSERT_EQ(game.focused(), "Back");
        menu->remove();
        buttons->set_hidden(false);
        if (releases) buttons->release_focus();
        game.app.tick();
        EXPECT_EQ(game.focused(), releases ? "none" : "Options");
    }
}

}  // namespace puck::testing
