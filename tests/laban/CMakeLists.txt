gestura_tests(laban SOURCES laban_test.cpp USES gestura_laban)
