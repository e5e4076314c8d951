# Installs Puck from BUILD and moves it. Then `puck new` makes a project, which is built, tested, packed and installed.
include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

run("${BUILD}" "${CMAKE_COMMAND}" --install . --prefix "${work}/first")
set(prefix "${work}/moved prefix é")
file(RENAME "${work}/first" "${prefix}")

set(project "${work}/my game")
run("${work}" "${prefix}/bin/puck" new "my game" --title [[My "game": $HOME \ ??! 忍者]])
build_and_test("${project}")
file(READ "${project}/build/compile_commands.json" commands)
expect_match("${commands}" "${prefix}/include.* -O3 .*-ffp-contract=off")
check_archive("${project}/build" my_game)

# The AAC module is found in that prefix, and is installed with a game that needs it.
if(HAS_AAC)
  file(REMOVE "${project}/assets/pickup.wav")
  file(COPY_FILE "${checkout}/tests/formats/sounds/tones.m4a" "${project}/assets/pickup.m4a")
  run("${project}" build/my_game_test)
  expect_no_match("${output}" ".+")
endif()
run("${project}" "${CMAKE_COMMAND}" --install build --prefix "${work}/installed")
file(REMOVE_RECURSE "${project}" "${prefix}")
run("${work}" "${work}/installed/bin/my_game" --headless --ticks 300 --screenshot installed.png)
run("${work}" "${CMAKE_COMMAND}" -E compare_files built.png installed.png)
if(HAS_AAC)
  run("${work}" test -f installed/lib/puck/puck_ffmpeg.so)
endif()
file(REMOVE_RECURSE "${work}")
