# A user's project, which knows Puck only as an installed package. check.cmake builds and runs it.
cmake_minimum_required(VERSION 3.25)
project(sample LANGUAGES CXX)

find_package(puck REQUIRED)
find_package(GTest REQUIRED)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

puck_add_game(sample sample.cpp ASSETS ../../games/ninja/assets)
add_executable(sample_test sample_test.cpp)
target_link_libraries(sample_test PRIVATE puck::puck GTest::gtest_main)
