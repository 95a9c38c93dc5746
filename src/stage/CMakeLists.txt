gestura_layer(stage USES gestura_behavior $<TARGET_NAME_IF_EXISTS:gestura_speech>)
