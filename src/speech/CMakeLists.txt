gestura_layer(speech USES gestura_audio)
