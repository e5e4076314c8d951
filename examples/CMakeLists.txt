# Each folder here is one small program of the same name.
file(GLOB mains CONFIGURE_DEPENDS */main.cpp)
foreach(main IN LISTS mains)
  cmake_path(GET main PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  if(IS_DIRECTORY "${folder}/assets")
    puck_add_game(${name} "${main}" ASSETS "${folder}/assets")
  else()
    puck_add_game(${name} "${main}")
  endif()
  # The engine does the work, and optimising these would double their share of a build.
  target_compile_options(${name} PRIVATE -O0)
  puck_strict_warnings(${name})
endforeach()
