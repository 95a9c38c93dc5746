if(NOT GESTURA_FLITE)
  gestura_layer(voice SOURCES voice_absent.cpp USES gestura_speech)
  return()
endif()

# flite ships neither a CMake package nor a pkg-config file.
gestura_layer(voice SOURCES flite_voice.cpp USES gestura_speech)
find_path(FLITE_INCLUDE_DIR flite/flite.h REQUIRED)
target_include_directories(gestura_voice SYSTEM PRIVATE ${FLITE_INCLUDE_DIR})
foreach(part flite_cmu_us_slt flite_usenglish flite_cmulex flite)
  find_library(${part}_LIBRARY ${part} REQUIRED)
  target_link_libraries(gestura_voice PRIVATE ${${part}_LIBRARY})
endforeach()
