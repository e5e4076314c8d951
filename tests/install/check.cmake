# Installs Puck from BUILD, and builds and runs the project in this folder against it with COMPILER.

set(work "${BUILD}/install_test/${COMPILER}")
file(REMOVE_RECURSE "${work}")

function(run folder)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${folder}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

run("${BUILD}" "${CMAKE_COMMAND}" --install . --prefix "${work}/prefix")
run("${work}" "${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}" -B build -G "${GENERATOR}"
  "-DCMAKE_PREFIX_PATH=${work}/prefix" "-DCMAKE_CXX_COMPILER=${COMPILER}")
run("${work}" "${CMAKE_COMMAND}" --build build --parallel 1)
run("${CMAKE_CURRENT_LIST_DIR}/../.." "${work}/build/sample_test")

# From a folder with no assets in it: the game finds its own. Left alone, it is lost within ten seconds.
run("${work}/prefix" "${work}/build/sample" --headless --ticks 600 --dump state.json)
file(READ "${work}/prefix/state.json" state)
string(JSON scene GET "${state}" scene)
if(NOT scene STREQUAL "Result")
  message(FATAL_ERROR "The sample ended in the scene ${scene}")
endif()
file(REMOVE_RECURSE "${work}")
