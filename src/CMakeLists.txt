# The modules, in order: each may use only those above it. scripts/check_modules.py reads this list.
puck_module(core LIBRARIES puck_lib::fmt puck_lib::libm)
if(NOT EMSCRIPTEN)
  target_link_libraries(puck_core PRIVATE Threads::Threads)
endif()
puck_module(geometry USES core)
puck_module(input USES core)
puck_module(platform USES core input)
if(NOT EMSCRIPTEN)
  target_link_libraries(puck_platform PRIVATE puck_lib::sdl3 puck_lib::khronos)
endif()
# Emscripten's files and clock are POSIX's too.
if(EMSCRIPTEN)
  target_sources(puck_platform PRIVATE platform/posix/files.cpp platform/posix/atomic_file.cpp platform/posix/process.cpp)
elseif(WIN32)
  file(GLOB win32_sources platform/windows/*.cpp)
  set_source_files_properties(${win32_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(puck_platform PRIVATE dwrite shell32)
endif()
target_compile_definitions(puck_platform PRIVATE PUCK_PLUGIN_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}"
  PUCK_PLUGINS_FROM_PROGRAMS="${libraries_from_programs}/puck")
puck_module(formats USES core geometry platform
  LIBRARIES puck_lib::miniaudio puck_lib::vorbis puck_lib::opus puck_lib::pugixml puck_lib::json
            puck_lib::zlib puck_lib::zstd
            puck_lib::spng puck_lib::stb puck_lib::webp)
set_source_files_properties(formats/image_stb.cpp formats/image_webp.cpp formats/optional_decoders.cpp
  formats/sound/vorbis.cpp formats/sound/opus.cpp formats/sound/flac.cpp formats/sound/mp3.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(formats/document/zstd.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Only a game that loads Xcode's scenes links these.
file(GLOB sks_sources formats/sks/*.cpp)
set_source_files_properties(${sks_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(puck_formats PRIVATE puck_lib::utfcpp puck_lib::fast_float)
if(NOT EMSCRIPTEN)
  target_link_libraries(puck_formats PRIVATE puck_lib::utf8proc)
endif()
puck_module(saves USES core platform formats LIBRARIES puck_lib::json puck_lib::zlib)
puck_module(gfx USES core formats platform)
if(NOT EMSCRIPTEN)
  target_link_libraries(puck_gfx PRIVATE puck_lib::khronos)
endif()
puck_module(audio USES core formats platform LIBRARIES puck_lib::miniaudio)
puck_module(text USES core formats platform gfx
  LIBRARIES puck_lib::freetype puck_lib::harfbuzz puck_lib::raqm puck_lib::unibreak puck_lib::utfcpp)
# The fonts are an object of their own, which a game that is packed for the web replaces.
set(embed_fonts "${PROJECT_SOURCE_DIR}/cmake/embed_fonts.cmake")
set(embedded_fonts "${CMAKE_CURRENT_BINARY_DIR}/embedded_fonts.cpp")
add_custom_command(OUTPUT "${embedded_fonts}" DEPENDS "${embed_fonts}" VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${PUCK_FONT_FOLDER}" "-DOUTPUT=${embedded_fonts}" -P "${embed_fonts}")
target_sources(puck_text PRIVATE "${embedded_fonts}")
set_source_files_properties("${embedded_fonts}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
puck_module(assets USES core formats platform gfx audio text)
puck_module(collision USES core geometry)
puck_module(physics USES core geometry collision LIBRARIES puck_lib::box2d)
# These eight lie behind the headers of <puck/scene/>.
puck_module(tree USES core input audio assets collision)
puck_module(runner USES tree)
puck_module(drawing USES tree gfx)
puck_module(nodes USES drawing text)
puck_module(contacts USES nodes physics)
puck_module(bodies USES contacts)
puck_module(movement USES contacts)
puck_module(director USES runner bodies movement)
puck_module(actions USES director)
# Apart, so that a game with actions or particles, but no bodies, does not link the solver.
set_source_files_properties(actions/forces.cpp physics/fields.cpp physics/region.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
puck_module(tilemap USES director)
puck_module(crowds USES tilemap)
set_source_files_properties(crowds/flow_steering.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
puck_module(particles USES director)
# The file says why its callers must not see into it.
set_source_files_properties(particles/keyframes.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
puck_module(effects USES director actions LIBRARIES puck_lib::tess)
puck_module(ui USES director actions effects)
puck_module(spritekit USES actions tilemap particles effects)
puck_module(app USES saves director actions LIBRARIES puck_lib::cli11)
target_compile_definitions(puck_app PRIVATE PUCK_ENGINE_VERSION="${PROJECT_VERSION}")
# CLI11 takes longer to optimise than the rest of the module, and runs once.
set_source_files_properties(app/native/command_line.cpp PROPERTIES COMPILE_OPTIONS "${PUCK_FLAGS_UNOPTIMISED}"
  SKIP_UNITY_BUILD_INCLUSION ON)
puck_module(inspector USES app LIBRARIES puck_lib::imgui)
target_compile_options(puck_inspector PRIVATE $<$<CONFIG:Release>:${PUCK_FLAGS_SMALL}>)

get_property(modules GLOBAL PROPERTY PUCK_MODULE_TARGETS)
# A page is downloaded before it is played, so all but the modules that work in every tick are as small as can be.
if(EMSCRIPTEN)
  foreach(module IN LISTS modules)
    if(NOT module MATCHES "^puck_(core|geometry|gfx|audio|collision|physics|tree|runner|drawing|nodes|contacts|bodies|movement|director|crowds|particles)$")
      target_compile_options(${module} PRIVATE $<$<NOT:$<CONFIG:Debug>>:${PUCK_FLAGS_SMALL}>)
    endif()
  endforeach()
  # So are the parts of those that do not.
  set_source_files_properties(audio/voice_table.cpp director/drags.cpp director/input_router.cpp
    director/missed_releases.cpp director/node_facts.cpp director/scene.cpp director/scene_stack.cpp
    director/state_dump.cpp geometry/path.cpp geometry/polygon.cpp geometry/shape.cpp gfx/atlas.cpp gfx/pipeline.cpp
    gfx/shader.cpp gfx/shadings.cpp gfx/texture.cpp nodes/camera.cpp nodes/label.cpp particles/check.cpp
    particles/emitter.cpp particles/from_file.cpp particles/presets.cpp
    PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:${PUCK_FLAGS_SMALL}> SKIP_UNITY_BUILD_INCLUSION ON)
endif()
add_library(puck INTERFACE)
add_library(puck::puck ALIAS puck)
list(REMOVE_ITEM modules puck_inspector)
target_link_libraries(puck INTERFACE ${modules})
# A game's own arithmetic, and that of the inline functions, then rounds alike with any -march and any optimisation.
target_compile_options(puck INTERFACE ${PUCK_FLAGS_EXACT_ARITHMETIC})
# A program finds the plugins by its run path, however it got Puck and wherever that was moved to. One that is shipped has
# no such path.
if(LINUX AND NOT CMAKE_CROSSCOMPILING)
  file(RELATIVE_PATH libraries_in_prefix "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set(libraries "$<BUILD_INTERFACE:${built_libraries}>$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${libraries_in_prefix}>")
  target_link_options(puck INTERFACE
    "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:PUCK_IS_SHIPPED>>>:--for-linker=-rpath=${libraries}/puck>")
endif()

# What puck_add_game() links to besides.
add_library(puck_game INTERFACE)
add_library(puck::game ALIAS puck_game)
set_target_properties(puck_game PROPERTIES EXPORT_NAME game)
target_link_options(puck_game INTERFACE ${PUCK_LINK_FLAGS_GAME})
