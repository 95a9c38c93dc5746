gestura_tests(frame USES gestura_test_show hwy::hwy)
