gestura_layer(laban
  SOURCES effort.cpp flourish.cpp phrasing.cpp shape.cpp style.cpp timing_curve.cpp
  USES gestura_body)
