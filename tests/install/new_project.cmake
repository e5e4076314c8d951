# Installs Puck from BUILD and moves it. Then `puck new` makes a project, which is built, tested, packed and installed.
include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

run("${BUILD}" "${CMAKE_COMMAND}" --install . --prefix "${work}/first")
set(prefix "${work}/moved prefix é")
file(RENAME "${work}/first" "${prefix}")

# Every link of the installed manual leads somewhere.
file(GLOB pages "${prefix}/share/doc/puck/docs/*.md")
foreach(page IN LISTS pages ITEMS "${prefix}/share/doc/puck/README.md")
  file(READ "${page}" text)
  cmake_path(GET page PARENT_PATH folder)
  string(REPLACE "](" "LINK:" text "${text}")  # a bracket would join the items of a list
  string(REGEX MATCHALL "LINK:[A-Za-z0-9_-]*[./][A-Za-z0-9_./-]+" links "${text}")
  list(TRANSFORM links REPLACE "^LINK:" "")
  foreach(link IN LISTS links)
    if(NOT EXISTS "${folder}/${link}")
      message(FATAL_ERROR "${page} links to ${link}, which is not installed")
    endif()
  endforeach()
endforeach()

# A program that only links puck::puck finds the plugins.
file(WRITE "${work}/plain/CMakeLists.txt"
  "cmake_minimum_required(VERSION 3.25)\nproject(plain CXX)\nfind_package(puck REQUIRED)\nadd_subdirectory(program)\n")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/fetch/plain/" DESTINATION "${work}/plain/program")
run("${work}/plain" "${CMAKE_COMMAND}" -B build "-DCMAKE_PREFIX_PATH=${prefix}")
run("${work}/plain" "${CMAKE_COMMAND}" --build build)
run("${checkout}/tools/template/assets" "${work}/plain/build/program/plain")

set(project "${work}/my game")
run("${work}" "${prefix}/bin/puck" new "my game" --title [[My "game": $HOME \ ??! 忍者]])
build_and_test("${project}")
file(READ "${project}/build/compile_commands.json" commands)
expect_match("${commands}" "${prefix}/include.* -O3 .*-ffp-contract=off")
check_archive("${project}/build" my_game)

# The AAC module is found in that prefix, and installing converts the sound, so the game does without.
if(HAS_AAC)
  file(REMOVE "${project}/assets/pickup.wav")
  file(COPY_FILE "${checkout}/tests/formats/sounds/tones.m4a" "${project}/assets/pickup.m4a")
  run("${project}" build/my_game_test)
  expect_no_match("${output}" ".+")
endif()
file(RENAME "${project}/assets/player.svg" "${project}/linked.svg")
file(CREATE_LINK ../linked.svg "${project}/assets/player.svg" SYMBOLIC)
run("${project}" "${CMAKE_COMMAND}" --install build --prefix "${work}/installed")
file(REMOVE_RECURSE "${project}" "${prefix}")
run("${work}" "${work}/installed/bin/my_game" --headless --ticks 300 --screenshot installed.png)
run("${work}" "${CMAKE_COMMAND}" -E compare_files built.png installed.png)
run("${work}" find installed -type l -o -name "*.so")
expect_no_match("${output}" ".+")
file(REMOVE_RECURSE "${work}")
