gestura_layer(stage
  SOURCES base_layer.cpp casting.cpp decision_log.cpp performer.cpp repertoire.cpp scheduler.cpp
  USES gestura_behavior)
