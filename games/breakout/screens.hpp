// The screens around the game.
#pragma once

#include "breakout/arena.hpp"

namespace breakout {

struct TitleScreen : Scene {
    TitleScreen();
};

struct PauseScreen : Scene {
    PauseScreen();
    void on_update(Seconds dt) override;
};

struct Outcome {
    bool won = false;
    int points = 0;
    int best_before = 0;
};

struct ResultScreen : Scene {
    explicit ResultScreen(Outcome outcome);
};

AppOptions options();

}  // namespace breakout
