# Gives the target puck::puck and the function puck_add_game().

include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/puck-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/add_game.cmake")
