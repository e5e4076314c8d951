# The package that find_package(puck) finds. The build folder holds one too, so that its `puck new` works before
# anything is installed.

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/puck")
set(built_package "${built_libraries}/cmake/puck")

get_property(modules GLOBAL PROPERTY PUCK_MODULE_TARGETS)
install(TARGETS puck puck_game puck_tool puck_with_inspector puck_inspector_switch ${modules} EXPORT puck-targets
  OBJECTS DESTINATION "${package_folder}")
if(TARGET puck_ffmpeg)
  install(TARGETS puck_ffmpeg EXPORT puck-targets LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/puck")
endif()
if(TARGET puck_images)
  install(TARGETS puck_images EXPORT puck-targets LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/puck")
  install(TARGETS puck_image_worker RUNTIME DESTINATION "${CMAKE_INSTALL_LIBDIR}/puck")
endif()
install(DIRECTORY include/puck TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)

# The manual, and what it links to, laid out as in the source. The tutorial takes its art from games/.
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
install(FILES cmake/libraries.cmake DESTINATION "${CMAKE_INSTALL_DOCDIR}/cmake")
install(DIRECTORY docs examples games TYPE DOC PATTERN CMakeLists.txt EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES scripts/packages.txt scripts/sks.py scripts/synth.py DESTINATION "${CMAKE_INSTALL_DOCDIR}/scripts")
install(FILES scripts/docs/check_code.py DESTINATION "${CMAKE_INSTALL_DOCDIR}/scripts/docs")

install(EXPORT puck-targets NAMESPACE puck:: DESTINATION "${package_folder}")
export(EXPORT puck-targets NAMESPACE puck:: FILE "${built_package}/puck-targets.cmake")
write_basic_package_version_file("${built_package}/puck-config-version.cmake" COMPATIBILITY AnyNewerVersion
  ARCH_INDEPENDENT)
install(FILES "${built_package}/puck-config-version.cmake" DESTINATION "${package_folder}")

# The engine's source comes too: a game for the web or Windows compiles it with that platform's toolchain.
set(source_folder "${CMAKE_INSTALL_DATADIR}/puck/source")
install(FILES CMakeLists.txt LICENSE DESTINATION "${source_folder}")
install(DIRECTORY cmake include src DESTINATION "${source_folder}")
install(DIRECTORY "${licenses}" DESTINATION "${package_folder}")
foreach(name IN LISTS PUCK_SHIPPED_LIBRARIES)
  install(DIRECTORY "${PUCK_FOLDER_OF_${name}}/" DESTINATION "${package_folder}/libraries/${name}"
    FILES_MATCHING PATTERN usage.cmake PATTERN "*${CMAKE_STATIC_LIBRARY_SUFFIX}" REGEX "/(include|fonts)$" EXCLUDE)
endforeach()

# Writes puck-config.cmake for a package whose parts are at these places.
function(puck_write_config file source tool licenses)
  set(imports "")
  foreach(name folder IN ZIP_LISTS PUCK_SHIPPED_LIBRARIES ARGN)
    string(APPEND imports "puck_import_library(${name} \"${folder}\")\n")
  endforeach()
  configure_file(cmake/puck-config.cmake.in "${file}" @ONLY)
endfunction()

set(cached_folders "")
foreach(name IN LISTS PUCK_SHIPPED_LIBRARIES)
  list(APPEND cached_folders "${PUCK_FOLDER_OF_${name}}")
endforeach()
set(tool_file "puck${CMAKE_EXECUTABLE_SUFFIX}")
puck_write_config("${built_package}/puck-config.cmake" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/bin/${tool_file}"
  "${licenses}" ${cached_folders})

set(here [[${CMAKE_CURRENT_LIST_DIR}]])
file(RELATIVE_PATH to_source "${CMAKE_INSTALL_FULL_LIBDIR}/cmake/puck" "${CMAKE_INSTALL_FULL_DATADIR}/puck/source")
file(RELATIVE_PATH to_tool "${CMAKE_INSTALL_FULL_LIBDIR}/cmake/puck" "${CMAKE_INSTALL_FULL_BINDIR}/${tool_file}")
list(TRANSFORM PUCK_SHIPPED_LIBRARIES PREPEND "${here}/libraries/" OUTPUT_VARIABLE installed_folders)
puck_write_config("${PROJECT_BINARY_DIR}/CMakeFiles/installed/puck-config.cmake" "${here}/${to_source}" "${here}/${to_tool}"
  "${here}/licenses" ${installed_folders})
install(FILES "${PROJECT_BINARY_DIR}/CMakeFiles/installed/puck-config.cmake" DESTINATION "${package_folder}")
