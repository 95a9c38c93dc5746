find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(gestura_cli ${sources})
set_target_properties(gestura_cli PROPERTIES OUTPUT_NAME gestura)
target_include_directories(gestura_cli PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(gestura_cli PRIVATE GESTURA_VERSION="${PROJECT_VERSION}")
target_link_libraries(gestura_cli PRIVATE gestura gestura_live CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
gestura_warnings(gestura_cli)
