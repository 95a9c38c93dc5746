gestura_tests(api USES gestura gestura_formats gestura_preview)
