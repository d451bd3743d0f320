file(GLOB sources CONFIGURE_DEPENDS *.c)
fogline_add_library(fogline-gl ALIAS gl SOURCES ${sources} USES fogline)
