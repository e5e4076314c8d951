# Builds games/<name>/. All but main.cpp is the library <name>_game, which the game's tests link to as well.
function(puck_game name)
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name}_game STATIC ${sources})
  target_include_directories(${name}_game PUBLIC .)
  target_link_libraries(${name}_game PUBLIC puck::puck)
  puck_strict_warnings(${name}_game)
  puck_unity_build(${name}_game)

  puck_add_game(${name} ${name}/main.cpp ASSETS ${name}/assets)
  target_link_libraries(${name} PRIVATE ${name}_game)
  puck_strict_warnings(${name})
endfunction()

puck_game(ninja)
puck_game(skyraid)
puck_game(tanks)
puck_game(sandbox)
