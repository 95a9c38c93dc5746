gestura_tests(gesture SOURCES lesson_test.cpp lookup_test.cpp phases_test.cpp selection_test.cpp timing_test.cpp USES gestura_test_show)
