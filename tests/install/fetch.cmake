# Builds the project in fetch/, which gets Puck from a git repository of the checkout as it is now.
include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

# Under a git hook, these would lead to the checkout's own repository.
foreach(variable GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE)
  unset(ENV{${variable}})
endforeach()
set(git git "--git-dir=${work}/puck.git" "--work-tree=${checkout}")
run("${work}" git init --bare --initial-branch=main puck.git)
run("${checkout}" ${git} add --all)
run("${checkout}" ${git} -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false
  commit --no-verify --message "The checkout")

# Sets `command` to the one that compiles the file whose path ends as given.
function(command_for ending)
  file(STRINGS "${work}/build/compile_commands.json" command REGEX "\"command\".*${ending}\"")
  expect_match("${command}" " -c ")
  set(command "${command}" PARENT_SCOPE)
endfunction()

# With no build type, the engine is optimised, and the project's own code gets no flag but that for determinism.
file(COPY "${CMAKE_CURRENT_LIST_DIR}/fetch" DESTINATION "${work}")
file(COPY "${checkout}/tools/template/assets" DESTINATION "${work}/fetch/game")
run("${work}" "${CMAKE_COMMAND}" -S fetch -B build -G Ninja -DCMAKE_CXX_COMPILER=clang++-19
  -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "-DREPOSITORY=file://${work}/puck.git")
expect_no_match("${output}" "Warning")
command_for("puck_tree.dir/Unity/unity_0_cxx.cxx")
expect_match("${command}" " -O3 .* -ffp-contract=off ")
command_for("game/main.cpp")
expect_match("${command}" " -ffp-contract=off ")
expect_no_match("${command}" " -(O|W|w|fno|DNDEBUG|DPUCK)")
file(READ "${work}/build/compile_commands.json" commands)
expect_no_match("${commands}" "puck-src/(games|examples|tests|bench|fuzz)/")

# A build type of its own is obeyed. This one has no flags, and is the quickest to compile.
run("${work}" "${CMAKE_COMMAND}" -B build -S fetch -DCMAKE_BUILD_TYPE=None)
command_for("puck_tree.dir/Unity/unity_0_cxx.cxx")
expect_no_match("${command}" " -O")
run("${work}" "${CMAKE_COMMAND}" --build build --parallel 2)
run("${work}/fetch/game/assets" "${work}/build/plain/plain")
run("${work}" find build -type f -name puck)
expect_no_match("${output}" ".+")  # the command is built only for packing
check_archive("${work}/build" game/lettering)

# The player's fonts give the families and the characters that an archive lacks.
run("${moved}" rm -r assets/puck-fonts)
run("${work}" "${moved}/lettering" --headless --ticks 300 --screenshot fewer_fonts.png)
run("${work}" "${CMAKE_COMMAND}" -E compare_files built.png fewer_fonts.png)

run("${work}" "${CMAKE_COMMAND}" --install build --prefix "${work}/installed")
file(READ "${work}/build/install_manifest.txt" installed)
expect_no_match("${installed}" ".+")
file(REMOVE_RECURSE "${work}")
