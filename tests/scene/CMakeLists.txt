gestura_tests(scene USES gestura gestura_formats)
target_sources(scene_tests PRIVATE ../api/allocations.cpp)
