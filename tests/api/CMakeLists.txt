gestura_tests(api USES gestura gestura_formats)
