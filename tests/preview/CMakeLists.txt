gestura_tests(preview
  SOURCES canvas_test.cpp contact_sheet_test.cpp player_test.cpp render_test.cpp texture_test.cpp
  USES gestura_preview)
target_compile_definitions(preview_tests PRIVATE $<$<BOOL:${GESTURA_PLAYER}>:GESTURA_PLAYER>
                                                 $<$<BOOL:${GESTURA_WEBP}>:GESTURA_WEBP>)
