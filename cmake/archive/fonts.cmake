# The archive's fonts/. A game that finds fonts/fonts.conf beside it takes these fonts before any that are installed;
# see src/text/system_fonts.cpp, which names the same default and fallback families.

set(default_family "DejaVu Sans")
set(fallback_families "WenQuanYi Micro Hei" "Noto Color Emoji")
set(usual_generic_families sans-serif serif monospace)
set(other_generic_families sans mono cursive system-ui)

# Sets `result` to the files of every style of an installed family.
function(files_of_family family result)
  string(REGEX REPLACE "([-\\:,])" "\\\\\\1" pattern "${family}")
  execute_process(COMMAND "${FC_LIST}" --format "%{file}\n" ":family=${pattern}" OUTPUT_VARIABLE files
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\n" ";" files "${files}")
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

# Sets `result` to the family that a name such as "monospace" stands for on this machine.
function(resolve_generic_family generic result)
  string(REPLACE "-" "\\-" pattern "${generic}")
  execute_process(COMMAND "${FC_MATCH}" --format "%{family[0]}" "${pattern}" OUTPUT_VARIABLE family
    COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${family}" PARENT_SCOPE)
endfunction()

# Sets `result` to the fonts' original files.
function(bundle_fonts result)
  set(families "${default_family}" ${FONTS})
  set(rules "")
  foreach(generic IN LISTS usual_generic_families other_generic_families)
    resolve_generic_family(${generic} family)
    if(generic IN_LIST usual_generic_families OR generic IN_LIST FONTS)
      list(REMOVE_ITEM families ${generic})
      list(APPEND families "${family}")
    endif()
    string(REPLACE "&" "&amp;" family "${family}")
    string(REPLACE "<" "&lt;" family "${family}")
    string(APPEND rules "  <alias binding=\"same\"><family>${generic}</family>"
      "<prefer><family>${family}</family><family>${default_family}</family></prefer></alias>\n")
  endforeach()

  set(fonts "")
  foreach(family IN LISTS families)
    files_of_family("${family}" files)
    if(NOT files)
      message(FATAL_ERROR "The font family \"${family}\" is not installed. `fc-list : family` lists those that are.")
    endif()
    list(APPEND fonts ${files})
  endforeach()
  if(NOT NO_FALLBACK_FONTS)
    foreach(family IN LISTS fallback_families)
      files_of_family("${family}" files)
      list(APPEND fonts ${files})
    endforeach()
  endif()

  list(REMOVE_DUPLICATES fonts)
  list(SORT fonts)
  foreach(file IN LISTS fonts)
    cmake_path(GET file FILENAME name)
    # A font may be installed twice, for one user and for all.
    if(NOT EXISTS "${STAGE}/fonts/${name}")
      bundle("${file}" "fonts/${name}")
    endif()
  endforeach()
  file(WRITE "${STAGE}/fonts/fonts.conf" "<?xml version=\"1.0\"?>\n<fontconfig>\n${rules}</fontconfig>\n")
  set(${result} "${fonts}" PARENT_SCOPE)
endfunction()
