gestura_layer(formats
  SOURCES file.cpp json.cpp
  USES gestura_body nlohmann_json::nlohmann_json)
add_subdirectory(model)
add_subdirectory(script)
