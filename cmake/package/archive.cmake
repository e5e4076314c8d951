# Makes the target <name>_archive: the game for players of the platform that is being built for. <program> is the
# target that goes into it, <work> is a folder of its own, and the other arguments are extra files.
function(puck_add_archive name program work)
  set(extra_files "")
  foreach(path IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" NORMALIZE)
    list(APPEND extra_files "${path}")
  endforeach()
  string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
  if(EMSCRIPTEN)
    set(platform web)
  endif()
  string(JOIN "-" stem ${name} ${PROJECT_VERSION} ${platform})
  if(NOT PUCK_ARCHIVE_FOLDER)
    set(PUCK_ARCHIVE_FOLDER "${CMAKE_BINARY_DIR}")
  endif()
  get_property(licenses GLOBAL PROPERTY PUCK_LICENSES)
  get_target_property(packed ${name} PUCK_PACKED)
  add_custom_target(${name}_archive VERBATIM USES_TERMINAL COMMENT "Packing ${name}"
    COMMAND "${CMAKE_COMMAND}" "-DPLATFORM=${platform}" "-DPROGRAM=$<TARGET_FILE:${program}>" "-DASSETS=${packed}"
            "-DPAGE=${work}/page" "-DLICENSES=${licenses}" "-DEXTRA_FILES=${extra_files}"
            "-DSTRIP=${CMAKE_STRIP}" "-DSTAGE=${work}/archive/${stem}" "-DOUTPUT=${PUCK_ARCHIVE_FOLDER}/${stem}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/make_archive.cmake")
  add_dependencies(${name}_archive ${program} ${name}_packed)
  if(EMSCRIPTEN)
    add_dependencies(${name}_archive ${name}_players_page)
  endif()
endfunction()
