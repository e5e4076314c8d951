find_package(SFML 2.5 COMPONENTS graphics REQUIRED)
find_library(PUCK_CHIPMUNK_LIBRARY chipmunk REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(puck_bench ${sources})
# The harness borrows the engine's JSON writer and job pool. The workloads use only the public API.
target_include_directories(puck_bench PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(puck_bench PRIVATE
  puck::puck sfml-graphics puck_lib::box2d "${PUCK_CHIPMUNK_LIBRARY}")
puck_strict_warnings(puck_bench)
puck_unity_build(puck_bench)
# Hundreds of lambdas, which do nothing but call the engine.
set_source_files_properties(growth_calls.cpp PROPERTIES COMPILE_OPTIONS "${PUCK_FLAGS_UNOPTIMISED}"
  SKIP_UNITY_BUILD_INCLUSION ON)
