find_program(NPM_PROGRAM NAMES npm.cmd npm REQUIRED)

set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(
  OUTPUT ${installed}
  COMMAND ${NPM_PROGRAM} ci --include=dev --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error
  DEPENDS package.json package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Installing the player's npm packages"
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS src/*)
set(page ${CMAKE_CURRENT_BINARY_DIR}/player.html)
add_custom_command(
  OUTPUT ${page}
  COMMAND ${NPM_PROGRAM} run --silent build -- ${page}
  DEPENDS ${installed} ${sources} build.js tsconfig.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the player"
  VERBATIM)

# Defines playerFiles(). It needs a target of its own, since only this folder knows the rules above.
add_library(gestura_player_page OBJECT)
target_link_libraries(gestura_player_page PRIVATE gestura_core)
gestura_embed(gestura_player_page playerFiles ${page})
