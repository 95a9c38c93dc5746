if(GESTURA_FLITE)
  gestura_tests(voice USES gestura_voice)
  target_include_directories(voice_tests SYSTEM PRIVATE ${GESTURA_FLITE_INCLUDE_DIR})
endif()
