gestura_tests(behavior SOURCES solver_test.cpp USES gestura_test_show)
