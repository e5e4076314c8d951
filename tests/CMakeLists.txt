include(GoogleTest)

puck_platform_sources(support_sources "${CMAKE_CURRENT_SOURCE_DIR}/support" *.cpp)
add_library(puck_test_support STATIC ${support_sources})
target_include_directories(puck_test_support PUBLIC . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(puck_test_support PUBLIC puck_core puck_lib::fmt puck_lib::gtest)
target_compile_definitions(puck_test_support PUBLIC PUCK_FONT_FOLDER="${PUCK_FONT_FOLDER}"
  PRIVATE PUCK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PUCK_BINARY_DIR="${PROJECT_BINARY_DIR}"
  PUCK_PROGRAM_SUFFIX="${CMAKE_EXECUTABLE_SUFFIX}")
# Optimising the test bodies takes far longer than running them.
target_compile_options(puck_test_support PUBLIC ${PUCK_FLAGS_UNOPTIMISED} ${PUCK_FLAGS_EXACT_ARITHMETIC}
  ${PUCK_FLAGS_RELATIVE_FILE_NAMES})
puck_unity_build(puck_test_support)

# The tests and what they run, without the examples.
add_custom_target(test_programs)

# Builds tests/<name>/ as the program <name>_test, linked to the given libraries.
function(puck_tests name)
  puck_platform_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}/${name}" *_test.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_test ${sources})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(${name}_test PRIVATE puck_test_support ${ARGN})
  puck_unity_build(${name}_test)
  add_dependencies(test_programs ${name}_test)
  # Starting a sanitized process, or one under Wine, takes longer than most tests. The games' are long, and share the
  # cores.
  if((CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR CMAKE_CROSSCOMPILING) AND NOT name MATCHES "^(games|soak|memory)$")
    add_test(NAME ${name}.all COMMAND ${name}_test --gtest_brief=1)
    set_tests_properties(${name}.all PROPERTIES TIMEOUT 600)
    return()
  endif()
  gtest_discover_tests(${name}_test TEST_PREFIX "${name}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 300)
endfunction()

puck_tests(core)

puck_tests(geometry puck_geometry puck_lib::rapidcheck)

puck_tests(formats puck_formats puck_lib::zlib)

puck_tests(input puck_input)

puck_tests(platform puck_platform puck_lib::sdl3)

if(WIN32)
  add_executable(echo_arguments WIN32 platform/windows/echo_arguments.cpp)
  set_target_properties(echo_arguments PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_include_directories(echo_arguments PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(echo_arguments PRIVATE puck_platform)
  add_dependencies(platform_test echo_arguments)
endif()

puck_tests(saves puck_saves puck_lib::zlib)

puck_tests(gfx puck_gfx)

puck_tests(audio puck_audio)

puck_tests(text puck_text)

puck_tests(assets puck_assets)
if(TARGET puck_ffmpeg)
  add_dependencies(assets_test puck_ffmpeg)
  target_compile_definitions(assets_test PRIVATE PUCK_AAC_MODULE_FOLDER="$<TARGET_FILE_DIR:puck_ffmpeg>")
endif()

puck_tests(collision puck_collision puck_lib::rapidcheck)

puck_tests(physics puck_app puck_particles puck_tilemap)

puck_tests(scene puck_app puck_lib::rapidcheck)

puck_tests(actions puck_app puck_lib::rapidcheck puck_effects)

puck_tests(particles puck_app puck_particles)

puck_tests(ui puck_app puck_ui)

puck_tests(effects puck_app puck_effects puck_particles puck_tilemap puck_ui)

puck_tests(tilemap puck_effects puck_app puck_tilemap puck_lib::rapidcheck)

puck_tests(crowds puck_app puck_crowds)

puck_tests(spritekit puck_app puck_spritekit)

puck_tests(app puck_app puck_effects puck_particles puck_tilemap puck_ui puck_lib::sdl3)

puck_tests(inspector puck_inspector puck::puck puck_lib::imgui)

puck_tests(threads puck::puck)

if(PUCK_BUILD_GAMES)
  puck_tests(replay everything_game)
endif()

# A program of its own, as it replaces operator new with one that asks glibc for each block's size.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  puck_tests(memory puck_app puck_crowds puck_particles puck_tilemap puck_ui)
endif()

# These read the games' SVG files unpacked, which takes the image plugin of a native build. tests/platforms plays the
# packed games under Wine.
if(PUCK_BUILD_GAMES AND NOT CMAKE_CROSSCOMPILING)
  puck_tests(games ninja_game platformer_game skyraid_game tanks_game sandbox_game breakout_game lantern_game)
  add_dependencies(games_test ninja)
  target_compile_definitions(games_test PRIVATE PUCK_IS_OPTIMISED=$<CONFIG:Release>)
endif()

# It reads /proc, and glibc's heap.
if(PUCK_BUILD_GAMES AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  puck_tests(soak ninja_game platformer_game skyraid_game tanks_game sandbox_game breakout_game lantern_game)
  target_sources(soak_test PRIVATE soak/gauges.cpp soak/heap.cpp soak/meddler.cpp soak/soak.cpp)
  target_compile_definitions(soak_test PRIVATE PUCK_IS_OPTIMISED=$<CONFIG:Release>)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_compile_definitions(soak_test PRIVATE PUCK_IS_SANITIZED)
  endif()
endif()

# It runs each batch of programs in a copy of its process. The API's templates take long to compile, so they are apart.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  file(GLOB random_subjects CONFIGURE_DEPENDS random/api/*.cpp)
  add_library(random_api OBJECT ${random_subjects})
  target_link_libraries(random_api PUBLIC puck_test_support puck::puck)
  puck_unity_build(random_api)
  puck_tests(random random_api)
  target_sources(random_test PRIVATE random/api.cpp random/program.cpp random/run.cpp random/run_numbers.cpp
    random/search.cpp)
endif()

if(PUCK_BUILD_TOOLS)
  puck_tests(tools puck_app)
  add_dependencies(tools_test puck_tool)
  target_compile_definitions(tools_test PRIVATE $<$<TARGET_EXISTS:puck_ffmpeg>:PUCK_HAS_AAC_MODULE>)
endif()

# An instrumented library would need its flags in the user's project too.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  foreach(compiler g++ clang++-19)
    add_test(NAME install.${compiler} COMMAND "${CMAKE_COMMAND}" "-DBUILD=${PROJECT_BINARY_DIR}" -DCOMPILER=${compiler}
      "-DGENERATOR=${CMAKE_GENERATOR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/install/check.cmake")
  endforeach()
  if(PUCK_BUILD_TOOLS)
    foreach(way new_project deb fetch)
      add_test(NAME install.${way} COMMAND "${CMAKE_COMMAND}" "-DBUILD=${PROJECT_BINARY_DIR}"
        "-DHAS_AAC=$<TARGET_EXISTS:puck_ffmpeg>" -P "${CMAKE_CURRENT_SOURCE_DIR}/install/${way}.cmake")
    endforeach()
    puck_tests(run puck_saves)
    add_dependencies(run_test puck_tool puck_inspector puck_inspector_switch)
    # It compiles the engine again, on two cores.
    set_tests_properties(install.fetch PROPERTIES PROCESSORS 2)
  endif()
endif()
# Those tests build these. This target is only for clang-tidy.
add_library(install_sample OBJECT EXCLUDE_FROM_ALL install/sample_test.cpp install/fetch/game/main.cpp
  install/fetch/plain/main.cpp)
target_link_libraries(install_sample PRIVATE puck::puck puck_lib::gtest)

puck_tests(fuzz puck_saves puck_formats puck_input)
target_sources(fuzz_test PRIVATE "${PROJECT_SOURCE_DIR}/fuzz/targets.cpp")
target_compile_definitions(fuzz_test PRIVATE PUCK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND NOT WIN32)
  add_subdirectory(docs)
  add_test(NAME modules.check COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/modules/check_test.py")
  add_test(NAME replay.check_determinism
    COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/replay/check_determinism_test.py")
endif()
