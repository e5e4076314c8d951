# The archive's program and shared libraries. A process holds one copy of each library, which the graphics driver and
# the sound server's client must share with the game. They may be newer than the game, so there are three kinds:
#
#   not bundled    what no desktop lacks, and what must match the driver
#   lib/           what the game itself links to: always used
#   lib/fallback/  what those link to in turn: used only where the system has no copy

set(never_bundled
  "^ld-linux" "^lib(c|m|mvec|dl|rt|pthread|resolv|util|anl)\\.so"
  "^lib(stdc\\+\\+|gcc_s)\\.so"
  "^lib(GL|EGL|GLX|GLESv2|GLdispatch|glapi|gbm|drm|vulkan)\\.so"
  "^lib(X11|X11-xcb|xcb|wayland-client|wayland-server)\\.so")
# The game links to these too, but Mesa needs the first two, and the last reads the system's configuration.
set(shared_with_the_system "^lib(z|zstd|fontconfig)\\.so")

# Sets where a file of the archive looks for libraries. `to_lib` leads from its folder to lib/.
function(set_search_path place to_lib)
  set(folders "$ORIGIN/${to_lib}")
  if(ARCHITECTURE)
    list(APPEND folders "/usr/lib/${ARCHITECTURE}" "/lib/${ARCHITECTURE}")
  endif()
  # The loader tries its own folders only after these, so they are named here. It skips a library for another processor.
  list(APPEND folders /usr/lib64 /lib64 /usr/lib "$ORIGIN/${to_lib}/fallback")
  list(JOIN folders ":" search_path)
  run("${PATCHELF}" --set-rpath "${search_path}" "${STAGE}/${place}")
endfunction()

# Bundles the program, the module if there is one, and their libraries. Sets `result` to the libraries' original files.
function(bundle_code program module result)
  set(direct "")
  foreach(file IN ITEMS "${program}" ${module})
    cmake_path(GET file FILENAME name)
    bundle("${file}" "${name}")
    if(STRIP)
      run("${STRIP}" --strip-unneeded "${STAGE}/${name}")
    endif()
    set_search_path("${name}" lib)
    execute_process(COMMAND "${PATCHELF}" --print-needed "${file}" OUTPUT_VARIABLE needed COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\n" ";" needed "${needed}")
    list(APPEND direct ${needed})
  endforeach()

  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" ${module} PRE_EXCLUDE_REGEXES ${never_bundled}
    RESOLVED_DEPENDENCIES_VAR libraries)
  foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    if(name IN_LIST direct AND NOT name MATCHES "${shared_with_the_system}")
      bundle("${library}" "lib/${name}")
      set_search_path("lib/${name}" .)
    elseif(name STREQUAL "libjbig.so.0")
      file(MAKE_DIRECTORY "${STAGE}/lib/fallback")
      run("${COMPILER}" -shared -fPIC -nostdlib -s -Wl,-soname,${name} -o "${STAGE}/lib/fallback/${name}"
        "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/no_jbig.cpp")
      list(REMOVE_ITEM libraries "${library}")
    else()
      bundle("${library}" "lib/fallback/${name}")
      set_search_path("lib/fallback/${name}" ..)
    endif()
  endforeach()
  set(${result} "${libraries}" PARENT_SCOPE)
endfunction()
