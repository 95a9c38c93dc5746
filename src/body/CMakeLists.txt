gestura_layer(body USES gestura_core)
gestura_simd(body model/world_matrices.cpp rig/drive.cpp)
