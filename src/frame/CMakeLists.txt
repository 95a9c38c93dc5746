gestura_layer(frame USES gestura_schedule)
gestura_simd(frame solve/solver.cpp)
