cmake_minimum_required(VERSION 3.25)
project(my_game VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # g++ 12 wrongly warns of "+" + std::to_string(points)
endif()

find_package(puck REQUIRED)

# All of the game but main(), so that the test can use it too. Add new source files here.
add_library(my_game_scenes STATIC src/game.cpp)
target_include_directories(my_game_scenes PUBLIC src)
target_link_libraries(my_game_scenes PUBLIC puck::puck)

# Add ICON and an image to give the Windows program and the web page an icon of your own.
puck_add_game(my_game src/main.cpp ASSETS assets INSTALL)
target_link_libraries(my_game PRIVATE my_game_scenes)

# This about halves the time that each file takes, but ccache cannot cache it, and clang-tidy 14 cannot read g++'s.
if(NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT CMAKE_CXX_CLANG_TIDY)
  target_precompile_headers(my_game_scenes PRIVATE <puck/puck.hpp>)
  target_precompile_headers(my_game REUSE_FROM my_game_scenes)
endif()

enable_testing()
add_executable(my_game_test tests/game_test.cpp)
target_link_libraries(my_game_test PRIVATE my_game_scenes)
puck_target_assets(my_game_test assets)
add_test(NAME my_game_test COMMAND my_game_test)
