#pragma once

#include "skyraid/game.hpp"
#include "skyraid/menus.hpp"

namespace skyraid {

/// Plays with an ordinary gamepad, for `--autoplay`.
void play_tick(App& app);

inline AppOptions options() {
    return {.title = "Sky Raid", .size = field.size(), .bot = play_tick};
}

}  // namespace skyraid
