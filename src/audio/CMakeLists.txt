file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/mouth_from_host\\.cpp$")
gestura_layer(audio SOURCES ${sources} USES gestura_behavior)

# A library of its own, so that a page can link another source of them ahead of it.
add_library(gestura_mouth STATIC)
target_include_directories(gestura_mouth PRIVATE ${PROJECT_SOURCE_DIR}/src)
gestura_embed(gestura_mouth mouthFiles ${PROJECT_SOURCE_DIR}/packs/mouth.bin)
target_link_libraries(gestura_audio PRIVATE gestura_mouth)
