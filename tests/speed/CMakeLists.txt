# The counts hold for the build that ships. docs/performance.md has the figures.
if(NOT (TARGET gestura_cli AND CMAKE_CXX_COMPILER_ID STREQUAL GNU
        AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\." AND CMAKE_BUILD_TYPE STREQUAL Release))
  return()
endif()

function(gestura_instructions name)
  add_test(NAME instructions.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/instructions.sh $<TARGET_FILE:gestura_cli> ${ARGN})
  set_tests_properties(instructions.${name} PROPERTIES LABELS speed SKIP_RETURN_CODE 77)
endfunction()

gestura_instructions(mannequin 15300)
gestura_instructions(quaternius 14500 rigs/quaternius_male_unreal.glb)
gestura_instructions(brad 18950 smartbody/brad_idle03/ChrBrad.sk smartbody/brad_idle03)
