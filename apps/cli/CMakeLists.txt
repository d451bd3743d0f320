file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
fogline_add_program(fogline-cli SOURCES ${sources} LINKS fogline-common)
set_target_properties(fogline-cli PROPERTIES OUTPUT_NAME fogline)
