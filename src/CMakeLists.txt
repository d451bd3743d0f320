file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
fogline_add_library(fogline ALIAS fogline SOURCES ${sources})
