target_sources(gestura_formats PRIVATE read_rules.cpp read_timings.cpp read_wav.cpp)

# A generated source must belong to a target of the same folder.
add_library(gestura_english STATIC)
target_include_directories(gestura_english PRIVATE ${PROJECT_SOURCE_DIR}/src)
gestura_embed(gestura_english englishFiles ${PROJECT_SOURCE_DIR}/packs/english.json)
target_link_libraries(gestura_formats PRIVATE gestura_english)
