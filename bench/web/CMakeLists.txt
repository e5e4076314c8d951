# A native build has it only for clang-tidy.
puck_add_game(spinners spinners.cpp)
