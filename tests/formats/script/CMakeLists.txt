gestura_tests(script_formats SOURCES bml_test.cpp USES gestura_formats)
