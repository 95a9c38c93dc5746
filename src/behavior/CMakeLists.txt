gestura_layer(behavior
  SOURCES solver.cpp
  USES gestura_gesture)
