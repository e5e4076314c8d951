#include "skyraid/skyraid.hpp"

int main(int argc, char** argv) {
    return puck::run_game<skyraid::Title>(argc, argv, skyraid::options());
}
