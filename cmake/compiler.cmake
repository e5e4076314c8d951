# Every flag that belongs to one compiler or linker. The rest of the build uses these names.

if(MSVC)
  set(PUCK_FLAGS_EXACT_ARITHMETIC /fp:precise)
  set(PUCK_FLAGS_VECTORISE "")
  set(PUCK_FLAGS_PLATFORM /utf-8 /bigobj $<$<COMPILE_LANGUAGE:CXX>:/Zc:preprocessor>)
  set(PUCK_FLAGS_STRICT /W4 /permissive-)
  set(PUCK_FLAGS_WARNINGS_ARE_ERRORS /WX)
  set(PUCK_FLAGS_NO_WARNINGS /w)
  set(PUCK_FLAGS_UNOPTIMISED /Od)
  set(PUCK_FLAGS_SMALL /O1)
  set(PUCK_FLAGS_FAST /O2)
  set(PUCK_FLAGS_DROP_UNUSED /Gy)
  set(PUCK_FLAGS_RELATIVE_FILE_NAMES "")
  set(PUCK_LINK_FLAGS "")
  set(PUCK_LINK_FLAGS_GAME /ENTRY:mainCRTStartup /MANIFEST:NO)
  return()
endif()

# A fused multiply-add rounds differently, which would make a replay depend on the processor.
set(PUCK_FLAGS_EXACT_ARITHMETIC -ffp-contract=off)
# These change no result: they let the compiler vectorise and inline.
set(PUCK_FLAGS_VECTORISE -fno-math-errno -fno-trapping-math)
set(PUCK_FLAGS_STRICT -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
  -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough)
set(PUCK_FLAGS_WARNINGS_ARE_ERRORS -Werror)
set(PUCK_FLAGS_NO_WARNINGS -w)
set(PUCK_FLAGS_UNOPTIMISED -O0)
set(PUCK_FLAGS_SMALL -Os)
set(PUCK_FLAGS_FAST -O2)
set(PUCK_FLAGS_DROP_UNUSED -ffunction-sections -fdata-sections)
# For __FILE__, so that a compiler cache serves any clone.
set(PUCK_FLAGS_RELATIVE_FILE_NAMES "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
# What every object of a program, and its link, must agree on.
set(PUCK_FLAGS_PLATFORM "")
set(PUCK_LINK_FLAGS "")
# For a program that players run, beyond that.
set(PUCK_LINK_FLAGS_GAME "")

if(EMSCRIPTEN)
  set(PUCK_FLAGS_SMALL -Oz)
  set(PUCK_FLAGS_PLATFORM -fwasm-exceptions -msimd128)
  # The stack is as large as on a desktop. The Binaryen of toolchains/web.cmake is older than Emscripten expects.
  set(PUCK_LINK_FLAGS -fwasm-exceptions -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sGL_ENABLE_GET_PROC_ADDRESS=0 -Wno-version-check)
  set(PUCK_LINK_FLAGS_GAME -sMODULARIZE -sEXPORT_NAME=createGame -sENVIRONMENT=web -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0
    -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,callMain -sINCOMING_MODULE_JS_API=wasmBinary,thisProgram,printErr)
elseif(MINGW)
  set(PUCK_FLAGS_PLATFORM -Wa,-mbig-obj)
  set(PUCK_FLAGS_DROP_UNUSED "")  # GNU ld is many times slower with a section for each function
  set(PUCK_LINK_FLAGS -static)    # no DLLs to ship
  # GNU's ld and ar take a minute or more for what LLVM's do in a second. Debian's MinGW ignores -fuse-ld, so lld takes
  # the place of the step that calls the linker. It does not know that flag, so the script swaps it for a harmless one.
  find_program(PUCK_LLD ld.lld)
  if(PUCK_LLD AND CMAKE_HOST_UNIX)
    set(lld_folder "${PROJECT_BINARY_DIR}/lld")
    file(WRITE "${lld_folder}/collect2" "#!/usr/bin/env bash\nexec '${PUCK_LLD}' \"\${@/#-fuse-ld=*/--demangle}\"\n")
    file(CHMOD "${lld_folder}/collect2" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    list(APPEND PUCK_LINK_FLAGS "-B${lld_folder}/" -fno-use-linker-plugin)
  endif()
  find_program(PUCK_LLVM_AR NAMES llvm-ar llvm-ar-19)
  if(PUCK_LLVM_AR)
    set(CMAKE_AR "${PUCK_LLVM_AR}")
    set(CMAKE_CXX_ARCHIVE_FINISH "")  # it has written the index already
  endif()
elseif(APPLE)
  set(PUCK_LINK_FLAGS LINKER:-dead_strip)
else()
  list(APPEND PUCK_FLAGS_VECTORISE -fno-semantic-interposition)
  set(PUCK_LINK_FLAGS LINKER:--gc-sections)
endif()

# The libraries are shared by all compilers of a platform, as long as they agree on the C++ library.
string(REGEX MATCH "-stdlib=[^ ]+" PUCK_FLAGS_STANDARD_LIBRARY "${CMAKE_CXX_FLAGS}")

# Links a JavaScript library of Emscripten's into every program that uses <target>.
function(puck_link_script target script)
  target_link_options(${target} INTERFACE "--js-library=${script}")
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_DEPENDS "${script}")
endfunction()
