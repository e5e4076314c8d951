# Packs a built game for players. puck_add_game() runs this script, and gives it the variables in capitals. The
# archive's folder is put together at STAGE.
cmake_minimum_required(VERSION 3.25)

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(require_program variable name debian_package)
  find_program(${variable} ${name})
  if(NOT ${variable})
    message(FATAL_ERROR "The archive needs the program ${name}. On Debian, install ${debian_package}.")
  endif()
endfunction()

# Copies a file or folder to a place within the archive. Links become what they lead to.
function(bundle source place)
  if(EXISTS "${STAGE}/${place}")
    message(FATAL_ERROR "${source} cannot go into the archive, which has something else called ${place}.")
  endif()
  cmake_path(GET place PARENT_PATH folder)
  file(MAKE_DIRECTORY "${STAGE}/${folder}")
  run(cp -RLT --preserve=timestamps "${source}" "${STAGE}/${place}")
  run(chmod -R u+w "${STAGE}/${place}")
endfunction()

foreach(part assets fonts libraries licenses)
  include("${CMAKE_CURRENT_LIST_DIR}/${part}.cmake")
endforeach()
require_program(PATCHELF patchelf patchelf)
require_program(FC_LIST fc-list fontconfig)
require_program(FC_MATCH fc-match fontconfig)

file(REMOVE_RECURSE "${STAGE}" "${OUTPUT}")
set(module "")
if(ASSETS)
  bundle("${ASSETS}" assets)
  puck_needs_aac("${ASSETS}" needs_aac)
  if(needs_aac AND NOT AAC_MODULE)
    message(FATAL_ERROR "${ASSETS} has AAC or m4a sounds, and this Puck was built without its AAC module. Convert them: "
      "ffmpeg -i sound.m4a sound.ogg")
  elseif(needs_aac)
    message(WARNING "${ASSETS} has AAC or m4a sounds, so FFmpeg goes into the archive. Debian's build of it is very "
      "large, and is under the GPL. To avoid both, convert them: ffmpeg -i sound.m4a sound.ogg")
    set(module "${AAC_MODULE}")
  endif()
endif()
bundle_code("${PROGRAM}" "${module}" libraries)
bundle_fonts(fonts)
bundle_licenses(${libraries} ${fonts})
foreach(path IN LISTS EXTRA_FILES)
  string(REGEX REPLACE "/$" "" path "${path}")
  cmake_path(GET path FILENAME name)
  bundle("${path}" "${name}")
endforeach()

cmake_path(GET STAGE PARENT_PATH parent)
cmake_path(GET STAGE FILENAME stem)
# The owner and the modes are not the developer's own, so that any user can unpack and play it.
run(tar --create --gzip --file "${parent}/archive.tar.gz" --force-local --directory "${parent}" --sort=name --exclude-vcs
  --owner=0 --group=0 --numeric-owner --mode=a+rX,go-w "${stem}")
file(RENAME "${parent}/archive.tar.gz" "${OUTPUT}")
file(REMOVE_RECURSE "${STAGE}")
file(SIZE "${OUTPUT}" bytes)
math(EXPR megabytes "(${bytes} + 500000) / 1000000")
message(STATUS "Made ${OUTPUT} (${megabytes} MB)")
if(NOT NO_FALLBACK_FONTS)
  message(STATUS "With no Chinese, Japanese, Korean or emoji text, NO_FALLBACK_FONTS in puck_add_game makes it smaller.")
endif()
