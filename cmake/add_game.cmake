# The functions for a game's CMakeLists.txt. docs/shipping.md is their reference.

# Makes the target <target>_packed, which runs `puck pack` on the assets of <target>, into <folder>.
function(puck_pack_assets target folder)
  set(assets "$<TARGET_PROPERTY:${target},PUCK_ASSETS>")
  set(no_assets "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/no_assets")
  file(MAKE_DIRECTORY "${no_assets}")
  set(uses "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}_uses.txt")
  add_custom_target(${target}_packed VERBATIM COMMAND_EXPAND_LISTS BYPRODUCTS "${uses}" COMMENT "Packing the assets of ${target}"
    COMMAND puck::tool pack "$<IF:$<BOOL:${assets}>,${assets},${no_assets}>" "${folder}" --uses "${uses}"
            "$<TARGET_PROPERTY:${target},PUCK_PACK_FLAGS>")
  set_target_properties(${target} PROPERTIES PUCK_PACKED "${folder}" PUCK_USES "${uses}")
endfunction()

# puck_target_assets(<target> <folder>)
#
# Lets the program <target> find the assets in <folder>, wherever it is run from. They appear beside it as
# <program>_assets: a link, so that an edited file needs no rebuild, or for Windows a packed copy.
function(puck_target_assets target folder)
  if(ARGN)
    message(FATAL_ERROR "puck_target_assets(${target}): a program has one assets folder, but more follow: ${ARGN}")
  endif()
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" NORMALIZE)
  if(NOT IS_DIRECTORY "${folder}")
    message(FATAL_ERROR "The assets folder of ${target} does not exist: ${folder}")
  endif()
  get_target_property(earlier ${target} PUCK_ASSETS)
  if(earlier)
    message(FATAL_ERROR "puck_target_assets(${target}): it has an assets folder already: ${earlier}")
  endif()
  set_target_properties(${target} PROPERTIES PUCK_ASSETS "${folder}")
  if(EMSCRIPTEN)
    return()  # the page brings them
  elseif(WIN32)
    puck_pack_assets(${target} "$<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>_assets")
    add_dependencies(${target} ${target}_packed)
    return()
  endif()
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E create_symlink "${folder}" "$<TARGET_FILE:${target}>_assets")
endfunction()

# `puck run` must not find a game that the project no longer has.
file(REMOVE_RECURSE "${CMAKE_BINARY_DIR}/CMakeFiles/puck_games")

foreach(part archive cross_build for_players own_sources web/page windows/resources)
  include("${CMAKE_CURRENT_LIST_DIR}/package/${part}.cmake")
endforeach()

# puck_add_game(<name> [SOURCES] <file>... [ASSETS <folder>] [ICON <image>] [INSTALL]
#               [FONTS <family>...] [NO_FALLBACK_FONTS] [EXTRA_FILES <path>...] [SHIP_INSPECTOR])
#
# Makes the program <name>, linked to Puck and its inspector, and the targets <name>_archive, <name>_web and <name>_windows,
# which pack it for players.
function(puck_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game "INSTALL;NO_FALLBACK_FONTS;SHIP_INSPECTOR" "ASSETS;ICON" "SOURCES;FONTS;EXTRA_FILES")
  if("ASSETS" IN_LIST game_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "puck_add_game(${name}): ASSETS needs a folder")
  endif()
  add_executable(${name} WIN32 ${game_SOURCES} ${game_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE puck::with_inspector puck::puck puck::game)
  if(DEFINED game_ASSETS)
    puck_target_assets(${name} "${game_ASSETS}")
  endif()

  if(CMAKE_CURRENT_BINARY_DIR MATCHES "[#<>]")
    message(STATUS "${name} cannot be packed: CMake allows no such target below a path with ${CMAKE_MATCH_0} in it.")
    return()
  endif()
  # For `puck run`.
  file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/CMakeFiles/puck_games/for_$<CONFIG>/${name}" CONTENT "$<TARGET_FILE:${name}>")
  list(TRANSFORM game_FONTS PREPEND --font= OUTPUT_VARIABLE pack_flags)
  if(game_NO_FALLBACK_FONTS)
    list(APPEND pack_flags --no-fallback-fonts)
  endif()
  if(EMSCRIPTEN)
    list(APPEND pack_flags --web)
  endif()
  set_target_properties(${name} PROPERTIES PUCK_PACK_FLAGS "${pack_flags}")
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==] CALL puck_pack_own_sources ${name})")
  set(work "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}_package")
  if(NOT TARGET ${name}_packed)
    puck_pack_assets(${name} "${work}/assets")
  endif()

  set(shipped ${name}_for_players)
  puck_add_players_program(${name} "${work}" ${game_SHIP_INSPECTOR})

  if(NOT game_ICON)
    set(game_ICON "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/package/icon.png")
  endif()
  cmake_path(ABSOLUTE_PATH game_ICON BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" NORMALIZE)
  if(EMSCRIPTEN OR WIN32)
    file(MAKE_DIRECTORY "${work}")
    add_custom_command(OUTPUT "${work}/icon.ico" DEPENDS "${game_ICON}" VERBATIM
      COMMAND puck::tool icon "${game_ICON}" "${work}/icon.ico")
  endif()
  if(EMSCRIPTEN)
    puck_add_page(${name} ${shipped} "${work}")
  elseif(WIN32)
    puck_add_resources(${name} "${work}")
  endif()

  if(game_INSTALL AND NOT CMAKE_CROSSCOMPILING)
    add_dependencies(${name} puck::tool)
    install(CODE "execute_process(COMMAND [==[${CMAKE_COMMAND}]==] --build [==[${CMAKE_BINARY_DIR}]==]
      --target ${shipped} ${name}_packed --config \"$<CONFIG>\" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)")
    install(TARGETS ${shipped} RUNTIME DESTINATION bin)
    get_target_property(packed ${name} PUCK_PACKED)
    install(DIRECTORY "${packed}/" DESTINATION "share/$<TARGET_FILE_BASE_NAME:${name}>/assets")
  endif()
  puck_add_archive(${name} ${shipped} "${work}" ${game_EXTRA_FILES})
  if(NOT CMAKE_CROSSCOMPILING)
    puck_add_cross_build(${name} web)
    puck_add_cross_build(${name} windows)
  endif()
endfunction()
