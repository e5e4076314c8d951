# Gives the target puck::puck and the functions puck_add_game() and puck_target_assets().

if(CMAKE_VERSION VERSION_LESS 3.25)
  set(puck_FOUND FALSE)
  set(puck_NOT_FOUND_MESSAGE "Puck needs CMake 3.25 or later.")
  return()
endif()
# The functions keep these policies, whatever the project's own are.
cmake_policy(VERSION 3.25)

include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/puck-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/add_game.cmake")
set_property(GLOBAL PROPERTY PUCK_LICENSE_FILE "${CMAKE_CURRENT_LIST_DIR}/LICENSE")
