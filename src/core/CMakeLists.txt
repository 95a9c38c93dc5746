gestura_layer(core
  SOURCES diagnostics.cpp math.cpp noise.cpp text.cpp
  USES glm::glm fmt::fmt FastFloat::fast_float)
if(EMSCRIPTEN)
  target_sources(gestura_core PRIVATE unicode_from_host.cpp)
else()
  target_sources(gestura_core PRIVATE unicode.cpp)
  target_include_directories(gestura_core SYSTEM PRIVATE ${GESTURA_UTF8PROC_INCLUDE_DIR})
  target_link_libraries(gestura_core PRIVATE ${GESTURA_UTF8PROC_LIBRARY})
endif()
