gestura_layer(body
  SOURCES body.cpp bone.cpp clip.cpp model.cpp skeleton.cpp standard_body.cpp
  USES gestura_core)
add_subdirectory(mannequin)
