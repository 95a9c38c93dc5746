file(GLOB sources CONFIGURE_DEPENDS *.cpp bake/*.cpp)
add_library(gestura STATIC ${sources})
target_include_directories(gestura PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(gestura PRIVATE gestura_formats gestura_preview gestura_voice)
if(NOT EMSCRIPTEN) # There they need a build of their own, and a bake with one job starts none.
  find_package(Threads REQUIRED)
  target_link_libraries(gestura PRIVATE Threads::Threads)
endif()
target_compile_features(gestura PUBLIC cxx_std_20)
gestura_warnings(gestura)
gestura_use_headers(gestura library)

file(GLOB builtin_pack CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/packs/builtin/*.json)
gestura_embed(gestura builtinPackFiles ${builtin_pack})
