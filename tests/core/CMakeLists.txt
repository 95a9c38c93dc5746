gestura_tests(core SOURCES math_test.cpp curves_test.cpp text_test.cpp series_test.cpp USES gestura_core)
