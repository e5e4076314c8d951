# A game's assets, for its archive and for `cmake --install`.

# Sets `result` to whether a sound below `folder` needs the AAC module. Like the engine, it goes by a file's content: an
# MP4 container that is not a still picture, or a CAF that holds AAC.
function(puck_needs_aac folder result)
  set(header [[^(\x00\x00\x00.ftyp(?!avi[fs]|hei[cx]|mif1)|caff.{4}desc.{16}aac)]])
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env LC_ALL=C grep -RlaP "${header}" "${folder}/" OUTPUT_VARIABLE files)
  string(COMPARE NOTEQUAL "${files}" "" found)
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Puts the assets, and the AAC module if they need it, where the program in bin/ looks for them. They go by way of
# the folder `stage`, where links become what they lead to.
function(puck_install_assets program folder aac_module stage)
  if(NOT folder)
    return()
  endif()
  file(REMOVE_RECURSE "${stage}")
  execute_process(COMMAND cp -RLT --preserve=timestamps --no-preserve=mode "${folder}" "${stage}"
    COMMAND_ERROR_IS_FATAL ANY)
  file(INSTALL "${stage}/" DESTINATION "${CMAKE_INSTALL_PREFIX}/share/${program}/assets" NO_SOURCE_PERMISSIONS)
  file(REMOVE_RECURSE "${stage}")
  puck_needs_aac("${folder}" needs_aac)
  if(needs_aac AND aac_module)
    file(INSTALL "${aac_module}" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/puck")
  endif()
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()
