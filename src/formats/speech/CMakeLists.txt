target_sources(gestura_formats PRIVATE read_audio.cpp read_directions.cpp read_rules.cpp read_wav.cpp tag_prompt.cpp
               timings/read_timings.cpp timings/service_messages.cpp timings/subtitles.cpp timings/text_grid.cpp
               write_subtitles.cpp)
if(GESTURA_SNDFILE)
  target_sources(gestura_formats PRIVATE sound_file.cpp)
  target_include_directories(gestura_formats SYSTEM PRIVATE ${GESTURA_SNDFILE_INCLUDE_DIR})
  target_link_libraries(gestura_formats PRIVATE ${GESTURA_SNDFILE_LIBRARY})
else()
  target_sources(gestura_formats PRIVATE sound_file_wav_only.cpp)
endif()

# A generated source must belong to a target of the same folder.
add_library(gestura_english STATIC)
target_include_directories(gestura_english PRIVATE ${PROJECT_SOURCE_DIR}/src)
gestura_embed(gestura_english englishFiles ${PROJECT_SOURCE_DIR}/packs/english.json)
target_link_libraries(gestura_formats PRIVATE gestura_english)

# A library of its own, so that a page can link another source of them ahead of it.
add_library(gestura_languages STATIC)
target_include_directories(gestura_languages PRIVATE ${PROJECT_SOURCE_DIR}/src)
file(GLOB languages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/packs/languages/*.json)
gestura_embed(gestura_languages languageFiles ${languages})
target_link_libraries(gestura_formats PRIVATE gestura_languages)
