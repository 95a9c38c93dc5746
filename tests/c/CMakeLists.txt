# symbols.txt pins the C API. The tests call each function in it, and compare it with what the library exports.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS symbols.txt)
file(STRINGS symbols.txt symbols)
list(TRANSFORM symbols REPLACE "^.+$" "FUNCTION(\\0)")
list(JOIN symbols "\n" functions)
file(CONFIGURE OUTPUT functions.inc CONTENT "${functions}\n")

add_library(gestura_test_c_layout OBJECT layout.c)
set_target_properties(gestura_test_c_layout PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(gestura_test_c_layout PRIVATE gestura::gestura)
target_compile_options(gestura_test_c_layout PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-pedantic-errors -Wstrict-prototypes>)

gestura_tests(c SOURCES boundary_test.cpp live_test.cpp host_skeleton_test.cpp product_test.cpp scene_test.cpp
                        ../api/allocations.cpp
              USES gestura::gestura gestura_test_c_layout)
target_include_directories(c_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  add_test(NAME c.symbols COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/symbols.sh ${CMAKE_NM} $<TARGET_FILE:gestura_shared>
                                  $<TARGET_FILE:gestura>)
endif()
