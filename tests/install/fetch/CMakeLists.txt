# A user's project that fetches Puck in one subdirectory, and has its game in another. ../fetch.cmake builds it.
cmake_minimum_required(VERSION 3.25)
project(fetching VERSION 1.2 LANGUAGES CXX)

set(build_type "${CMAKE_BUILD_TYPE}")
add_subdirectory(third_party)
add_subdirectory(game)
add_subdirectory(plain)

if(NOT "$CACHE{CMAKE_BUILD_TYPE}" STREQUAL "${build_type}" OR EXISTS "${PROJECT_BINARY_DIR}/CPackConfig.cmake")
  message(FATAL_ERROR "Puck has changed this project's settings")
endif()
