#include "sandbox/pages.hpp"

int main(int argc, char** argv) {
    return puck::run_game<sandbox::Pit>(argc, argv, sandbox::options());
}
