#include "platformer/platformer.hpp"

int main(int argc, char** argv) {
    return puck::run_game<platformer::Title>(argc, argv, platformer::options());
}
