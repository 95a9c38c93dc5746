gestura_layer(formats
  SOURCES file.cpp inspection_report.cpp json.cpp json_field.cpp lexicon_report.cpp plan_report.cpp
  USES gestura_stage nlohmann_json::nlohmann_json)
add_subdirectory(model)
add_subdirectory(pack)
add_subdirectory(script)
gestura_embed(gestura_formats styleFiles ${PROJECT_SOURCE_DIR}/packs/styles.json)
