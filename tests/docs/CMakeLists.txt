# The code and the links of the README and the manual. The heads of the scripts say how a page marks its code.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(scripts "${PROJECT_SOURCE_DIR}/scripts/docs")

foreach(compiler g++ clang++-19)
  add_test(NAME docs.code.${compiler} COMMAND Python3::Interpreter "${scripts}/check_code.py" --compiler ${compiler})
endforeach()
add_test(NAME docs.links COMMAND Python3::Interpreter "${scripts}/check_links.py")
add_test(NAME docs.modules COMMAND Python3::Interpreter "${scripts}/modules.py")
add_test(NAME docs.checks COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/checks_test.py")

file(GLOB sources CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md" "${scripts}/*.py")
add_custom_command(OUTPUT programs.cpp DEPENDS ${sources} VERBATIM
  COMMAND Python3::Interpreter "${scripts}/programs.py" programs.cpp)
puck_add_game(doc_programs "${CMAKE_CURRENT_BINARY_DIR}/programs.cpp" ASSETS "${PROJECT_SOURCE_DIR}/games/ninja/assets")
target_include_directories(doc_programs PRIVATE .)
target_compile_options(doc_programs PRIVATE -O0)
puck_strict_warnings(doc_programs)
# The lint preset builds nothing, so clang-tidy would not find the source.
set_target_properties(doc_programs PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_test(NAME docs.programs COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/run_programs.py"
  $<TARGET_FILE:doc_programs>)
