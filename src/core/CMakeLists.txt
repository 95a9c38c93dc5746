gestura_layer(core
  SOURCES diagnostics.cpp math.cpp noise.cpp text.cpp
  USES glm::glm fmt::fmt FastFloat::fast_float)
