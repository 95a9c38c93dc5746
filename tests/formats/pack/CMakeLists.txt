gestura_tests(pack_formats SOURCES pack_test.cpp mapping_file_test.cpp USES gestura gestura_formats)
