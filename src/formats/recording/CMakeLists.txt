file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
target_sources(gestura_formats PRIVATE ${sources})
