find_program(NPM_PROGRAM NAMES npm.cmd npm REQUIRED)

set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
# Every build folder shares the packages, so this is no rule of one: each would install them again.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS package-lock.json ${installed})
if(${CMAKE_CURRENT_SOURCE_DIR}/package-lock.json IS_NEWER_THAN ${installed})
  message(STATUS "Installing the pages' npm packages")
  execute_process(
    COMMAND ${NPM_PROGRAM} ci --include=dev --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
endif()

file(GLOB notices CONFIGURE_DEPENDS notices/*)

# The target gestura_<name>_page, whose source is the bundled page. Only this folder knows the rule for it.
function(gestura_page name)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${name}.html)
  add_custom_command(
    OUTPUT ${page}
    COMMAND ${NPM_PROGRAM} run --silent build -- ${page}
    DEPENDS ${installed} ${ARGN} build.js decoders.js ${notices} tsconfig.json
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Bundling the ${name}"
    VERBATIM)
  add_library(gestura_${name}_page OBJECT)
endfunction()

file(GLOB shared LIST_DIRECTORIES false CONFIGURE_DEPENDS src/* client/*.ts)
gestura_page(player ${shared})
target_link_libraries(gestura_player_page PRIVATE gestura_core)
gestura_embed(gestura_player_page playerFiles ${CMAKE_CURRENT_BINARY_DIR}/player.html)

if(GESTURA_SERVER)
  file(GLOB_RECURSE own CONFIGURE_DEPENDS src/studio/*)
  gestura_page(studio ${shared} ${own} ${PROJECT_SOURCE_DIR}/packs/styles.json)
  gestura_embed_text(gestura_studio_page studioPage ${CMAKE_CURRENT_BINARY_DIR}/studio.html)
  # The program looks for the studio's optional tracker beside itself.
  if(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/@mediapipe/holistic
         ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/holistic RESULT ignored SYMBOLIC)
  endif()
endif()
