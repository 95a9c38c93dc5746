gestura_layer(speech USES gestura_audio)
target_include_directories(gestura_speech SYSTEM PRIVATE ${GESTURA_MD4C_INCLUDE_DIR})
target_link_libraries(gestura_speech PRIVATE ${GESTURA_MD4C_LIBRARY})
