file(GLOB game CONFIGURE_DEPENDS game/*.c)
fogline_add_tests(SOURCES ${game})

fogline_add_program(fogline-scenario SOURCES main.c ${game} LINKS fogline-support)
set_target_properties(fogline-scenario PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
