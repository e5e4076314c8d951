// Every sound of the game, computed from notes.
#pragma once

#include <puck/puck.hpp>

namespace breakout {

struct Sounds {
    puck::Sound wall;
    puck::Sound paddle;
    puck::Sound dent;
    puck::Sound shatter;
    puck::Sound power_up;
    puck::Sound life_lost;
    puck::Sound fanfare;
    puck::Sound music;
};

/// Made on first use.
const Sounds& sounds();

}  // namespace breakout
