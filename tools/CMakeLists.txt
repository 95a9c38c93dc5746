add_executable(gestura_gallery face_chart.cpp figures.cpp gallery.cpp gesture_tile.cpp)
target_link_libraries(gestura_gallery PRIVATE gestura gestura_formats gestura_preview)
gestura_warnings(gestura_gallery)

add_executable(gestura_read_speed EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/read_speed.cpp)
target_link_libraries(gestura_read_speed PRIVATE gestura_formats)
gestura_warnings(gestura_read_speed)
