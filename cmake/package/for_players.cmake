# Makes the target <name>_for_players: the objects of the program <name>, linked again with no path of this machine, and
# without the inspector unless <keeps_inspector>. It is built only for packing, into the folder <work>.
function(puck_add_players_program name work keeps_inspector)
  add_executable(${name}_for_players WIN32 EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${name}>)
  set_target_properties(${name}_for_players PROPERTIES LINKER_LANGUAGE CXX PUCK_IS_SHIPPED ON
    RUNTIME_OUTPUT_DIRECTORY "${work}/$<1:players>")
  add_dependencies(${name}_for_players ${name})
  cmake_language(EVAL CODE
    "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==] CALL puck_link_alike ${name} ${keeps_inspector})")
endfunction()

# Call it when <name> is complete.
function(puck_link_alike name keeps_inspector)
  set_target_properties(${name}_for_players PROPERTIES OUTPUT_NAME ${name})
  foreach(property LINK_LIBRARIES LINK_OPTIONS LINK_FLAGS LINK_DIRECTORIES INSTALL_RPATH BUILD_RPATH ENABLE_EXPORTS
                   INTERPROCEDURAL_OPTIMIZATION OUTPUT_NAME WIN32_EXECUTABLE)
    get_property(is_set TARGET ${name} PROPERTY ${property} SET)
    get_property(value TARGET ${name} PROPERTY ${property})
    if(NOT keeps_inspector)
      list(REMOVE_ITEM value puck::with_inspector)
    endif()
    if(is_set)
      set_property(TARGET ${name}_for_players PROPERTY ${property} "${value}")
    endif()
  endforeach()
  get_property(objects TARGET ${name} PROPERTY SOURCES)
  list(FILTER objects INCLUDE REGEX "^\\$<TARGET_OBJECTS:")
  set_property(TARGET ${name}_for_players APPEND PROPERTY SOURCES ${objects})
endfunction()
