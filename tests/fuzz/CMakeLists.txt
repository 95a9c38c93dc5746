# Each targets/NAME.cpp defines gestura::fuzz::NAME. With GESTURA_FUZZ it becomes the libFuzzer program fuzz_NAME;
# otherwise fuzz_tests replays inputs/NAME/ through it.
file(GLOB targets CONFIGURE_DEPENDS targets/*.cpp)
set(libraries gestura gestura_formats gestura_live)
set(declarations "")
set(entries "")

foreach(source ${targets})
  cmake_path(GET source STEM name)
  string(APPEND declarations "void ${name}(std::string_view);\n")
  string(APPEND entries "{\"${name}\", ${name}}, ")
  if(GESTURA_FUZZ)
    configure_file(entry.cpp.in ${name}_entry.cpp @ONLY)
    add_executable(fuzz_${name} ${source} ${CMAKE_CURRENT_BINARY_DIR}/${name}_entry.cpp)
    target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzz_${name} PRIVATE ${libraries})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    gestura_warnings(fuzz_${name})
  endif()
endforeach()

if(GESTURA_FUZZ)
  return()
endif()

configure_file(all_targets.cpp.in all_targets.cpp @ONLY)
file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
gestura_tests(fuzz SOURCES ${tests} ${targets} ${CMAKE_CURRENT_BINARY_DIR}/all_targets.cpp USES ${libraries})
