gestura_tests(speaker USES gestura gestura_test_show)
