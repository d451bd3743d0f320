if(TARGET fogline-headless-gl)
  fogline_add_tests(SOURCES stage.c ../overlay/fixture.c LINKS fogline-headless-gl)
endif()
