find_package(GTest REQUIRED)
include(GoogleTest)

add_library(gestura_test_support STATIC support/files.cpp)
target_include_directories(gestura_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(gestura_test_support PRIVATE GESTURA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(gestura_test_support PUBLIC GTest::gmock GTest::gtest_main)

add_library(gestura_test_show STATIC support/show.cpp)
target_link_libraries(gestura_test_show PUBLIC gestura_test_support gestura_formats)

gestura_header_set(test <gmock/gmock.h>)
target_link_libraries(gestura_test_headers PRIVATE GTest::gmock)
if(NOT MSVC)
  target_compile_options(gestura_test_headers PRIVATE -O0)
endif()

# What CI runs under ASan and UBSan, with the label `quick`: the readers, and the whole engine through C.
set(quick_suites c core model_formats pack_formats recording_formats script_formats speech_formats)
add_custom_target(quick_tests)

# One test program, <name>_tests, in build/tests: of its SOURCES, or else of the whole folder.
function(gestura_tests name)
  cmake_parse_arguments(TESTS "" "" "SOURCES;USES" ${ARGN})
  if(NOT TESTS_SOURCES)
    file(GLOB TESTS_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
  add_executable(${name}_tests ${TESTS_SOURCES})
  target_link_libraries(${name}_tests PRIVATE gestura_test_support ${TESTS_USES})
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gestura_warnings(${name}_tests)
  if(NOT MSVC)
    target_compile_options(${name}_tests PRIVATE -O0) # Assertions are slow to optimise.
    target_compile_options(${name}_tests PRIVATE -fPIC) # As the precompiled headers are.
  endif()
  gestura_use_headers(${name}_tests test)
  set(label engine)
  if(name IN_LIST quick_suites)
    set(label quick)
    add_dependencies(quick_tests ${name}_tests)
  endif()
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${label})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

# The programs that have the tests which the preset `threads` names.
add_custom_target(threaded_tests)
foreach(suite api c cli osc pack_formats server speech frame voice)
  if(TARGET ${suite}_tests)
    add_dependencies(threaded_tests ${suite}_tests)
  endif()
endforeach()
