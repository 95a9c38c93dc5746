gestura_layer(stage
  SOURCES base_layer.cpp casting.cpp decision_log.cpp frame.cpp lock.cpp performer.cpp recipe.cpp repertoire.cpp
          role.cpp scheduler.cpp swell.cpp
  USES gestura_behavior)
