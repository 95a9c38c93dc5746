target_sources(gestura_formats PRIVATE read_audio.cpp read_rules.cpp read_wav.cpp
               timings/read_timings.cpp timings/service_messages.cpp timings/subtitles.cpp timings/text_grid.cpp)
if(GESTURA_SNDFILE)
  target_sources(gestura_formats PRIVATE compressed_audio.cpp)
  target_include_directories(gestura_formats SYSTEM PRIVATE ${GESTURA_SNDFILE_INCLUDE_DIR})
  target_link_libraries(gestura_formats PRIVATE ${GESTURA_SNDFILE_LIBRARY})
else()
  target_sources(gestura_formats PRIVATE compressed_audio_absent.cpp)
endif()

# A generated source must belong to a target of the same folder.
add_library(gestura_english STATIC)
target_include_directories(gestura_english PRIVATE ${PROJECT_SOURCE_DIR}/src)
gestura_embed(gestura_english englishFiles ${PROJECT_SOURCE_DIR}/packs/english.json)
target_link_libraries(gestura_formats PRIVATE gestura_english)
