file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(puck_tool ${sources})
set_target_properties(puck_tool PROPERTIES OUTPUT_NAME puck)
target_include_directories(puck_tool PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(puck_tool PRIVATE PUCK_VERSION="${PROJECT_VERSION}")
target_link_libraries(puck_tool PRIVATE puck::puck PkgConfig::puck_cli11)
puck_strict_warnings(puck_tool)
puck_unity_build(puck_tool)
# CLI11 takes longer to optimise than the rest of the program, and runs once.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

install(TARGETS puck_tool)
