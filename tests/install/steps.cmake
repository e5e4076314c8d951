# What the scripts of this folder share. Each works in the folder `work`, which is outside the checkout, and is left
# there after a failure.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND mktemp -d -t puck_install_test.XXXXXX OUTPUT_VARIABLE work OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
file(REAL_PATH "${work}" work)
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}/../.." checkout)
# A user has none of these.
foreach(variable CMAKE_BUILD_TYPE CMAKE_GENERATOR CMAKE_PREFIX_PATH CXXFLAGS LD_LIBRARY_PATH MAKEFLAGS)
  unset(ENV{${variable}})
endforeach()

# Runs a command that must succeed, and sets `output` to all that it printed.
function(run folder)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${folder}" RESULT_VARIABLE status OUTPUT_VARIABLE output
    ERROR_VARIABLE output)
  if(NOT status EQUAL 0)
    list(JOIN ARGN " " command)
    message(FATAL_ERROR "In ${folder}, `${command}` gave ${status}:\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect_match text pattern)
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "Expected ${pattern} in:\n${text}")
  endif()
endfunction()

function(expect_no_match text pattern)
  if(text MATCHES "${pattern}")
    message(FATAL_ERROR "Did not expect ${CMAKE_MATCH_0} in:\n${text}")
  endif()
endfunction()

# The commands of a new project's README, with any further flags for the first.
function(build_and_test project)
  run("${project}" "${CMAKE_COMMAND}" -B build ${ARGN})
  expect_no_match("${output}" "Warning")
  run("${project}" "${CMAKE_COMMAND}" --build build)
  expect_no_match("${output}" "warning")
  run("${project}" "${CMAKE_CTEST_COMMAND}" --test-dir build --output-on-failure --no-tests=error)
endfunction()

# Makes the archive of `program`, which is in `build`, and unpacks it in `moved`. With no fonts installed, it must
# draw just what the built program does.
function(check_archive build program)
  cmake_path(GET program FILENAME name)
  set(flags --headless --ticks 300 --screenshot)
  run("${work}" "${build}/${program}" ${flags} built.png)
  run("${build}" "${CMAKE_COMMAND}" --build . --target ${name}_archive)
  expect_no_match("${output}" "Warning")
  file(GLOB archive "${build}/${name}-*.tar.gz")
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${work}/unpacked")
  file(GLOB unpacked "${work}/unpacked/*")
  set(moved "${work}/a player's 游戏")
  file(RENAME "${unpacked}" "${moved}")

  file(WRITE "${work}/no_fonts.conf" "<fontconfig><cachedir>${work}/cache</cachedir></fontconfig>")
  run("${work}" "${CMAKE_COMMAND}" -E env "FONTCONFIG_FILE=${work}/no_fonts.conf" "${moved}/${name}" ${flags} moved.png)
  expect_no_match("${output}" "[Ww]arning|[Ee]rror")
  run("${work}" "${CMAKE_COMMAND}" -E compare_files built.png moved.png)

  # The developer's program has the inspector, and the player's does not.
  run("${work}" "${build}/${program}" --help)
  expect_match("${output}" "--inspect")
  run("${work}" "${moved}/${name}" --help)
  expect_no_match("${output}" "--inspect")
  file(STRINGS "${moved}/${name}" traces REGEX "Take over")
  expect_no_match("${traces}" ".+")
  run("${work}" readelf --dynamic "${moved}/${name}")
  expect_no_match("${output}" "R(UN)?PATH")

  execute_process(COMMAND ldd "${moved}/${name}" OUTPUT_VARIABLE needed COMMAND_ERROR_IS_FATAL ANY)
  expect_match("${needed}" "libc\\.so")
  string(REGEX REPLACE "[^\n]*(linux-vdso|ld-linux|lib(c|m|stdc\\+\\+|gcc_s)\\.so)[^\n]*\n" "" needed "${needed}")
  expect_no_match("${needed}" ".+")

  run("${moved}" find . -type l -o -name "*.so*")
  expect_no_match("${output}" ".+")
  file(READ "${moved}/licenses/README.txt" index)
  expect_no_match("${index}" "GPL")
  foreach(library puck sdl3 freetype harfbuzz miniaudio box2d dejavu)
    expect_match("${index}" "${library}\\.txt")
    run("${moved}" test -s licenses/${library}.txt)
  endforeach()
  set(moved "${moved}" PARENT_SCOPE)
endfunction()
