if(GESTURA_SERVER AND TARGET gestura_live)
  gestura_tests(server USES gestura_live)
endif()
