gestura_tests(stage SOURCES blocks_test.cpp USES gestura_test_stagehand)
