# The functions for a game's CMakeLists.txt. docs/shipping.md is their reference.

# puck_target_assets(<target> <folder>)
#
# Lets the program <target> find the assets in <folder>, wherever it is run from. They appear beside it as the link
# <program>_assets, so an edited file needs no rebuild.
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
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E create_symlink "${folder}" "$<TARGET_FILE:${target}>_assets")

  # The program cannot know where Puck is installed. Programs in one folder share this link, and ln replaces it in one
  # step, which a parallel build needs.
  if(TARGET puck::ffmpeg)
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
      COMMAND ln -sf "$<TARGET_FILE:puck::ffmpeg>" "$<TARGET_FILE_DIR:${target}>/")
  endif()
endfunction()

# puck_add_game(<name> [SOURCES] <file>... [ASSETS <folder>] [INSTALL]
#               [FONTS <family>...] [NO_FALLBACK_FONTS] [EXTRA_FILES <path>...])
#
# Makes the program <name>, linked to Puck, and the target <name>_archive, which packs it for players.
function(puck_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game "INSTALL;NO_FALLBACK_FONTS" "ASSETS" "SOURCES;FONTS;EXTRA_FILES")
  if("ASSETS" IN_LIST game_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "puck_add_game(${name}): ASSETS needs a folder")
  endif()
  add_executable(${name} ${game_SOURCES} ${game_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE puck::puck)
  if(DEFINED game_ASSETS)
    puck_target_assets(${name} "${game_ASSETS}")
  endif()

  set(scripts "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/archive")
  set(assets "$<TARGET_PROPERTY:${name},PUCK_ASSETS>")
  set(aac_module "")
  if(TARGET puck::ffmpeg)
    set(aac_module "$<TARGET_FILE:puck::ffmpeg>")
  endif()

  if(game_INSTALL)
    install(TARGETS ${name} RUNTIME DESTINATION bin)
    install(CODE "
      include([==[${scripts}/assets.cmake]==])
      puck_install_assets([==[$<TARGET_FILE_NAME:${name}>]==] [==[${assets}]==] [==[${aac_module}]==]
        [==[${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}_installed_assets]==])")
  endif()

  if(CMAKE_CURRENT_BINARY_DIR MATCHES "[#<>]")
    message(STATUS "There is no ${name}_archive: CMake allows no such target below a path with ${CMAKE_MATCH_0} in it.")
    return()
  endif()
  set(extra_files "")
  foreach(path IN LISTS game_EXTRA_FILES)
    cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" NORMALIZE)
    list(APPEND extra_files "${path}")
  endforeach()
  string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
  string(JOIN "-" stem ${name} ${PROJECT_VERSION} ${platform})
  get_property(license GLOBAL PROPERTY PUCK_LICENSE_FILE)
  add_custom_target(${name}_archive VERBATIM USES_TERMINAL COMMENT "Packing ${name}"
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${name}>" "-DASSETS=${assets}" "-DAAC_MODULE=${aac_module}"
            "-DFONTS=${game_FONTS}" "-DNO_FALLBACK_FONTS=${game_NO_FALLBACK_FONTS}" "-DEXTRA_FILES=${extra_files}"
            "-DPUCK_LICENSE=${license}" "-DSTRIP=${CMAKE_STRIP}" "-DARCHITECTURE=${CMAKE_LIBRARY_ARCHITECTURE}"
            "-DCOMPILER=${CMAKE_CXX_COMPILER}"
            "-DSTAGE=${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}_archive.dir/${stem}"
            "-DOUTPUT=${CMAKE_BINARY_DIR}/${stem}.tar.gz" -P "${scripts}/make.cmake")
endfunction()
