gestura_tests(stage
  SOURCES blocks_test.cpp coarticulation_test.cpp lexicon_test.cpp performance_test.cpp poles_test.cpp
          property_test.cpp style_test.cpp
  USES gestura_test_stagehand)
