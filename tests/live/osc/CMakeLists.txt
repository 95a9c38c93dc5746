# liblo is the other end of every stream.
find_package(PkgConfig REQUIRED)
pkg_check_modules(liblo REQUIRED IMPORTED_TARGET liblo)

if(NOT GESTURA_UDP)
  set(without_sockets SOURCES protocol_test.cpp)
endif()
gestura_tests(osc ${without_sockets} USES gestura_live PkgConfig::liblo)
target_compile_definitions(osc_tests PRIVATE GESTURA_PROGRAM="$<TARGET_FILE:gestura_cli>")
add_dependencies(osc_tests gestura_cli)
