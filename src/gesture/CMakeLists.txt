gestura_layer(gesture USES gestura_laban)
