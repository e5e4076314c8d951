#include "game.hpp"

int main(int argc, char** argv) {
    // The title also names the folder of the game's saves.
    return puck::run_game<Game>(argc, argv, {.title = "My Game", .size = {800, 600}});
}
