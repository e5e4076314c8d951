#include "breakout/screens.hpp"

int main(int argc, char** argv) {
    return puck::run_game<breakout::TitleScreen>(argc, argv, breakout::options());
}
