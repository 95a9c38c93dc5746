file(GLOB sources CONFIGURE_DEPENDS *.cpp)
gestura_layer(stage SOURCES ${sources} USES gestura_capture gestura_speech)

if(GESTURA_HIGHWAY)
  target_sources(gestura_stage PRIVATE vector/strands.cpp vector/vector_poser.cpp)
  target_link_libraries(gestura_stage PRIVATE hwy::hwy)
  # Products and sums are written plainly, for the compiler to fuse.
  set_source_files_properties(vector/vector_poser.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                              COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/fp:contract,-ffp-contract=fast>)
else()
  target_sources(gestura_stage PRIVATE vector/vector_absent.cpp)
endif()
