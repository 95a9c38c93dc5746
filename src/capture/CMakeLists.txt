gestura_layer(capture USES gestura_body)
