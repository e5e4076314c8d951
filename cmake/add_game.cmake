# puck_add_game(<name> [SOURCES] <file>... [ASSETS <folder>])
#
# Makes the program <name>, linked to Puck. Its assets appear beside it as <name>_assets, where it looks for them
# wherever it is run from. That is a link to the folder, so an edited file needs no rebuild.
function(puck_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game "" "ASSETS" "SOURCES")
  add_executable(${name} ${game_SOURCES} ${game_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE puck::puck)
  if(NOT game_ASSETS)
    return()
  endif()

  cmake_path(ABSOLUTE_PATH game_ASSETS BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" NORMALIZE)
  if(NOT IS_DIRECTORY "${game_ASSETS}")
    message(FATAL_ERROR "puck_add_game(${name}): the assets folder ${game_ASSETS} does not exist")
  endif()
  add_custom_command(TARGET ${name} POST_BUILD VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E create_symlink "${game_ASSETS}"
            "$<TARGET_FILE_DIR:${name}>/$<TARGET_FILE_BASE_NAME:${name}>_assets")
endfunction()
