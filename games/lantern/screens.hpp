#pragma once

// The menus that are pushed over the game.

#include "lantern/progress.hpp"

namespace lantern {

/// The bag, the map and the journal.
class PauseScreen : public Scene {
public:
    explicit PauseScreen(Adventure& game);

    void on_update(Seconds dt) override;
    void on_suspend() override { hud().set_hidden(true); }
    void on_resume() override { hud().set_hidden(false); }
};

/// A choice of three upgrades.
class LevelScreen : public Scene {
public:
    explicit LevelScreen(Adventure& game);
};

class SettingsScreen : public Scene {
public:
    SettingsScreen();

private:
    void add_game(Node& page);
    void add_sound(Node& page);
    void add_screen(Node& page);
    void add_keys(Node& page, int player);
};

class EndScreen : public Scene {
public:
    explicit EndScreen(const Progress& progress);
};

}  // namespace lantern
