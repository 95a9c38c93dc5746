# These use the npm packages that the player's build installs.
if(TARGET gestura_cli AND GESTURA_PLAYER)
  find_program(NODE_PROGRAM node REQUIRED)
  foreach(name conformance player schema)
    add_test(NAME web.${name} COMMAND ${NODE_PROGRAM} --test ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.mjs)
    set_tests_properties(web.${name} PROPERTIES ENVIRONMENT GESTURA_PROGRAM=$<TARGET_FILE:gestura_cli> LABELS web)
  endforeach()
  set_tests_properties(web.player PROPERTIES SKIP_REGULAR_EXPRESSION "needs Node 20")
endif()
