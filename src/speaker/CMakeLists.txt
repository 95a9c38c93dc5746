gestura_layer(speaker USES gestura_speech)
