target_sources(gestura_formats PRIVATE bml.cpp plan_lock.cpp style_text.cpp time_ref.cpp xml_element.cpp)
target_link_libraries(gestura_formats PRIVATE pugixml::pugixml)
