gestura_layer(formats
  SOURCES file.cpp file_source.cpp inspection_report.cpp json.cpp json_field.cpp lexicon_report.cpp plan_report.cpp
  USES gestura_stage nlohmann_json::nlohmann_json)
target_sources(gestura_formats PRIVATE size_limit.cpp source_files.cpp temporary_folder.cpp user_text.cpp)
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
gestura_embed(gestura_formats styleFiles ${PROJECT_SOURCE_DIR}/packs/styles.json)
