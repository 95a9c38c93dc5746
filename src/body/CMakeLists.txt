gestura_layer(body USES gestura_core)
