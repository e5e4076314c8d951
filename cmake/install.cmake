# The package that find_package(puck) finds.

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/puck")

get_property(modules GLOBAL PROPERTY PUCK_MODULE_TARGETS)
install(TARGETS puck ${modules} EXPORT puck-targets)
install(DIRECTORY include/puck TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

install(EXPORT puck-targets NAMESPACE puck:: DESTINATION "${package_folder}")
write_basic_package_version_file("${PROJECT_BINARY_DIR}/puck-config-version.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES cmake/puck-config.cmake cmake/dependencies.cmake cmake/add_game.cmake
  "${PROJECT_BINARY_DIR}/puck-config-version.cmake" DESTINATION "${package_folder}")
