if(NOT GESTURA_FLITE)
  gestura_layer(voice SOURCES voice_absent.cpp USES gestura_speech)
  return()
endif()

gestura_layer(voice SOURCES english_aligner.cpp flite_phrase.cpp flite_voice.cpp signs.cpp turn_queue.cpp
              USES gestura_formats)
target_include_directories(gestura_voice SYSTEM PRIVATE ${GESTURA_FLITE_INCLUDE_DIR})
target_link_libraries(gestura_voice PRIVATE ${CMAKE_DL_LIBS})
foreach(part flite_cmu_us_slt flite_usenglish flite_cmulex flite)
  find_library(GESTURA_${part}_LIBRARY ${part} REQUIRED)
  target_link_libraries(gestura_voice PRIVATE ${GESTURA_${part}_LIBRARY})
endforeach()

if(GESTURA_SPHINX)
  find_package(PkgConfig REQUIRED)
  # It is opened at run time, by the name that it has without its development package.
  file(REAL_PATH ${GESTURA_SPHINX_LIBRARY} library)
  cmake_path(GET library FILENAME library)
  string(REGEX REPLACE "(\\.so\\.[0-9]+).*" "\\1" library ${library})
  pkg_get_variable(models pocketsphinx modeldir)
  target_sources(gestura_voice PRIVATE sphinx.cpp)
  target_include_directories(gestura_voice SYSTEM PRIVATE ${sphinx_INCLUDE_DIRS})
  set_source_files_properties(sphinx.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS "GESTURA_SPHINX_LIBRARY=\"${library}\";GESTURA_SPHINX_MODEL=\"${models}/en-us/en-us\"")
else()
  target_sources(gestura_voice PRIVATE sphinx_absent.cpp)
endif()
