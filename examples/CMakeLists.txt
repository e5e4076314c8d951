# Each folder here is one small program of the same name.
file(GLOB mains CONFIGURE_DEPENDS */main.cpp)
foreach(main IN LISTS mains)
  cmake_path(GET main PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  if(IS_DIRECTORY "${folder}/assets")
    puck_add_game(${name} "${main}" ASSETS "${folder}/assets")
  else()
    puck_add_game(${name} "${main}")
  endif()
  # The engine does the work, and optimising these would double their share of a build.
  target_compile_options(${name} PRIVATE -O0)
  puck_strict_warnings(${name})
endforeach()

# The README's game, taken from the README itself so that it cannot go stale.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md")
file(READ "${PROJECT_SOURCE_DIR}/README.md" readme)
string(REGEX MATCH "```cpp\n([^`]*)```" found "${readme}")
file(CONFIGURE OUTPUT readme_game.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
puck_add_game(readme_game "${CMAKE_CURRENT_BINARY_DIR}/readme_game.cpp")
target_compile_options(readme_game PRIVATE -O0)
puck_strict_warnings(readme_game)
