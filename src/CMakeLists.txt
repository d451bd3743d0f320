file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
fogline_add_library(fogline ALIAS fogline SOURCES ${sources} INCLUDES ${CMAKE_CURRENT_SOURCE_DIR})
