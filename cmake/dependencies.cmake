# Finds the libraries that Puck links to. The installed package includes this file too, because Puck's static
# libraries pass their dependencies on to a game's link line.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(box2d 2.4 REQUIRED)

# Defines the target PkgConfig::puck_<name>.
function(puck_find_library name pkg_config_name debian_package)
  pkg_check_modules(puck_${name} QUIET IMPORTED_TARGET GLOBAL ${pkg_config_name})
  if(NOT puck_${name}_FOUND)
    message(FATAL_ERROR "Puck needs ${pkg_config_name}. On Debian, install ${debian_package}.")
  endif()
endfunction()

puck_find_library(fmt fmt libfmt-dev)
puck_find_library(sdl2_image SDL2_image libsdl2-image-dev)
puck_find_library(png libpng libpng-dev)
puck_find_library(sndfile sndfile libsndfile1-dev)
puck_find_library(pugixml pugixml libpugixml-dev)
puck_find_library(json nlohmann_json nlohmann-json3-dev)
puck_find_library(zlib zlib zlib1g-dev)
puck_find_library(zstd libzstd libzstd-dev)
puck_find_library(sdl2 sdl2 libsdl2-dev)
puck_find_library(egl egl libegl-dev)
puck_find_library(epoxy epoxy libepoxy-dev)
puck_find_library(openal openal libopenal-dev)
puck_find_library(freetype freetype2 libfreetype-dev)
puck_find_library(harfbuzz harfbuzz libharfbuzz-dev)
puck_find_library(raqm raqm libraqm-dev)
puck_find_library(unibreak libunibreak libunibreak-dev)
puck_find_library(fontconfig fontconfig libfontconfig-dev)
puck_find_library(glu glu libglu1-mesa-dev)
puck_find_library(cli11 CLI11 libcli11-dev)
