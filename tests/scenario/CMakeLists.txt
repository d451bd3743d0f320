fogline_add_tests(SOURCES scenario.c)

fogline_add_program(fogline-scenario SOURCES main.c scenario.c LINKS fogline-support)
set_target_properties(fogline-scenario PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
