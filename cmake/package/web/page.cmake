# Makes the target <name>_page, which is built by default: the game's whole web folder, <name> in the build folder.
# <name>_players_page is the same for the program <shipped>, in <work>/page. <work> is a folder that will hold icon.ico.
function(puck_add_page name shipped work)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  cmake_path(SET puck_source NORMALIZE "${here}/../../..")
  get_target_property(packed ${name} PUCK_PACKED)
  get_target_property(uses ${name} PUCK_USES)

  # These two take the place of the engine's own, so that the linker leaves out what the packed assets do not need.
  add_custom_command(OUTPUT "${work}/decoders.cpp" DEPENDS "${uses}" "${here}/write_decoders.cmake" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DUSES=${uses}" "-DTABLE=${puck_source}/src/formats/optional_decoders.cpp"
            "-DOUTPUT=${work}/decoders.cpp" -P "${here}/write_decoders.cmake")
  add_library(${name}_trimmings OBJECT "${work}/decoders.cpp" "${puck_source}/cmake/no_built_in_fonts.cpp")
  target_include_directories(${name}_trimmings PRIVATE "${puck_source}/src")
  target_link_libraries(${name}_trimmings PRIVATE puck::puck puck_lib::fmt)
  add_dependencies(${name}_trimmings ${name}_packed)
  target_sources(${name} PRIVATE $<TARGET_OBJECTS:${name}_trimmings>)

  get_property(licenses GLOBAL PROPERTY PUCK_LICENSES)
  set(make_page "${CMAKE_COMMAND}" -DNAME=${name} "-DASSETS=${packed}" "-DICON=${work}/icon.ico" "-DLICENSES=${licenses}")
  add_custom_target(${name}_page ALL VERBATIM DEPENDS "${work}/icon.ico" COMMENT "Making the page of ${name}"
    COMMAND ${make_page} "-DPROGRAM=$<TARGET_FILE:${name}>" "-DPAGE=${CMAKE_BINARY_DIR}/${name}" -P "${here}/make_page.cmake")
  add_dependencies(${name}_page ${name} ${name}_packed)
  add_custom_target(${name}_players_page VERBATIM COMMENT "Making the players' page of ${name}"
    COMMAND ${make_page} "-DPROGRAM=$<TARGET_FILE:${shipped}>" "-DPAGE=${work}/page" -P "${here}/make_page.cmake")
  add_dependencies(${name}_players_page ${shipped} ${name}_page)
endfunction()
