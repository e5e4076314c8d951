# How Puck's own targets are compiled.

# The strict warnings that everything but the tests is held to. Within another project, whose compiler may be
# newer and whose -Werror would apply here too, they are not that project's concern.
function(puck_strict_warnings target)
  if(NOT puck_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE -w)
    return()
  endif()
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
    $<$<BOOL:${PUCK_WERROR}>:-Werror>)
endfunction()

# Compiles a target's sources as one file, so names in anonymous namespaces must differ within a target.
function(puck_unity_build target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PUCK_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Builds src/<name>/ as the library puck_<name>. USES names modules; LIBRARIES are private to this one.
function(puck_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "USES;LIBRARIES")
  set(target puck_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${name}/*.cpp")
  if(NOT sources)
    add_library(${target} INTERFACE)
    set_property(GLOBAL APPEND PROPERTY PUCK_MODULE_TARGETS ${target})
    return()
  endif()

  add_library(${target} STATIC ${sources})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  if(NOT puck_IS_TOP_LEVEL)
    set_target_properties(${target} PROPERTIES SYSTEM ON)  # as the installed headers are
  endif()
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE "${PROJECT_SOURCE_DIR}/src")
  # A fused multiply-add rounds differently, which would make a replay depend on the processor. The other flags
  # change no result: they let the compiler vectorise and inline.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno -fno-trapping-math -fno-semantic-interposition)

  list(TRANSFORM module_USES PREPEND puck_)
  target_link_libraries(${target} PUBLIC ${module_USES} PRIVATE ${module_LIBRARIES})
  puck_strict_warnings(${target})
  puck_unity_build(${target})
  set_property(GLOBAL APPEND PROPERTY PUCK_MODULE_TARGETS ${target})
endfunction()
