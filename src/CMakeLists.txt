# The modules, in order: each may use only those above it. scripts/check_modules.py reads this list.
puck_module(core LIBRARIES PkgConfig::puck_fmt Threads::Threads)
puck_module(geometry USES core)
puck_module(formats USES core geometry
  LIBRARIES PkgConfig::puck_sdl2_image PkgConfig::puck_sndfile PkgConfig::puck_pugixml PkgConfig::puck_json
            PkgConfig::puck_zlib PkgConfig::puck_zstd PkgConfig::puck_png)
puck_module(input USES core)
puck_module(platform USES core formats input LIBRARIES PkgConfig::puck_sdl2 PkgConfig::puck_egl)
puck_module(gfx USES core formats platform LIBRARIES PkgConfig::puck_epoxy)
puck_module(audio USES core formats platform LIBRARIES PkgConfig::puck_openal)
target_compile_definitions(puck_audio PRIVATE AL_ALEXT_PROTOTYPES)
puck_module(text USES core formats platform gfx
  LIBRARIES PkgConfig::puck_freetype PkgConfig::puck_harfbuzz PkgConfig::puck_raqm PkgConfig::puck_unibreak
            PkgConfig::puck_fontconfig)
puck_module(assets USES core formats platform gfx audio text)
puck_module(collision USES core geometry)
puck_module(physics USES core geometry collision LIBRARIES box2d::box2d)
puck_module(scene USES core input gfx audio text assets collision physics)
puck_module(actions USES scene)
puck_module(tilemap USES scene)
puck_module(particles USES scene)
# The file says why its callers must not see into it.
set_source_files_properties(particles/keyframes.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
puck_module(effects USES scene actions LIBRARIES PkgConfig::puck_glu)
puck_module(ui USES scene actions effects)
puck_module(app USES scene actions LIBRARIES PkgConfig::puck_cli11)
target_compile_definitions(puck_app PRIVATE PUCK_ENGINE_VERSION="${PROJECT_VERSION}")
# CLI11 takes longer to optimise than the rest of the module, and runs once.
set_source_files_properties(app/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

get_property(modules GLOBAL PROPERTY PUCK_MODULE_TARGETS)
add_library(puck INTERFACE)
add_library(puck::puck ALIAS puck)
target_link_libraries(puck INTERFACE ${modules})
# A game's own arithmetic, and that of the inline functions, then rounds alike with any -march and any optimisation.
target_compile_options(puck INTERFACE -ffp-contract=off)
