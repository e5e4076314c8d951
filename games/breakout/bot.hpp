#pragma once

#include "breakout/game.hpp"

namespace breakout {

/// Plays for --autoplay, by input alone so that its runs replay. It throws every second game, to show both endings.
class Bot {
public:
    void operator()(App& app);

private:
    void play(InputDriver& input, const Game& game);
    float choose_place(const Game& game) const;

    Ref<Scene> screen_;
    int ticks_on_screen_ = 0;
    int games_finished_ = 0;
    bool has_paused_ = false;
    float mouse_x_ = arena::middle;
};

}  // namespace breakout
