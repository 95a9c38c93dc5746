gestura_tests(body
  SOURCES limbs_test.cpp corpus_test.cpp retarget_test.cpp mapping_test.cpp rig_test.cpp schemes.cpp synthetic_rig.cpp
  USES gestura_formats)
