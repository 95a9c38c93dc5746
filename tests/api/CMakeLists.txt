gestura_tests(api SOURCES allocations.cpp api_test.cpp layers_test.cpp USES gestura gestura_stage)
