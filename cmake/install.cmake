# The package that find_package(puck) finds. The build folder holds one too, so that its `puck new` works before
# anything is installed.

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/puck")
set(built_package "${built_libraries}/cmake/puck")

get_property(modules GLOBAL PROPERTY PUCK_MODULE_TARGETS)
install(TARGETS puck ${modules} EXPORT puck-targets)
if(TARGET puck_ffmpeg)
  install(TARGETS puck_ffmpeg EXPORT puck-targets LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/puck")
endif()
install(DIRECTORY include/puck TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)

# The manual, and what it links to, laid out as in the source. The tutorial takes its art from games/.
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples games TYPE DOC PATTERN CMakeLists.txt EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES scripts/packages.txt scripts/synth.py DESTINATION "${CMAKE_INSTALL_DOCDIR}/scripts")
install(FILES scripts/docs/check_code.py DESTINATION "${CMAKE_INSTALL_DOCDIR}/scripts/docs")

install(EXPORT puck-targets NAMESPACE puck:: DESTINATION "${package_folder}")
export(EXPORT puck-targets NAMESPACE puck:: FILE "${built_package}/puck-targets.cmake")
write_basic_package_version_file("${built_package}/puck-config-version.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${built_package}/puck-config-version.cmake" DESTINATION "${package_folder}")

function(puck_package_files subfolder)
  install(FILES ${ARGN} DESTINATION "${package_folder}/${subfolder}")
  file(MAKE_DIRECTORY "${built_package}/${subfolder}")
  foreach(file IN LISTS ARGN)
    configure_file("${file}" "${built_package}/${subfolder}" COPYONLY)
  endforeach()
endfunction()

puck_package_files("" cmake/puck-config.cmake cmake/dependencies.cmake cmake/add_game.cmake LICENSE)
file(GLOB archive_scripts CONFIGURE_DEPENDS cmake/archive/*)
puck_package_files(archive ${archive_scripts})
