#include "ui_game.hpp"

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

}  // namespace puck::testing
