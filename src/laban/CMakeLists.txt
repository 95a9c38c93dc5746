gestura_layer(laban USES gestura_body)
