target_sources(gestura_formats PRIVATE bml.cpp time_ref.cpp xml_element.cpp)
target_link_libraries(gestura_formats PRIVATE pugixml::pugixml)
