#include "tanks/screens.hpp"

int main(int argc, char** argv) {
    return puck::run_game<tanks::Title>(argc, argv, tanks::options());
}
