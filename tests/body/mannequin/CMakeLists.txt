gestura_tests(mannequin SOURCES figure_test.cpp mannequin_test.cpp USES gestura_body)
