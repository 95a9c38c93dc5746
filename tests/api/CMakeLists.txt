gestura_tests(api SOURCES style_test.cpp allocations.cpp api_test.cpp layers_test.cpp USES gestura gestura_stage)
