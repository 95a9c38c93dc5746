gestura_tests(pack_formats SOURCES learned_pack_test.cpp pack_test.cpp mapping_file_test.cpp USES gestura gestura_formats)
