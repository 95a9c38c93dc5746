file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(gestura_formats PRIVATE ${sources})
target_link_libraries(gestura_formats PRIVATE pugixml::pugixml)
