#include "lantern/lantern.hpp"

int main(int argc, char** argv) {
    return puck::run_game<lantern::Title>(argc, argv, lantern::options());
}
