gestura_layer(behavior USES gestura_gesture)
