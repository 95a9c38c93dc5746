# Optimised, unlike the tests themselves.
add_library(gestura_test_tracker STATIC figures.cpp holistic.cpp projection.cpp)
target_include_directories(gestura_test_tracker PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gestura_test_tracker PUBLIC gestura_capture)
gestura_warnings(gestura_test_tracker)

gestura_tests(capture SOURCES corpus_test.cpp face_test.cpp fingers_test.cpp hands_test.cpp live_test.cpp
              mistakes_test.cpp solver_test.cpp ../api/allocations.cpp
              USES gestura gestura_formats gestura_test_tracker)
