pkg_check_modules(demo_dependencies REQUIRED IMPORTED_TARGET sdl2>=2.0.22 glesv2)

# The rules and the models need no GL, and are tested without it.
file(GLOB sources CONFIGURE_DEPENDS game/*.c model/*.c)
add_library(fogline-demo-game STATIC ${sources})
fogline_configure(fogline-demo-game)
target_link_libraries(fogline-demo-game PUBLIC fogline-common)

file(GLOB sources CONFIGURE_DEPENDS *.c draw/*.c)
fogline_add_program(fogline-demo SOURCES ${sources}
  LINKS fogline-demo-game fogline-gl PkgConfig::demo_dependencies)
