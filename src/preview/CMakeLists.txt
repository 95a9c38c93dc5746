gestura_layer(preview
  SOURCES body_view.cpp canvas.cpp contact_sheet.cpp face_view.cpp footing.cpp glyphs.cpp hand_view.cpp
          image_codec.cpp lettering.cpp lighting.cpp overview.cpp rasteriser.cpp render.cpp shot.cpp
          strip_motion.cpp strip_picture.cpp subject.cpp texture.cpp
  USES gestura_body ${GESTURA_STB_LIBRARY})
target_include_directories(gestura_preview SYSTEM PUBLIC ${GESTURA_STB_INCLUDE_DIR})

if(GESTURA_WEBP)
  target_sources(gestura_preview PRIVATE webp.cpp)
  target_include_directories(gestura_preview SYSTEM PRIVATE ${GESTURA_WEBP_INCLUDE_DIR})
  target_link_libraries(gestura_preview PRIVATE ${GESTURA_WEBP_LIBRARY})
else()
  target_sources(gestura_preview PRIVATE webp_absent.cpp)
endif()

if(GESTURA_PLAYER)
  add_subdirectory(${PROJECT_SOURCE_DIR}/web ${PROJECT_BINARY_DIR}/web)
  target_sources(gestura_preview PRIVATE player.cpp $<TARGET_OBJECTS:gestura_player_page>)
else()
  target_sources(gestura_preview PRIVATE player_absent.cpp)
endif()
