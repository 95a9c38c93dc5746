gestura_tests(body
  SOURCES face_test.cpp limbs_test.cpp corpus_test.cpp retarget_test.cpp mapping_test.cpp rig_test.cpp schemes.cpp synthetic_rig.cpp
          same_skeleton_test.cpp unusual_rigs_test.cpp
  USES gestura_formats)
