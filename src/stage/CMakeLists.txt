gestura_layer(stage USES gestura_capture gestura_speech)
