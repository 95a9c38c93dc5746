gestura_layer(scene USES gestura_frame)
