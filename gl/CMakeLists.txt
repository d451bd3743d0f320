fogline_add_library(fogline-gl ALIAS gl USES fogline
  SOURCES functions.c overlay.c pass.c renderer.c tiles.c)

if(FOGLINE_BUILD_TESTS OR FOGLINE_BUILD_BENCH)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tests/support/headless headless)
endif()
