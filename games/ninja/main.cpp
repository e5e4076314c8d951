#include "ninja/ninja.hpp"

int main(int argc, char** argv) {
    return puck::run_game<ninja::Title>(argc, argv, ninja::options());
}
