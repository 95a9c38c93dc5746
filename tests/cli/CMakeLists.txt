# These start the program through a POSIX shell.
if(UNIX)
  gestura_tests(cli  USES nlohmann_json::nlohmann_json)
  target_compile_definitions(cli_tests PRIVATE GESTURA_PROGRAM="$<TARGET_FILE:gestura_cli>")
  add_dependencies(cli_tests gestura_cli)
endif()
