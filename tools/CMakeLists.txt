file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(puck_tool ${sources})
add_executable(puck::tool ALIAS puck_tool)
set_target_properties(puck_tool PROPERTIES EXPORT_NAME tool OUTPUT_NAME puck PUCK_IS_SHIPPED ON
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_include_directories(puck_tool PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(puck_tool PRIVATE PUCK_VERSION="${PROJECT_VERSION}")
target_link_libraries(puck_tool PRIVATE puck::puck puck_lib::cli11 puck_lib::vorbis puck_lib::fmt
  puck_lib::harfbuzz puck_lib::utfcpp)
if(TARGET puck_ffmpeg)
  add_dependencies(puck_tool puck_ffmpeg)
endif()
puck_strict_warnings(puck_tool)
puck_unity_build(puck_tool)
# CLI11 and stb's resizer take longer to optimise than the rest of the program, and run once.
target_link_libraries(puck_tool PRIVATE puck_lib::stb)
set_source_files_properties(main.cpp icon.cpp PROPERTIES COMPILE_OPTIONS "${PUCK_FLAGS_UNOPTIMISED}" SKIP_UNITY_BUILD_INCLUSION ON)

# `puck new` carries the files of template/ within it, and tells the project where its own Puck is.
set(template_files .gitignore CMakeLists.txt README.md src/game.cpp src/game.hpp src/main.cpp tests/game_test.cpp
  assets/coin.svg assets/pickup.wav assets/player.svg)
set(literals "")
foreach(path IN LISTS template_files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "template/${path}")
  file(SIZE "${CMAKE_CURRENT_SOURCE_DIR}/template/${path}" size)
  file(READ "template/${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND literals "{\"${path}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(CONFIGURE OUTPUT template_files.inc CONTENT "@literals@" @ONLY)
target_include_directories(puck_tool PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(puck_tool PRIVATE PUCK_PACKAGE_FROM_PROGRAMS="${libraries_from_programs}/cmake/puck")

# The install tests build the template. This target is only for clang-tidy, which sees it as one file with two mains.
add_library(puck_template OBJECT EXCLUDE_FROM_ALL template/src/game.cpp template/src/main.cpp template/tests/game_test.cpp)
target_include_directories(puck_template PRIVATE template/src)
target_link_libraries(puck_template PRIVATE puck::puck)
target_compile_definitions(puck_template PRIVATE main=PUCK_FILE_ID)
set_target_properties(puck_template PROPERTIES UNITY_BUILD ON UNITY_BUILD_UNIQUE_ID PUCK_FILE_ID)
puck_strict_warnings(puck_template)
